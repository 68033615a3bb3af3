//! Asks whether a solver fails on an input, and how reliably, and prices the asking.

use std::sync::OnceLock;
use std::time::Instant;

use super::{Origin, Trial};
use crate::base::clock;
use crate::base::error::{Error, Result};
use crate::base::parallel::{self, stop_if};
use crate::base::shrink::Retest;
use crate::problem::{Case, Judgement, Provenance, Solution, Task, Verdict};
use crate::program::{Limits, Precision, Runner, Starts, Startup};

/// How many time-outs of the default limit use up a whole budget, and how many floods of memory or output.
const TIME_OUTS_A_BUDGET: f64 = 2.0;
const FLOODS_A_BUDGET: u64 = 10;

/// A failure that shows in this many runs out of as many is taken to be deterministic. Quick programs get more.
const MIN_DETERMINISTIC_RUNS: u64 = 6;

/// A flaky failure is run until it has shown this often, which tells its rate well enough.
const FAILURES_FOR_A_RATE: u64 = 3;

/// An input of more bytes takes too long to be run again and again.
const HUGE_BYTES: usize = 1 << 20;

/// How an input is run before it counts as failing.
#[derive(Clone, Copy)]
pub(super) enum Rigour {
    /// Once, with warm starts. The final result must then be confirmed.
    Quick,
    /// Until it fails, but no more than this often.
    UpTo(u64),
    /// Several times, and it must fail each time.
    Deterministic,
}

/// What running a failing case again showed.
pub(super) struct Reruns {
    /// How many runs it takes to be fairly sure that an input which fails this often does not. It is 1 for a deterministic
    /// failure.
    pub(super) runs_needed: u64,
    pub(super) other_result: Option<Judgement>,
}

pub(super) struct Retester<'a> {
    solution: &'a Solution,
    task: &'a Task,
    /// Whether a result that may be allowed counts as a failure.
    takes_doubtful: bool,
    /// A few seconds' worth of runs.
    pub(super) budget: u64,
    /// The first failure of a helper. That input was skipped.
    pub(super) helper_failure: OnceLock<Error>,
}

impl<'a> Retester<'a> {
    /// `slowest` is the start-up of the slowest program that takes part in a run. A sure failure such as `first` is never
    /// given up for a doubtful one.
    pub(super) fn new(solution: &'a Solution, task: &'a Task, first: &Judgement, slowest: Startup) -> Self {
        let budget = match slowest {
            Startup::VirtualMachine => 200,
            Startup::Interpreter => 400,
            Startup::Native => 6000,
        };
        Self {
            solution,
            task,
            takes_doubtful: first.doubt.is_some(),
            budget,
            helper_failure: OnceLock::new(),
        }
    }

    /// Whether an input is valid and fails, as `rigour` asks, in a way that `is_wanted`.
    pub(super) fn retest(
        &self,
        origin: &Origin,
        (input, provenance): (&[u8], Provenance),
        rigour: Rigour,
        is_wanted: impl Fn(&Judgement) -> bool,
        runner: &mut Runner,
    ) -> Result<Retest<Trial>> {
        let starts = if matches!(rigour, Rigour::Quick) { Starts::Warm } else { Starts::Fresh };
        runner.with_starts(starts, |runner| {
            let Some(mut trial) = self.first_trial(origin, input, provenance, runner)? else {
                return Ok(Retest::passed(1));
            };
            let mut runs = 1;
            let mut cost = self.cost(&trial.judgement);
            loop {
                let fails =
                    is_wanted(&trial.judgement) && (self.takes_doubtful || trial.judgement.doubt.is_none());
                let goes_on = match rigour {
                    Rigour::Quick => false,
                    Rigour::UpTo(most) => !fails && cost < most,
                    Rigour::Deterministic => {
                        fails && runs < self.deterministic_runs() && self.is_cheap(&trial.judgement)
                    }
                };
                if !goes_on {
                    return Ok(Retest { failure: fails.then_some(trial), cost });
                }
                trial.judgement = self.judge(&trial.case, runner, Precision::Quick)?;
                runs += 1;
                // Confirming a failure is free, or a deterministic one could hardly be shrunk.
                cost += if fails { 0 } else { self.cost(&trial.judgement) };
            }
        })
    }

    /// `None` if the input is not valid, or a helper fails on it.
    fn first_trial(
        &self,
        origin: &Origin,
        input: &[u8],
        provenance: Provenance,
        runner: &mut Runner,
    ) -> Result<Option<Trial>> {
        if self.task.validation_error(input, runner)?.is_some() {
            return Ok(None);
        }
        let case = self.task.case(input.to_vec(), provenance, runner);
        self.unless_helper_fails(
            case.and_then(|case| Trial::run(self.solution, self.task, origin.clone(), case, runner)),
        )
    }

    /// Runs a failing case again and again, each time in a new process.
    pub(super) fn reruns(&self, failure: &Trial, deadline: Instant) -> Result<Reruns> {
        let Trial { case, judgement: first, .. } = failure;
        if !self.is_cheap(first) || case.input.len() > HUGE_BYTES {
            // Such runs are expensive, so there is just one more.
            let again = self.judge(case, &mut Runner::default(), Precision::Quick)?;
            let differs = !again.agrees_with(first) || again.timed_out_once;
            return Ok(Reruns { runs_needed: 1, other_result: differs.then_some(again) });
        }
        let max_runs = self.budget / 8;
        let mut runs = 0;
        let mut failures = 0;
        let mut other_result = None;
        parallel::until(
            (0..max_runs).take_while(|_| clock::now() < deadline),
            |runner, _| self.judge(case, runner, Precision::Quick),
            |again| {
                runs += 1;
                failures += u64::from(again.verdict == first.verdict);
                if !again.agrees_with(first) {
                    other_result = Some(again);
                }
                Ok(stop_if(runs >= self.deterministic_runs() && failures >= FAILURES_FOR_A_RATE))
            },
        )?;
        // Three times the mean gap between failures shows one 95 times in 100.
        let runs_needed = if failures == runs { 1 } else { (3 * runs / failures.max(1)).min(max_runs) };
        Ok(Reruns { runs_needed, other_result })
    }

    pub(super) fn judge(&self, case: &Case, runner: &mut Runner, precision: Precision) -> Result<Judgement> {
        self.task.judge(self.solution, case, runner, precision)
    }

    /// Passes over a helper's failure: it says nothing of the failure that has been found.
    pub(super) fn unless_helper_fails<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if error.is_helper() => {
                self.helper_failure.get_or_init(|| error);
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    fn deterministic_runs(&self) -> u64 {
        (self.budget / 200).max(MIN_DETERMINISTIC_RUNS)
    }

    pub(super) fn is_cheap(&self, judgement: &Judgement) -> bool {
        self.cost(judgement) == 1
    }

    fn cost(&self, judgement: &Judgement) -> u64 {
        match judgement.verdict {
            Verdict::TimeLimit => {
                let share = self.task.limits.time.div_duration_f64(Limits::DEFAULT.time).min(1.0);
                (self.budget as f64 * share / TIME_OUTS_A_BUDGET).ceil().max(2.0) as u64
            }
            Verdict::MemoryLimit | Verdict::OutputLimit => self.budget / FLOODS_A_BUDGET,
            _ => 1,
        }
    }
}
