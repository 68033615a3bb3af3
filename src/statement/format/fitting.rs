//! Follows a layout through the samples. They choose among readings, and show where lines end.

use super::layout::{BlankLine, Layout, Node, Spacing, Times, VariableId};
use crate::statement::text::term::{Function, Term};

/// How far the samples may depart from what the statement seems to say of lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineEnds {
    AsStated,
    Anywhere,
}

/// A word of a sample.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    text: &'a str,
    ends_line: bool,
    follows_blank_line: bool,
}

pub(crate) fn words(sample: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut follows_blank_line = false;
    for line in sample.lines() {
        for text in line.split_whitespace() {
            words.push(Word {
                text,
                ends_line: false,
                follows_blank_line: std::mem::take(&mut follows_blank_line),
            });
        }
        follows_blank_line = line.trim().is_empty();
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
    /// Whether an empty line stood before it, and whether that was in the first round of its repeat.
    blank_lines: Vec<(bool, bool)>,
}

impl Evidence<'_> {
    fn blank_line(&self) -> BlankLine {
        let all = |holds: fn(bool, bool) -> bool| {
            self.blank_lines.iter().all(|&(is_blank, is_first)| holds(is_blank, is_first))
        };
        if all(|is_blank, _| !is_blank) {
            BlankLine::Never
        } else if all(|is_blank, _| is_blank) {
            BlankLine::Always
        } else if all(|is_blank, is_first| is_blank == is_first) {
            BlankLine::BeforeRepeat
        } else {
            BlankLine::Sometimes
        }
    }
}

struct Walk<'a> {
    layout: &'a Layout,
    line_ends: LineEnds,
    rest: &'a [Word<'a>],
    evidence: Vec<Evidence<'a>>,
    /// The first variable that has not been passed.
    next: VariableId,
    /// The last variable that any sample has come to.
    furthest: VariableId,
    index: i128,
    /// An empty list leaves an empty line.
    follows_empty_list: bool,
}

impl Layout {
    /// The layout with what the samples show, if they all follow it; or else the last variable that they came to.
    pub(crate) fn fitted(&self, samples: &[Vec<Word<'_>>], line_ends: LineEnds) -> Result<Self, VariableId> {
        let evidence = vec![Evidence::default(); self.variables.len()];
        let mut walk = Walk {
            layout: self,
            line_ends,
            rest: &[],
            evidence,
            next: VariableId(0),
            furthest: VariableId(0),
            index: 0,
            follows_empty_list: false,
        };
        for sample in samples {
            walk.rest = sample;
            walk.nodes(&self.nodes).ok_or(walk.furthest)?;
            if !walk.rest.is_empty() {
                return Err(VariableId(self.variables.len()));
            }
        }
        let mut fitted = self.clone();
        for (variable, evidence) in fitted.variables.iter_mut().zip(walk.evidence) {
            // A list that only ever has one element is no sign of a list.
            if variable.is_unnamed
                && variable.count.is_some()
                && evidence.spacing.is_none()
                && !samples.is_empty()
            {
                return Err(VariableId(self.variables.len()));
            }
            variable.blank_line = evidence.blank_line();
            variable.ends_line = evidence.ends_line.unwrap_or(variable.ends_line);
            variable.spacing = evidence.spacing.unwrap_or(variable.spacing);
            variable.is_word |=
                variable.is_row_of_letters() || !evidence.seen.iter().all(|word| is_number(word));
            variable.is_fixed |=
                evidence.seen.len() > 1 && evidence.seen.iter().all(|word| *word == variable.name.base);
            variable.seen = evidence.seen.into_iter().map(String::from).collect();
        }
        Ok(fitted)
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
                    self.furthest = self.furthest.max(lines[0][0]);
                    let first = self.rest.first()?.text;
                    let line = lines.iter().find(|line| self.layout[line[0]].name.base == first)?;
                    line.iter().try_for_each(|&id| self.variable(id))?;
                }
                Node::Repeat(times, body) => self.repeat(times, body)?,
            }
        }
        Some(())
    }

    fn repeat(&mut self, times: &Times, body: &[Node]) -> Option<()> {
        let rounds = if let Times::Counted(count) = times { self.count(count)? } else { self.rest.len() };
        let last_line: Vec<&str> =
            if let Times::Until(line) = times { line.split(' ').collect() } else { Vec::new() };
        let is_at_last_line =
            |rest: &[Word<'_>]| rest.iter().map(|word| word.text).eq(last_line.iter().copied());
        let outer_index = self.index;
        for round in 1..=rounds {
            if !matches!(times, Times::Counted(_)) && is_at_last_line(self.rest) {
                break;
            }
            self.index = round as i128;
            self.nodes(body)?;
        }
        self.index = outer_index;
        self.rest = self.rest.get(last_line.len()..)?;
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
        self.furthest = self.furthest.max(id);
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
        let follows_empty_list = std::mem::replace(&mut self.follows_empty_list, taken.is_empty());
        if let (Some(first), false) = (taken.first(), follows_empty_list) {
            evidence.blank_lines.push((first.follows_blank_line, self.index == 1));
        }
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
