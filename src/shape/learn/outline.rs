//! Finds which numbers count which lines, by a breadth-first search over ever longer outlines.

use std::collections::HashSet;
use std::ops::Range;

use super::Words;
use crate::shape::expr::{Linear, Value};

/// No layout has more lines and repeats.
const MAX_STEPS: usize = 14;
/// How many outlines of each length are followed up.
const BREADTH: usize = 1500;
/// Each is described in full, which takes time. Those in which counts explain everything get twice the room.
const MAX_CANDIDATES: usize = 60;
/// Longer outlines are sought this far beyond the first that fits.
const FURTHER_STEPS: usize = 2;
/// Only so many words at the start of a line may be counts.
pub(super) const COUNT_WORDS: usize = 6;
/// The factor and offset of each way in which a number may count, the likeliest first.
pub(super) const COUNT_FORMS: [(Value, Value); 6] = [(1, 0), (1, -1), (1, 1), (2, 0), (2, -1), (3, 0)];

/// A word on the line of an earlier step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Source {
    pub(super) step: usize,
    pub(super) word: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Times {
    Counted(Linear<Source>),
    /// To the end of the file.
    Rest,
    /// To just before its last line, which marks the end.
    UntilMarker,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Line,
    Lines(Times),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    pub(super) steps: Vec<Step>,
    /// The steps from this one on make a test case, and are repeated.
    pub(super) cases: Option<(usize, Times)>,
}

/// One pass over the steps of a file's heading, or of one of its test cases.
#[derive(Clone)]
pub(super) struct Visit<'a> {
    /// The lines of each step so far.
    pub(super) lines: Vec<&'a [Words<'a>]>,
    /// The steps that belong to this pass; earlier ones are the heading's.
    pub(super) own: Range<usize>,
}

impl<'a> Visit<'a> {
    pub(super) fn number(&self, source: Source) -> Option<Value> {
        self.lines[source.step].first()?.get(source.word)?.parse::<i64>().ok().map(Value::from)
    }

    fn count(&self, count: Linear<Source>) -> Option<usize> {
        usize::try_from(count.at(self.number(count.name)?)).ok()
    }

    /// Takes the lines of some further steps from `rest`.
    fn then(mut self, steps: &[Step], rest: &mut &'a [Words<'a>]) -> Option<Self> {
        self.own = self.lines.len()..self.lines.len() + steps.len();
        for step in steps {
            let count = match *step {
                Step::Line => 1,
                Step::Lines(Times::Counted(count)) => self.count(count)?,
                Step::Lines(Times::Rest) => rest.len(),
                Step::Lines(Times::UntilMarker) => rest.len().checked_sub(1)?,
            };
            // An empty list at the end of a file leaves no line.
            let missing = (*step == Step::Line && rest.is_empty()).then_some(EMPTY_LINE);
            self.lines.push(missing.or_else(|| rest.split_off(..count))?);
            if *step == Step::Lines(Times::UntilMarker) {
                *rest = &[];
            }
        }
        Some(self)
    }
}

