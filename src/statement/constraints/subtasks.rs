//! Reads the subtasks of a section on scoring.

use super::constraint::Constraint;
use super::fact::{Directness, Fact};
use super::parser::Role;
use crate::statement::format::layout::Layout;
use crate::statement::lexicon::Language;
use crate::statement::pattern::{first_group, pattern};
use crate::statement::text::sentence::{Sentence, items};
use crate::statement::text::tokens::Notation;

/// What a problem is worth where only some of its points are spoken of.
const FULL_POINTS: u32 = 100;
/// No real problem has more, or more lines in one.
const MAX_SUBTASKS: usize = 30;

pub(crate) struct Subtask {
    /// It may be told only by its tests.
    points: Option<u32>,
    /// As the statement has it.
    pub(crate) text: String,
    sentences: Vec<Sentence>,
}

/// A line that gives points opens one, and the lines after it belong to it.
pub(crate) fn subtasks(scoring: &str, notation: Notation) -> Vec<Subtask> {
    let row = pattern!(r"^\|?\s*\$?\d+\$?\s*[\t|]\s*\$?(\d+)\$?[^\t|\d]{0,8}[\t|]");
    let mut subtasks: Vec<Subtask> = Vec::new();
    for line in
        scoring.lines().map(|line| line.trim_matches([' ', '#', '*', '\t'])).filter(|line| !line.is_empty())
    {
        let words = &Language::of(line).lexicon().subtasks;
        let points = row.captures(line).or_else(|| words.points.captures(line));
        let points = points.and_then(|parts| first_group(&parts)?.parse().ok());
        if points.is_some() || words.in_passing.is_match(line) {
            subtasks.push(Subtask { points, text: String::new(), sentences: Vec::new() });
        }
        let Some(open) = subtasks.last_mut().filter(|open| open.sentences.len() < MAX_SUBTASKS) else {
            continue;
        };
        open.text = format!("{} {line}", open.text).trim().replace('\t', " ");
        let rules = words.opening.replace_all(&row.replace(line, ""), "").into_owned();
        open.sentences.extend(items(rules.trim_matches([' ', '|', ':', ',', '.']), notation));
    }
    subtasks.truncate(MAX_SUBTASKS);
    subtasks
}

impl Subtask {
    /// `None` unless all of it was understood.
    pub(crate) fn facts(&self, layout: &Layout) -> Option<Vec<Fact>> {
        self.sentences.first()?;
        let read =
            |sentence| Some(Constraint::read(sentence, Role::Item, layout)).filter(|read| read.is_understood);
        let constraints: Vec<Constraint<'_>> = self.sentences.iter().map(read).collect::<Option<_>>()?;
        Some(constraints.into_iter().flat_map(|constraint| constraint.facts).collect())
    }

    /// Those that go beyond the whole problem's facts.
    fn rules(&self, layout: &Layout, known: &[Fact]) -> Option<Vec<String>> {
        let mut rules = Vec::new();
        for fact in self.facts(layout)?.into_iter().filter(|fact| !known.contains(fact)) {
            match fact {
                Fact::Bound { of, side, term, directness: Directness::Stated } => {
                    rules.push(layout.bound_as_rule(of, side, &term))
                }
                Fact::Rule { text, .. } => rules.push(text),
                Fact::Letters(..) | Fact::Choices(..) => return None,
                _ => {}
            }
        }
        Some(rules)
    }
}

/// The subtasks as a shape writes them, and whether one of them takes every input. `None` unless all were understood,
/// since the rest would give wrong points.
pub(crate) fn written(subtasks: &[Subtask], layout: &Layout, known: &[Fact]) -> Option<(String, bool)> {
    let (mut text, mut has_free_one) = (String::new(), false);
    for subtask in subtasks {
        let rules = subtask.rules(layout, known)?;
        has_free_one |= rules.is_empty();
        text += &format!("subtask {}: {}\n", subtask.points?, rules.join(" , "));
    }
    let points = subtasks.iter().filter_map(|subtask| subtask.points).fold(0, u32::saturating_add);
    if !has_free_one && points < FULL_POINTS {
        return Some((text + &format!("subtask {}\n", FULL_POINTS - points), true));
    }
    // One partial score does not say what the whole is worth.
    (has_free_one || subtasks.len() > 1).then_some((text, has_free_one))
}
