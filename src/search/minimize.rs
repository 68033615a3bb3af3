//! Turns a failure into the best counterexample: small, and failing every time if any does.
//!
//! 1. The failing case is run again, to see whether it fails every time.
//! 2. If not, further inputs are searched for one that does.
//! 3. That failure is made smaller, by the reducer or else among further inputs.
//! 4. The result is run again. If it is less deterministic than its start, step 3 is done over with more care.

use std::time::{Duration, Instant};

use super::reduce::{Budget, pieces, reduce};
use super::retest::{Retester, Rigour};
use super::{Origin, Trial, time_outs};
use crate::base::error::{Error, Result};
use crate::base::named::named_enum;
use crate::base::parallel::{self, Ended, stop_if};
use crate::base::shrink::Retest;
use crate::base::{clock, interrupt};
use crate::problem::{Case, Inputs, Judgement, Provenance, Simplifier, Solution, Task, Verdict};
use crate::program::{Precision, Runner};

/// Shrinking is budgeted in runs. This is the backstop for a program that is slow on every case.
const MAX_SHRINK_TIME: Duration = Duration::from_secs(20);

/// How often an input is made again, to see that its number decides it. Tiny inputs recur by chance.
const REMAKES: usize = 3;

/// Pieces are tried first of an input whose size is between these. Making those of a larger one would take too long.
const LARGE_BYTES: usize = 10_000;
const HUGE_BYTES: usize = 16 << 20;

pub(crate) struct Minimize<'a> {
    pub(crate) solution: &'a Solution,
    pub(crate) task: &'a Task,
    pub(crate) simplifier: Option<&'a dyn Simplifier>,
    /// Where the failure came from, if that makes only valid inputs.
    pub(crate) source: Option<Source<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) inputs: &'a dyn Inputs,
    /// How many of them may be looked at.
    pub(crate) count: u64,
}

pub(crate) struct Minimized {
    /// The failure from which shrinking set out.
    pub(crate) first: Trial,
    pub(crate) smallest: Trial,
    pub(crate) shrinking: Shrinking,
    /// Another result that the solver gave on the same input.
    pub(crate) other_result: Option<Judgement>,
    /// Whether a failure that came and went was passed over for this deterministic one.
    pub(crate) passed_over_flaky: bool,
    /// Whether the source gave two inputs for one number.
    pub(crate) source_ignores_seed: bool,
    /// The first failure of a helper on the way. That input was skipped.
    pub(crate) helper_failure: Option<Error>,
}

named_enum! {
    /// How far the search for a smaller failure got.
    pub(crate) enum Shrinking as "shrinking" {
        /// No edit gives a smaller failure
        Minimal = "minimal",
        /// Edits were cut short
        OutOfBudget = "out-of-budget",
        /// No edit was safe, so further inputs were tried
        OtherInputs = "other-inputs",
        /// Halves of the input take time too, so a small one would not time out
        SlowBySize = "slow-by-size",
        /// There was no safe way
        Impossible = "impossible",
    }
}

/// Told of each better failure at once, so that nothing is lost if the run is ended.
pub(crate) type Keep<'a> = &'a mut (dyn FnMut(&Case) + Send);

struct Work<'a> {
    setting: &'a Minimize<'a>,
    retester: Retester<'a>,
    deadline: Instant,
}