const EMPTY_LINE: &[Words<'_>] = &[Vec::new()];

impl Outline {
    fn heading(&self) -> usize {
        self.cases.map_or(self.steps.len(), |(first, _)| first)
    }

    /// The heading and then each test case, if the outline accounts for the whole example.
    pub(super) fn visits<'a>(&self, example: &'a [Words<'a>]) -> Option<Vec<Visit<'a>>> {
        let (mut rest, (heading, case)) = (example, self.steps.split_at(self.heading()));
        let mut visits = vec![Visit { lines: Vec::new(), own: 0..0 }.then(heading, &mut rest)?];
        if let Some((_, times)) = self.cases {
            if times == Times::UntilMarker {
                rest.split_off_last()?;
            }
            while !rest.is_empty() {
                visits.push(visits[0].clone().then(case, &mut rest)?);
            }
            if let Times::Counted(count) = times
                && visits[0].count(count)? != visits.len() - 1
            {
                return None;
            }
        }
        rest.is_empty().then_some(visits)
    }

    /// Its steps taken once, and the lines after them.
    fn first_visit<'a>(&self, mut example: &'a [Words<'a>]) -> Option<(Visit<'a>, &'a [Words<'a>])> {
        Some((Visit { lines: Vec::new(), own: 0..0 }.then(&self.steps, &mut example)?, example))
    }

    fn with(&self, step: Step) -> Self {
        Self { steps: [&self.steps[..], &[step]].concat(), ..*self }
    }

    /// The outlines that are one step longer, and that the start of each example allows.
    fn longer(&self, examples: &[Vec<Words<'_>>], has_marker: bool) -> Vec<Self> {
        let Some(starts) =
            examples.iter().map(|example| self.first_visit(example)).collect::<Option<Vec<_>>>()
        else {
            return Vec::new();
        };
        if starts.iter().all(|(_, rest)| rest.is_empty()) {
            return Vec::new();
        }
        let (mut longer, mut seen, mut case_counts) =
            (vec![self.with(Step::Line)], HashSet::new(), Vec::new());
        let lines = (0..self.steps.len()).filter(|&step| self.steps[step] == Step::Line);
        let sources: Vec<Source> =
            lines.flat_map(|step| (0..COUNT_WORDS).map(move |word| Source { step, word })).collect();
        for (factor, offset) in COUNT_FORMS {
            for &name in &sources {
                let count = Linear { name, factor, offset };
                let within = |(visit, rest): &(Visit<'_>, &[Words<'_>])| {
                    visit.count(count).filter(|&lines| lines <= rest.len())
                };
                let Some(counts) = starts.iter().map(within).collect::<Option<Vec<usize>>>() else {
                    continue;
                };
                let are_alike =
                    starts.iter().zip(&counts).all(|((_, rest), &lines)| are_alike(&rest[..lines]));
                // A first case may hide a difference between two numbers that a later one shows.
                if self.cases.is_none() && (counts.iter().all(|&lines| lines == 0) || !seen.insert(counts)) {
                    continue;
                }
                if are_alike {
                    longer.push(self.with(Step::Lines(Times::Counted(count))));
                }
                if (factor, offset) == (1, 0) {
                    case_counts.push(Times::Counted(count));
                }
            }
        }
        if self.cases.is_none() {
            let open_ended =
                [Some(Times::Rest), has_marker.then_some(Times::UntilMarker)].into_iter().flatten();
            longer.extend(open_ended.clone().map(|times| self.with(Step::Lines(times))));
            let as_cases = |times| Self { cases: Some((self.steps.len(), times)), ..self.with(Step::Line) };
            longer.extend(case_counts.into_iter().chain(open_ended).map(as_cases));
        }
        longer
    }
}

/// Whether the first of some lines could be of one kind, or of a few that their first words tell apart.
fn are_alike(lines: &[Words<'_>]) -> bool {
    let lines = &lines[..lines.len().min(24)];
    let differ = |one: &Words<'_>, other: &Words<'_>| {
        one.len() != other.len() && one.iter().zip(other).take(3).all(|(a, b)| a == b)
    };
    !lines.iter().any(|one| lines.iter().any(|other| differ(one, other)))
}

/// Outlines that account for every line of all examples. Only `searched` guides the search.
pub(super) fn candidates(searched: &[Vec<Words<'_>>], all: &[Vec<Words<'_>>]) -> Vec<Outline> {
    let marker = all[0].last().filter(|marker| !marker.is_empty());
    let is_default = |word: &&str| ["0", "-1", "#", "*", "end"].contains(&&*word.to_lowercase());
    let has_marker = marker.is_some_and(|marker| {
        all.iter().all(|example| example.last() == Some(marker))
            && (all.len() >= 3 || marker.iter().all(is_default))
    });
    let (mut found, mut level, mut last_level) = (Vec::new(), vec![Outline::default()], MAX_STEPS);
    for length in 1..=MAX_STEPS {
        level = level.iter().flat_map(|outline| outline.longer(searched, has_marker)).take(BREADTH).collect();
        for outline in &level {
            // A test case of one line is a repeated line.
            let is_redundant = outline.cases.is_some() && outline.steps.len() == outline.heading() + 1;
            let has_room =
                found.len() < if outline.is_counted() { 2 * MAX_CANDIDATES } else { MAX_CANDIDATES };
            if !is_redundant && has_room && all.iter().all(|example| outline.visits(example).is_some()) {
                found.push(outline.clone());
                if outline.is_counted() {
                    last_level = last_level.min(length + FURTHER_STEPS);
                }
            }
        }
        if length >= last_level {
            break;
        }
    }
    found
}

impl Outline {
    /// How often each thing that repeats does so.
    pub(super) fn times(&self) -> impl Iterator<Item = Times> {
        let lines = self
            .steps
            .iter()
            .filter_map(|step| if let Step::Lines(times) = step { Some(*times) } else { None });
        lines.chain(self.cases.map(|(_, times)| times))
    }

    /// Whether counts account for everything. Anything at all fits "to the end of the file".
    fn is_counted(&self) -> bool {
        self.times().all(|times| matches!(times, Times::Counted(_)))
    }
}
