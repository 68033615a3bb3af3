//! The valid cases from which a suite is picked.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::cover::FaultSet;
use super::deadline::{Deadline, Phase};
use crate::base::error::{Error, Result};
use crate::base::parallel::{self, stop_if};
use crate::base::{clock, interrupt};
use crate::problem::distinct::InputHash;
use crate::problem::{Case, Entry, Provenance, Task};
use crate::program::Runner;
use crate::search::trace::{Trace, Tracer};
use crate::shape::Theme;

/// A case is large if its input has more bytes than this, or its recipe a greater scale.
pub(super) const LARGE_BYTES: usize = 10_000;
pub(super) const LARGE_SCALE: u64 = 100;

/// A mutant is run on new slow cases only while the reference's times on them add up to no more than this, since few
/// fail only there.
pub(super) const SLOW_CASES_TIME: Duration = Duration::from_millis(250);

/// A short input can be slow to answer too, as where a number bounds a loop. Of those that take longer than the first
/// figure, mutants meet only as many as add up to the second.
const SLOW_ANSWER: Duration = Duration::from_millis(50);
const SLOW_ANSWERS_TIME: Duration = Duration::from_secs(3);

/// Tracing slows a script many times over, so it ends once so many traces have taken this long.
const SLOW_TRACE: Duration = Duration::from_millis(150);
const MAX_SLOW_TRACES: usize = 10;

/// How a case was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CaseKind {
    Stored,
    Generated,
    Example,
    Shaped(Theme),
    /// A search found it for some fault.
    Sought,
    Slowest,
}

impl CaseKind {
    fn name(self) -> &'static str {
        match self {
            Self::Stored => "stored",
            Self::Generated => "generated",
            Self::Example => "example",
            Self::Shaped(theme) => theme.name(),
            Self::Sought => "sought",
            Self::Slowest => "slowest",
        }
    }

    pub(super) fn provenance(self) -> Provenance {
        match self {
            Self::Stored | Self::Example => Provenance::Given,
            Self::Generated => Provenance::Generator,
            Self::Shaped(_) | Self::Sought | Self::Slowest => Provenance::Shape,
        }
    }

    /// Whether one draw differs much from the next, so that several are worth having.
    pub(super) fn is_diverse(self) -> bool {
        matches!(self, Self::Generated | Self::Shaped(Theme::Random | Theme::Mixed))
    }
}

pub(crate) struct Candidate {
    /// It is named after its kind, unless it is a stored case.
    pub(crate) entry: Entry,
    pub(super) kind: CaseKind,
    pub(crate) bytes: usize,
    pub(crate) is_large: bool,
    /// `None` for a stored case.
    pub(super) answer: Option<InputHash>,
    /// What the reference took to answer it, by the clock on the wall. Zero if that was not measured.
    pub(super) answer_time: Duration,
    /// Whether the reference takes so long on it that no mutant will be run on it.
    pub(crate) is_expensive: bool,
    pub(crate) origin: Origin,
    /// What the original takes on it, or `None` if that fails it.
    pub(super) typical_time: Option<Duration>,
    /// Of the reference, if it could be had.
    pub(super) trace: Option<Trace>,
    pub(crate) exposed: FaultSet,
}

/// In the order in which mutants meet them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    /// In the suite that is being rated.
    Stored,
    /// One of the first that a generator makes, which the suite is set beside.
    Plain,
    /// One that the user gave, such as a statement's sample.
    Example,
    /// An extreme of the shape, at this scale.
    Extreme(u64),
    /// Only for the mutants that survive all those.
    Further,
    /// The slowest that a search found for some solution.
    Slowest,
}

impl Candidate {
    /// Whether its answer is from a new process. Beside such an input, a warm start would save little.
    pub(crate) fn was_answered_afresh(&self) -> bool {
        self.bytes > LARGE_BYTES
    }
}

