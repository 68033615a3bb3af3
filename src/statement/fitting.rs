//! Follows a layout through the samples. They choose among readings, and show where lines end.

use super::layout::{Layout, Node, Spacing, VariableId};
use super::term::{Function, Term};

/// How far the samples may depart from what the statement seems to say of lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineEnds {
    AsStated,
    Anywhere,
}

/// A word of a sample.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    text: &'a str,
    ends_line: bool,
}

pub(super) fn words(sample: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for line in sample.lines() {
        words.extend(line.split_whitespace().map(|text| Word { text, ends_line: false }));
        if let Some(last) = words.last_mut() {
            last.ends_line = true;
        }
    }
    words
}

/// What the samples have shown of a variable so far.
#[derive(Clone, Default)]
struct Evidence<'a> {
    seen: Vec<&'a str>,
    ends_line: Option<bool>,
    spacing: Option<Spacing>,
}

struct Walk<'a> {
    layout: &'a Layout,
    line_ends: LineEnds,
    rest: &'a [Word<'a>],
    evidence: Vec<Evidence<'a>>,
    /// The first variable that has not been passed.
    next: VariableId,
    index: i128,
}

impl Layout {
    /// The layout with what the samples show, if they all follow it.
    pub(super) fn fitted(&self, samples: &[Vec<Word<'_>>], line_ends: LineEnds) -> Option<Self> {
        let evidence = vec![Evidence::default(); self.variables.len()];
        let mut walk = Walk { layout: self, line_ends, rest: &[], evidence, next: VariableId(0), index: 0 };
        for sample in samples {
            walk.rest = sample;
            walk.nodes(&self.nodes)?;
            if !walk.rest.is_empty() {
                return None;
            }
        }
        let mut fitted = self.clone();
        for (variable, evidence) in fitted.variables.iter_mut().zip(walk.evidence) {
            variable.ends_line = evidence.ends_line.unwrap_or(variable.ends_line);
            variable.spacing = evidence.spacing.unwrap_or(variable.spacing);
            variable.is_word |=
                variable.is_row_of_letters() || !evidence.seen.iter().all(|word| is_number(word));
            variable.is_fixed |=
                evidence.seen.len() > 1 && evidence.seen.iter().all(|word| *word == variable.name.base);
            variable.seen = evidence.seen.into_iter().map(String::from).collect();
        }
        Some(fitted)
    }
}

fn is_number(word: &str) -> bool {
    crate::shape::parse_number(word).is_some()
}

/// Notes something, unless the opposite was noted before.
fn agree<T: PartialEq>(known: &mut Option<T>, found: T) -> Option<()> {
    if known.as_ref().is_some_and(|known| *known != found) {
        return None;
    }
    *known = Some(found);
    Some(())
}

impl<'a> Walk<'a> {
    fn nodes(&mut self, nodes: &[Node]) -> Option<()> {
        for node in nodes {
            match node {
                Node::Value(id) => self.variable(*id)?,
                Node::Either(lines) => {
                    let first = self.rest.first()?.text;
                    let line = lines.iter().find(|line| self.layout[line[0]].name.base == first)?;
                    line.iter().try_for_each(|&id| self.variable(id))?;
                }
                Node::Repeat(count, body) => {
                    let (outer_index, rounds) = (self.index, self.count(count)?);
                    for round in 1..=rounds {
                        self.index = round as i128;
                        self.nodes(body)?;
                    }
                    self.index = outer_index;
                }
            }
        }
        Some(())
    }

    /// `None` also if it is more than the rest of the sample could hold.
    fn count(&self, count: &Term) -> Option<usize> {
        let latest = |term: &Term| {
            let meant = self.layout.meant_by(term.name()?);
            let id = meant.iter().rfind(|&&id| id < self.next)?;
            self.evidence[id.0].seen.last()
        };
        let known = |term: &Term| match term {
            Term::Index => Some(self.index),
            Term::Call(Function::Bars, word) => Some(latest(&word[0])?.chars().count() as i128),
            _ => latest(term)?.parse().ok(),
        };
        let count = usize::try_from(self.layout.spelled_out(count)?.value(&known)?).ok()?;
        let room = self.rest.len().max(self.rest.first().map_or(0, |word| word.text.len()));
        (count <= room).then_some(count)
    }

    fn variable(&mut self, id: VariableId) -> Option<()> {
        let variable = &self.layout[id];
        self.next = id;
        let mut count = variable.count.as_ref().map_or(Some(1), |count| self.count(count))?;
        self.next = VariableId(id.0 + 1);
        let evidence = &mut self.evidence[id.0];
        if count > 1 {
            let first = self.rest.first()?;
            let is_one_word = first.text.chars().count() == count
                && (variable.spacing == Spacing::Nothing
                    || first.ends_line && self.line_ends == LineEnds::AsStated);
            let spacing = match (is_one_word, first.ends_line) {
                (true, _) => Spacing::Nothing,
                (false, true) if self.line_ends == LineEnds::Anywhere => Spacing::LineEnds,
                _ => Spacing::Spaces,
            };
            agree(&mut evidence.spacing, spacing)?;
            count = if is_one_word { 1 } else { count };
        }
        let (taken, rest) = self.rest.split_at_checked(count)?;
        self.rest = rest;
        evidence.seen.extend(taken.iter().map(|word| word.text));
        let Some((last, inner)) = taken.split_last() else { return Some(()) };
        let is_spread = evidence.spacing == Some(Spacing::LineEnds);
        let fits = inner.iter().all(|word| word.ends_line == is_spread)
            && (!variable.is_fixed || last.text == variable.name.base);
        if !fits {
            return None;
        }
        // A line also ends early where the list that should end it is empty.
        let may_end_early = self.layout.variables.get(id.0 + 1).is_some_and(|next| next.count.is_some());
        if may_end_early && !variable.ends_line && last.text == "0" {
            return Some(());
        }
        if self.line_ends == LineEnds::AsStated && last.ends_line != variable.ends_line {
            return None;
        }
        agree(&mut evidence.ends_line, last.ends_line)
    }
}
