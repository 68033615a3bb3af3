//! Writes a shape from a layout and those facts that the samples bear out.

use super::domain::{Domain, Known};
use super::fact::{Anchor, Directness, Fact, Side};
use super::layout::{Layout, Node, Spacing, VariableId};
use super::names::Names;
use super::term::Term;
use crate::base::io::lines::Lines;
use crate::shape::Shape;

pub(super) struct Draft<'a> {
    layout: &'a Layout,
    samples: &'a [String],
    facts: Vec<Fact>,
    /// It fits all the samples.
    pub(super) shape: Shape,
}

impl<'a> Draft<'a> {
    /// `None` if no shape can have this layout.
    pub(super) fn new(layout: &'a Layout, samples: &'a [String]) -> Option<Self> {
        let shape = Writer { layout, facts: &[] }.shape(samples)?;
        Some(Self { layout, samples, facts: Vec::new(), shape })
    }

    /// Takes all of some facts or none, and says which.
    pub(super) fn add_all(&mut self, facts: &[Fact]) -> bool {
        let mut all = self.facts.clone();
        for fact in facts {
            if !all.contains(fact) {
                all.push(fact.clone());
            }
        }
        if all.len() == self.facts.len() {
            return true;
        }
        let Some(shape) = (Writer { layout: self.layout, facts: &all }).shape(self.samples) else {
            return false;
        };
        (self.facts, self.shape) = (all, shape);
        true
    }

    /// Takes as many of some facts as it can, and says whether it took all that were stated.
    pub(super) fn add_each(&mut self, facts: &[Fact]) -> bool {
        if self.add_all(facts) {
            return true;
        }
        let mut has_all = true;
        for fact in facts {
            has_all &= self.add_all(std::slice::from_ref(fact))
                || match fact {
                    Fact::Rule { anchor, weaker: Some(weaker), .. } => {
                        self.add_all(&[Fact::rule(*anchor, weaker.clone())])
                    }
                    Fact::Bound { directness, .. } => *directness != Directness::Stated,
                    _ => false,
                };
        }
        has_all
    }

    /// A word of unstated length is usually as long as a size says, and an element of unstated range often points
    /// into something.
    pub(super) fn guess_from_sizes(&mut self) {
        let layout = self.layout;
        let is_open = |this: &Self, id| Known::of(id, layout, &this.facts).bound(Side::High).is_none();
        for id in layout.ids().filter(|&id| !layout[id].seen.is_empty() && !layout[id].is_row_of_letters()) {
            let sizes = layout
                .ids()
                .filter(|&size| size < id && layout.is_visible(size, id) && !layout[size].is_list());
            let bound = |side, size: VariableId| Fact::Bound {
                of: id,
                side,
                term: Term::named(&layout[size].label()),
                directness: Directness::Guessed,
            };
            for size in sizes.rev() {
                if !is_open(self, id) {
                    break;
                } else if layout[id].is_word {
                    self.add_all(&[bound(Side::Low, size), bound(Side::High, size)]);
                } else if layout.amount_of(id).is_some()
                    && !layout[id].is_a_flag()
                    && layout[size].label().eq_ignore_ascii_case("n")
                {
                    let last = Term::named(&layout[size].label())
                        .plus(layout.first_label(&[id]).min(layout.first_index()) - 1);
                    self.add_all(&[Fact::Bound {
                        of: id,
                        side: Side::High,
                        term: last,
                        directness: Directness::Guessed,
                    }]);
                }
            }
        }
    }

    /// Whether nothing but the samples says how great some number or length may be.
    pub(super) fn lacks_bounds(&self) -> bool {
        let writer = Writer { layout: self.layout, facts: &self.facts };
        self.layout.ids().any(|id| {
            let is_open = Known::of(id, self.layout, &self.facts).bound(Side::High).is_none();
            is_open && writer.domain(id).is_some_and(|domain| domain.is_guessed && domain.text.contains(".."))
        })
    }

    /// Each variable whose values the statement did not settle, as the shape has it.
    pub(super) fn guessed(&self) -> Vec<String> {
        let writer = Writer { layout: self.layout, facts: &self.facts };
        let guess = |id| {
            let domain = writer.domain(id).filter(|domain| domain.is_guessed)?;
            Some(format!("{}: {}", self.layout[id].label(), domain.text))
        };
        self.layout.ids().filter_map(guess).collect()
    }
}