#[derive(Default)]
pub(crate) struct Pool {
    pub(crate) candidates: Vec<Candidate>,
    /// Why the first input from the shape that was invalid, or too much for the reference, was so.
    pub(crate) first_skip: Option<Error>,
    /// The size of the largest example, if the shape was learned.
    pub(crate) largest_example: Option<usize>,
    /// The indices of the plain cases, some of which may be extremes too, or alike.
    pub(crate) plain: Vec<usize>,
    /// The longest that one case took to make and answer.
    pub(super) longest_making: Duration,
    indices: HashMap<InputHash, usize>,
}

impl Pool {
    pub(crate) fn add_stored(&mut self, entry: Entry, task: &Task) -> Result<()> {
        let input = task.load(&entry)?.input;
        self.indices.insert(InputHash::of(&input), self.candidates.len());
        self.push(entry, CaseKind::Stored, input.len(), Origin::Stored);
        Ok(())
    }

    /// Gives the case's index, which is that of any earlier one with the same input.
    pub(crate) fn add_case(&mut self, kind: CaseKind, case: Case, origin: Origin) -> usize {
        let index = *self.indices.entry(InputHash::of(&case.input)).or_insert(self.candidates.len());
        if index == self.candidates.len() {
            let (bytes, answer) = (case.input.len(), InputHash::of(&case.expected));
            self.push(Entry::loaded(kind.name(), case), kind, bytes, origin);
            self.candidates[index].answer = Some(answer);
        }
        index
    }

    fn push(&mut self, entry: Entry, kind: CaseKind, bytes: usize, origin: Origin) {
        let is_large = bytes > LARGE_BYTES || matches!(origin, Origin::Extreme(scale) if scale > LARGE_SCALE);
        let exposed = FaultSet::default();
        self.candidates.push(Candidate {
            entry,
            kind,
            bytes,
            is_large,
            answer: None,
            answer_time: Duration::ZERO,
            is_expensive: origin == Origin::Slowest,
            origin,
            typical_time: None,
            trace: None,
            exposed,
        });
    }

    /// Marks the cases that are too slow to run every mutant on.
    pub(crate) fn mark_expensive_cases(&mut self) {
        let mut slow_time = Duration::ZERO;
        for candidate in &mut self.candidates {
            if candidate.is_large {
                candidate.is_expensive |= candidate.answer_time > SLOW_CASES_TIME;
            } else if candidate.answer_time > SLOW_ANSWER {
                slow_time += candidate.answer_time;
                candidate.is_expensive |= slow_time > SLOW_ANSWERS_TIME;
            }
        }
    }

    /// Notes which lines of the reference the cases reach. Of the large ones that are not stored, one will do.
    pub(crate) fn trace(&mut self, task: &Task, tracer: &Tracer<'_>, deadline: &Deadline) -> Result<()> {
        let mut large_left = 1;
        let is_wanted = |candidate: &&mut Candidate| {
            !candidate.is_large || candidate.origin == Origin::Stored || std::mem::take(&mut large_left) > 0
        };
        let mut wanted: Vec<&mut Candidate> = self.candidates.iter_mut().rev().filter(is_wanted).collect();
        wanted.sort_by_key(|candidate| (candidate.answer_time, candidate.bytes));
        let trace = |runner: &mut Runner, candidate: &mut Candidate| {
            let start = clock::now();
            candidate.trace = tracer.trace(&task.load(&candidate.entry)?.input, runner)?;
            Ok(clock::since(start))
        };
        let in_time = deadline.in_time(wanted, 0, Phase::BuildingMutants);
        let mut slow_traces = 0;
        parallel::until(in_time, trace, |time| {
            slow_traces += usize::from(time > SLOW_TRACE);
            Ok(stop_if(slow_traces >= MAX_SLOW_TRACES))
        })?;
        interrupt::check()
    }

    /// The lines that every trace misses.
    pub(super) fn unreached_lines(&self) -> BTreeSet<usize> {
        let traces = self.candidates.iter().filter_map(|candidate| candidate.trace.as_ref());
        let missed = traces.map(|trace| trace.missed_lines().collect::<BTreeSet<_>>());
        missed.reduce(|by_all, by_one| &by_all & &by_one).unwrap_or_default()
    }
}