impl Minimize<'_> {
    /// Whatever cuts the work short, the best failure so far is given.
    pub(crate) fn run(&self, first: Trial, keep: Keep<'_>) -> Ended<Minimized> {
        if self.task.timer.is_up() {
            return Ended::complete(Minimized::of(first, Shrinking::OutOfBudget));
        }
        // A problem with its own simplifier has small inputs, on which a time-out is a matter of degree.
        match self
            .simplifier
            .filter(|_| first.judgement.verdict == Verdict::TimeLimit && self.task.spec.simplifier.is_none())
        {
            Some(simplifier) => self.shrink_time_out(first, simplifier, keep),
            None => self.shrink(first, keep),
        }
    }

    /// That, or the end of the run's time if it comes sooner.
    fn deadline_in(&self, time: Duration) -> Instant {
        clock::now() + time.min(self.task.timer.left_until(1.0))
    }

    /// A hang shows under a far shorter limit, and is shrunk under that. The result must time out under the true one.
    fn shrink_time_out(&self, first: Trial, simplifier: &dyn Simplifier, keep: Keep<'_>) -> Ended<Minimized> {
        let mut best = Minimized::of(first.clone(), Shrinking::SlowBySize);
        match time_outs::is_slow_by_size(self.solution, self.task, simplifier, &first) {
            Ok(false) if self.task.timer.is_up() => {
                return Ended::complete(Minimized::of(first, Shrinking::OutOfBudget));
            }
            Ok(false) => {}
            result => return Ended::of(best, result.map(drop)),
        }
        let hasty = &time_outs::with_short_limit(self.task, self.solution);
        let Ended { done: shrunk, ending } =
            Minimize { task: hasty, ..*self }.shrink(first.clone(), &mut |_| ());
        if ending.is_ok() && !shrunk.has_shrunk() {
            return Ended::complete(Minimized {
                shrinking: shrunk.shrinking,
                helper_failure: shrunk.helper_failure,
                ..best
            });
        }
        let (origin, case) = (first.origin, shrunk.smallest.case);
        match ending.and_then(|_| Trial::run(self.solution, self.task, origin, case, &mut Runner::default()))
        {
            Ok(again) if again.judgement.verdict == Verdict::TimeLimit => {
                keep(&again.case);
                best = Minimized {
                    smallest: again,
                    shrinking: shrunk.shrinking,
                    helper_failure: shrunk.helper_failure,
                    ..best
                };
                Ended::complete(best)
            }
            result => Ended::of(best, result.map(drop)),
        }
    }

    fn shrink(&self, first: Trial, keep: Keep<'_>) -> Ended<Minimized> {
        let mut slowest = self.solution.executor.startup();
        if let Some(reference) = &self.task.reference {
            slowest = slowest.max(reference.startup());
        }
        if let (Some(source), None) = (self.source, self.simplifier) {
            slowest = slowest.max(source.inputs.startup());
        }
        let retester = Retester::new(self.solution, self.task, &first.judgement, slowest);
        let work = Work { setting: self, retester, deadline: self.deadline_in(MAX_SHRINK_TIME) };
        let mut best = Minimized::of(first, Shrinking::OutOfBudget);
        let result = work.improve(&mut best, keep);
        best.helper_failure = work.retester.helper_failure.into_inner();
        Ended::of(best, result)
    }
}

impl Minimized {
    pub(crate) fn of(first: Trial, shrinking: Shrinking) -> Self {
        Self {
            first: first.clone(),
            smallest: first,
            shrinking,
            other_result: None,
            passed_over_flaky: false,
            source_ignores_seed: false,
            helper_failure: None,
        }
    }

    pub(crate) fn has_shrunk(&self) -> bool {
        self.smallest.case.input != self.first.case.input
    }

    fn start_from(&mut self, first: Trial, keep: Keep<'_>) {
        keep(&first.case);
        self.smallest = first.clone();
        self.first = first;
        self.other_result = None;
    }
}

