//! Writes a shape from a layout and those facts that the samples bear out.

use super::domain::{Domain, Known};
use crate::base::io::lines::Lines;
use crate::shape::Shape;
use crate::statement::constraints::fact::{Anchor, Directness, Fact};
use crate::statement::constraints::names::Names;
use crate::statement::format::layout::{BlankLine, Layout, Node, Spacing, Times, VariableId};
use crate::statement::text::term::Term;

#[derive(Clone)]
pub(crate) struct Draft<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) samples: &'a [String],
    pub(crate) facts: Vec<Fact>,
    /// It fits all the samples.
    pub(crate) shape: Shape,
}

impl<'a> Draft<'a> {
    /// `None` if no shape can have this layout.
    pub(crate) fn new(layout: &'a Layout, samples: &'a [String]) -> Option<Self> {
        let shape = Writer { layout, facts: &[] }.shape(samples)?;
        Some(Self { layout, samples, facts: Vec::new(), shape })
    }

    /// Takes all of some facts or none, and says which.
    pub(crate) fn add_all(&mut self, facts: &[Fact]) -> bool {
        let mut all = self.facts.clone();
        for fact in facts {
            if !all.contains(fact) && !matches!(fact, Fact::Legend(_)) {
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
    pub(crate) fn add_each(&mut self, facts: &[Fact]) -> bool {
        if self.add_all(facts) {
            return true;
        }
        let mut has_all = true;
        for fact in facts {
            has_all &= self.add_all(std::slice::from_ref(fact))
                || match fact {
                    Fact::Rule { otherwise: Some(other), .. } => self.add_all(std::slice::from_ref(other)),
                    Fact::Bound { directness, .. } => *directness != Directness::Stated,
                    _ => false,
                };
        }
        has_all
    }

    pub(crate) fn known(&self, id: VariableId) -> Known<'_> {
        Known::of(id, self.layout, &self.facts)
    }

    pub(crate) fn domain(&self, id: VariableId) -> Option<Domain> {
        Writer { layout: self.layout, facts: &self.facts }.domain(id)
    }
}

struct Writer<'a> {
    layout: &'a Layout,
    facts: &'a [Fact],
}

impl Writer<'_> {
    fn shape(&self, samples: &[String]) -> Option<Shape> {
        let text = self.block(&self.layout.nodes, 0)?.join("\n");
        let shape = parsed(&text)?;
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
                    lines.extend(
                        (self.layout[*id].blank_line == BlankLine::Always).then(|| "blank".to_owned()),
                    );
                    open_line.push(*id);
                    if self.layout[*id].ends_line {
                        lines.push(self.line(&std::mem::take(&mut open_line))?);
                    }
                }
                Node::Either(kinds) => {
                    lines.push("either:".to_owned());
                    lines.extend(indented(kinds.iter().map(|line| self.line(line)).collect::<Option<_>>()?));
                }
                Node::Repeat(times, body) => {
                    let first = first_variable(body)?;
                    let rules = self.rules(|anchor| matches!(anchor, Anchor::Repeat(block) if (block.first, block.depth) == (first, depth)));
                    let times = match times {
                        Times::Counted(count) => self.count(count, first)?.to_string(),
                        Times::Until(line) => format!("until {line:?}"),
                        Times::UntilEnd => "until end".to_owned(),
                    };
                    let has_blank_line = self.layout[first].blank_line == BlankLine::BeforeRepeat
                        && matches!(body[0], Node::Value(_));
                    lines.extend(has_blank_line.then(|| "blank".to_owned()));
                    lines.push(format!("repeat {times}{rules}:"));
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

pub(crate) fn parsed(text: &str) -> Option<Shape> {
    Shape::parse(Lines::new("statement", text.as_bytes())).ok()
}

fn first_variable(nodes: &[Node]) -> Option<VariableId> {
    match nodes.first()? {
        Node::Value(id) => Some(*id),
        Node::Repeat(_, body) => first_variable(body),
        Node::Either(lines) => lines.first()?.first().copied(),
    }
}