struct Writer<'a> {
    layout: &'a Layout,
    facts: &'a [Fact],
}

impl Writer<'_> {
    fn shape(&self, samples: &[String]) -> Option<Shape> {
        let text = self.block(&self.layout.nodes, 0)?.join("\n");
        let shape = Shape::parse(Lines::new("statement", text.as_bytes())).ok()?;
        shape.fits_all(samples).then_some(shape)
    }

    fn block(&self, nodes: &[Node], depth: usize) -> Option<Vec<String>> {
        let indented = |lines: Vec<String>| lines.into_iter().map(|line| format!("    {line}"));
        let mut lines = Vec::new();
        let mut open_line = Vec::new();
        for node in nodes {
            match node {
                Node::Value(id) if self.layout[*id].spacing == Spacing::LineEnds => {
                    let rules = self.rules(|anchor| anchor == Anchor::LineOf(*id));
                    lines.push(format!(
                        "repeat {}{rules}:",
                        self.count(self.layout[*id].count.as_ref()?, *id)?
                    ));
                    lines.push(format!("    {}: {}", self.layout[*id].label(), self.domain(*id)?.text));
                }
                Node::Value(id) => {
                    open_line.push(*id);
                    if self.layout[*id].ends_line {
                        lines.push(self.line(&std::mem::take(&mut open_line))?);
                    }
                }
                Node::Either(kinds) => {
                    lines.push("either:".to_owned());
                    lines.extend(indented(kinds.iter().map(|line| self.line(line)).collect::<Option<_>>()?));
                }
                Node::Repeat(count, body) => {
                    let first = first_variable(body)?;
                    let rules = self.rules(|anchor| matches!(anchor, Anchor::Repeat(block) if (block.first, block.depth) == (first, depth)));
                    lines.push(format!("repeat {}{rules}:", self.count(count, first)?));
                    lines.extend(indented(self.block(body, depth + 1)?));
                }
            }
        }
        open_line.is_empty().then_some(lines)
    }

    fn line(&self, ids: &[VariableId]) -> Option<String> {
        let mut parts = Vec::new();
        for &id in ids {
            let variable = &self.layout[id];
            parts.push(match &variable.count {
                _ if variable.is_fixed => format!("{:?}", variable.name.base),
                Some(count) if variable.is_list() => {
                    format!("{}[{}]: {}", variable.label(), self.count(count, id)?, self.domain(id)?.text)
                }
                _ => format!("{}: {}", variable.label(), self.domain(id)?.text),
            });
        }
        Some(
            parts.join(" , ")
                + &self.rules(|anchor| matches!(anchor, Anchor::LineOf(id) if ids.contains(&id))),
        )
    }

    fn domain(&self, id: VariableId) -> Option<Domain> {
        let variable = &self.layout[id];
        let count = match &variable.count {
            Some(count) => Some(self.count(count, id)?),
            None => None,
        };
        Some(Known::of(id, self.layout, self.facts).domain(count.as_ref()))
    }

    /// A count names only what stands before that which it counts.
    fn count(&self, count: &Term, counted: VariableId) -> Option<Term> {
        let earlier = self.layout.ids().rfind(|&id| id < counted && self.layout.is_visible(id, counted));
        let count = self.layout.spelled_out(count)?;
        Names::anywhere(self.layout).written(&count, earlier.unwrap_or(counted))
    }

    fn rules(&self, is_here: impl Fn(Anchor) -> bool) -> String {
        let texts = self.facts.iter().filter_map(|fact| match fact {
            Fact::Rule { anchor, text, .. } if is_here(*anchor) => Some(text.as_str()),
            _ => None,
        });
        let texts: Vec<&str> = texts.collect();
        if texts.is_empty() { String::new() } else { format!(" where {}", texts.join(" , ")) }
    }
}

fn first_variable(nodes: &[Node]) -> Option<VariableId> {
    match nodes.first()? {
        Node::Value(id) => Some(*id),
        Node::Repeat(_, body) => first_variable(body),
        Node::Either(lines) => lines.first()?.first().copied(),
    }
}