impl Work<'_> {
    fn improve(&self, best: &mut Minimized, keep: Keep<'_>) -> Result<()> {
        best.source_ignores_seed = !self.is_made_again(&best.first)?;

        let reruns = self.retester.reruns(&best.first, self.deadline)?;
        best.other_result = reruns.other_result;
        let mut is_deterministic = reruns.runs_needed == 1;
        if !is_deterministic && let Some(deterministic) = self.find_deterministic_failure(&best.first)? {
            best.start_from(deterministic, keep);
            best.passed_over_flaky = true;
            is_deterministic = true;
        }

        // What varies from one process to the next may not vary in warm copies of one.
        let rigour = if is_deterministic { Rigour::Quick } else { Rigour::UpTo(reruns.runs_needed) };
        self.make_smaller(best, rigour, keep)?;

        if best.has_shrunk() && is_deterministic && !self.confirm(best)? {
            best.start_from(best.first.clone(), keep);
            self.make_smaller(best, Rigour::Deterministic, keep)?;
        } else if best.has_shrunk() && !is_deterministic {
            let deadline = clock::now() + MAX_SHRINK_TIME / 10;
            best.other_result = self.retester.reruns(&best.smallest, deadline)?.other_result;
        }
        self.measure(best)
    }

    /// The source's inputs after the one that gave this trial.
    fn later_inputs(&self, trial: &Trial) -> Option<(&dyn Inputs, std::ops::Range<u64>)> {
        let (Some(Source { inputs, count }), Origin::Numbered(index)) = (self.setting.source, &trial.origin)
        else {
            return None;
        };
        Some((inputs, index + 1..count.min(inputs.count())))
    }

    /// `None` if the source fails to make it.
    fn make(&self, inputs: &dyn Inputs, index: u64, runner: &mut Runner) -> Result<Option<Vec<u8>>> {
        self.retester.unless_helper_fails(self.setting.task.input(inputs, index, runner))
    }

    /// Whether the trial's number, if it has one, gives the same input again.
    fn is_made_again(&self, trial: &Trial) -> Result<bool> {
        let (Some(source), &Origin::Numbered(index)) = (self.setting.source, &trial.origin) else {
            return Ok(true);
        };
        let runner = &mut Runner::default();
        for _ in 0..REMAKES {
            if self.make(source.inputs, index, runner)?.as_ref() != Some(&trial.case.input) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Looks on for an input that fails every time, which is far easier to debug.
    fn find_deterministic_failure(&self, flaky: &Trial) -> Result<Option<Trial>> {
        let Some((inputs, later)) = self.later_inputs(flaky) else { return Ok(None) };
        // This is a side search, so it gets a small part of the budget, though all of a chosen suite.
        let end = (later.start + self.retester.budget / 12).max(inputs.suite_length()).min(later.end);
        let deadline = self.setting.deadline_in(MAX_SHRINK_TIME / 4);
        let is_wanted =
            |judgement: &Judgement| matches!(judgement.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let mut found = None;
        parallel::until(
            (later.start..end).take_while(|_| clock::now() < deadline),
            |runner, index| {
                let Some(input) = self.make(inputs, index, runner)? else { return Ok(None) };
                let origin = Origin::Numbered(index);
                Ok(self
                    .retester
                    .retest(&origin, (&input, inputs.provenance()), Rigour::Deterministic, is_wanted, runner)?
                    .failure)
            },
            |failure| {
                found = failure;
                Ok(stop_if(found.is_some()))
            },
        )?;
        Ok(found)
    }

    fn make_smaller(&self, best: &mut Minimized, rigour: Rigour, keep: Keep<'_>) -> Result<()> {
        let start = best.smallest.clone();
        let take = |smaller: Trial| {
            keep(&smaller.case);
            best.smallest = smaller;
            best.other_result = None;
        };
        best.shrinking = match self.setting.simplifier {
            Some(simplifier) => self.edit(&start, simplifier, rigour, take)?,
            None => self.try_shorter_inputs(&start, rigour, take)?,
        };
        interrupt::check()
    }

    fn edit(
        &self,
        start: &Trial,
        simplifier: &dyn Simplifier,
        rigour: Rigour,
        mut take: impl FnMut(Trial),
    ) -> Result<Shrinking> {
        // With no reference to answer an input, another crash may only mean that it is not valid.
        let has_reference = self.setting.task.reference.is_some();
        let is_alike = |other: &Judgement| {
            if has_reference {
                other.verdict == start.judgement.verdict
            } else {
                other.fails_like(&start.judgement)
            }
        };
        // A flaky failure takes several runs of each input that passes.
        let allowance = if matches!(rigour, Rigour::UpTo(_)) { 2 } else { 1 };
        let test = |runner: &mut Runner, input: &[u8]| {
            self.retester.retest(&start.origin, (input, Provenance::Shape), rigour, is_alike, runner)
        };
        let mut input = start.case.input.clone();
        if matches!(start.origin, Origin::Given(_)) && (LARGE_BYTES..HUGE_BYTES).contains(&input.len()) {
            // The reference may be too slow for half of it, and yet a small piece often fails too.
            for piece in pieces(&input, simplifier) {
                if let Some(trial) = test(&mut Runner::default(), &piece)?.failure {
                    input = piece;
                    take(trial);
                    break;
                }
                if self.retester.helper_failure.get().is_some() {
                    break;
                }
            }
        }
        let budget = Budget {
            cost: self.retester.budget * simplifier.effort() * allowance,
            patience: MAX_SHRINK_TIME,
            timer: self.setting.task.timer,
        };
        let is_minimal = reduce(input, simplifier, budget, test, take)?;
        Ok(if is_minimal { Shrinking::Minimal } else { Shrinking::OutOfBudget })
    }

    /// An input that cannot be edited may still be beaten by a shorter one from the same source.
    fn try_shorter_inputs(
        &self,
        start: &Trial,
        rigour: Rigour,
        mut take: impl FnMut(Trial) + Send,
    ) -> Result<Shrinking> {
        let Some((inputs, later)) = self.later_inputs(start) else { return Ok(Shrinking::Impossible) };
        let mut shortest = start.case.input.len();
        // Each try runs the generator too.
        let mut budget = self.retester.budget / 3;
        let is_wanted = |judgement: &Judgement| judgement.verdict != Verdict::Accepted;
        parallel::until(
            later.take_while(|_| clock::now() < self.deadline),
            |runner, index| match self.make(inputs, index, runner)? {
                Some(input) if input.len() < start.case.input.len() => self.retester.retest(
                    &Origin::Numbered(index),
                    (&input, inputs.provenance()),
                    rigour,
                    is_wanted,
                    runner,
                ),
                _ => Ok(Retest::passed(1)),
            },
            |Retest { failure, cost }| {
                budget = budget.saturating_sub(cost);
                if let Some(trial) = failure.filter(|trial| trial.case.input.len() < shortest) {
                    shortest = trial.case.input.len();
                    take(trial);
                }
                Ok(stop_if(budget == 0))
            },
        )?;
        Ok(Shrinking::OtherInputs)
    }

    /// Whether what was found quickly fails every time, with every program in a new process.
    fn confirm(&self, best: &mut Minimized) -> Result<bool> {
        let Trial { origin, case, judgement } = &best.smallest;
        let is_alike = |again: &Judgement| again.verdict == judgement.verdict;
        let again = self.retester.retest(
            origin,
            (&case.input, case.provenance),
            Rigour::UpTo(1),
            is_alike,
            &mut Runner::default(),
        )?;
        let Some(again) = again.failure else { return Ok(false) };
        best.smallest = again;
        if !self.retester.is_cheap(&best.smallest.judgement) {
            return Ok(true);
        }
        let reruns = self.retester.reruns(&best.smallest, clock::now() + MAX_SHRINK_TIME / 10)?;
        best.other_result = reruns.other_result;
        Ok(reruns.runs_needed == 1)
    }

    /// Runs the result under the meter, for its true memory.
    fn measure(&self, best: &mut Minimized) -> Result<()> {
        let Trial { case, judgement, .. } = &mut best.smallest;
        if judgement.verdict == Verdict::TimeLimit {
            return Ok(());
        }
        let measured = self.retester.judge(case, &mut Runner::default(), Precision::Exact)?;
        if measured.agrees_with(judgement) {
            *judgement = measured;
        } else {
            judgement.run.memory_kb = measured.run.memory_kb;
            best.other_result = Some(measured);
        }
        Ok(())
    }
}
