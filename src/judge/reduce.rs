//! Makes a failure as small as it can, and checks that it is steady.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::stress::{JudgedCase, Stress};
use super::{Case, Judgement, Simplifier, Verdict};
use crate::error::{Error, Result};
use crate::harness::parallel::{self, Outcome, stop_if};
use crate::harness::shrink::{Retest, shrink};
use crate::interrupt;
use crate::program::{Precision, Runner, Startup};

/// Shrinking is budgeted in runs, so that its result is the same on any machine. This is the backstop
/// for a program that is slow on every case.
const MAX_SHRINK_TIME: Duration = Duration::from_secs(20);

/// How many time-outs use up the whole budget.
const TIME_OUTS_A_BUDGET: u64 = 2;

pub(crate) struct Counterexample {
    pub(crate) failure: JudgedCase,
    pub(crate) method: Method,
    /// Another result that the program gave on the same input.
    pub(crate) other_result: Option<Judgement>,
    /// Whether the generator gave two inputs for one seed.
    pub(crate) generator_ignores_seed: bool,
    /// The first failure of a helper on the way. That input was skipped.
    pub(crate) helper_failure: Option<Error>,
}

/// How a smaller failure was sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// By edits; `is_minimal` is false if the search was cut short.
    Edits { is_minimal: bool },
    /// Among further generated inputs.
    OtherInputs,
}

/// Told of each smaller failure at once.
pub(crate) type Keeper<'a> = &'a mut (dyn FnMut(&Case) + Send);

struct Reducer<'a> {
    stress: &'a Stress<'a>,
    deadline: Instant,
    helper_failure: OnceLock<Error>,
}

/// Whatever cuts the work short, the best failure so far is given.
pub(crate) fn reduce(stress: &Stress<'_>, first: JudgedCase, keep: Keeper<'_>) -> Outcome<Counterexample> {
    let reducer =
        Reducer { stress, deadline: Instant::now() + MAX_SHRINK_TIME, helper_failure: OnceLock::new() };
    let mut best = Counterexample {
        failure: first,
        method: Method::Edits { is_minimal: false },
        other_result: None,
        generator_ignores_seed: false,
        helper_failure: None,
    };
    let result = reducer.improve(&mut best, keep);
    best.helper_failure = reducer.helper_failure.into_inner();
    Outcome::of(best, result)
}

impl Reducer<'_> {
    fn improve(&self, best: &mut Counterexample, keep: Keeper<'_>) -> Result<()> {
        best.generator_ignores_seed = !self.is_made_again(&best.failure)?;
        let tries = self.probe(best, self.deadline)?;
        match &self.stress.task.simplifier {
            Some(simplifier) => {
                let is_minimal = self.shrink(&**simplifier, &mut best.failure, tries, keep)?;
                best.method = Method::Edits { is_minimal };
            }
            None => {
                best.method = Method::OtherInputs;
                self.try_shorter_inputs(&mut best.failure, keep)?;
            }
        }
        interrupt::check()?;
        if best.other_result.take().is_some() || best.failure.judgement.verdict == Verdict::WrongAnswer {
            self.probe(best, Instant::now() + MAX_SHRINK_TIME / 10)?;
        }
        if best.failure.judgement.verdict != Verdict::TimeLimit {
            let measured = self.judge(&best.failure.case, &mut Runner::default(), Precision::Exact)?;
            if measured.agrees_with(&best.failure.judgement) {
                best.failure.judgement = measured;
            } else {
                best.failure.judgement.run.memory_kb = measured.run.memory_kb;
                best.other_result = Some(measured);
            }
        }
        Ok(())
    }

    fn judge(&self, case: &Case, runner: &mut Runner, precision: Precision) -> Result<Judgement> {
        self.stress.task.judge(self.stress.program, case, runner, precision)
    }

    /// Passes over a helper's failure: it says nothing of the failure that has been found.
    fn unless_helper_fails<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error @ Error::Helper { .. }) => {
                self.helper_failure.get_or_init(|| error);
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    /// Whether the case's number gives the same input again. A few tries, as tiny inputs recur by chance.
    fn is_made_again(&self, JudgedCase { index, case, .. }: &JudgedCase) -> Result<bool> {
        let runner = &mut Runner::default();
        for _ in 0..3 {
            if self.unless_helper_fails(self.stress.task.input(*index, runner))?.as_ref() != Some(&case.input)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs that shrinking may spend: a few seconds' worth.
    fn budget(&self) -> u64 {
        let Stress { program, task, .. } = self.stress;
        let mut slowest = program.startup;
        if let Some(reference) = &task.reference {
            slowest = slowest.max(reference.startup());
        }
        if let (Some(inputs), None) = (&task.inputs, &task.simplifier) {
            slowest = slowest.max(inputs.startup());
        }
        match slowest {
            Startup::VirtualMachine => 200,
            Startup::Interpreter => 400,
            Startup::Native => 6000,
        }
    }

    fn cost(&self, judgement: &Judgement) -> u64 {
        match judgement.verdict {
            Verdict::TimeLimit => self.budget().div_ceil(TIME_OUTS_A_BUDGET),
            Verdict::MemoryLimit | Verdict::OutputLimit => self.budget() / 10,
            _ => 1,
        }
    }

    /// Runs the failing case again and again, and notes any other result. Gives how many runs it takes
    /// to be fairly sure that a case which fails this often does not.
    fn probe(&self, best: &mut Counterexample, deadline: Instant) -> Result<u64> {
        let Counterexample { failure, other_result, .. } = best;
        if self.cost(&failure.judgement) > 1 {
            return Ok(1);
        }
        let (usual_runs, most_runs) = ((self.budget() / 200).max(6), self.budget() / 8);
        let (mut runs, mut failures) = (0u64, 0);
        parallel::until(
            (0..most_runs).take_while(|_| Instant::now() < deadline),
            |runner, _| self.judge(&failure.case, runner, Precision::Quick),
            |judgement| {
                runs += 1;
                failures += u64::from(judgement.verdict == failure.judgement.verdict);
                if !judgement.agrees_with(&failure.judgement) {
                    *other_result = Some(judgement);
                }
                Ok(stop_if(runs >= usual_runs && failures >= 3))
            },
        )?;
        Ok(if failures == runs { 1 } else { (3 * runs / failures.max(1)).min(most_runs) })
    }

    /// Says whether no simpler input fails.
    fn shrink(
        &self,
        simplifier: &dyn Simplifier,
        best: &mut JudgedCase,
        tries: u64,
        keep: Keeper<'_>,
    ) -> Result<bool> {
        let (index, verdict) = (best.index, best.judgement.verdict);
        let retest = |runner: &mut Runner, input: &Vec<u8>| {
            let mut retest =
                Retest { failure: None, cost: if Instant::now() < self.deadline { 0 } else { u64::MAX } };
            while retest.failure.is_none() && retest.cost < tries {
                let judged = self.stress.try_input(index, input.clone(), runner);
                let Some(judged) = self.unless_helper_fails(judged)? else {
                    retest.cost = tries;
                    break;
                };
                retest.cost += self.cost(&judged.judgement);
                retest.failure = (judged.judgement.verdict == verdict).then_some(judged);
            }
            Ok(retest)
        };
        let budget = if tries > 1 { 2 * self.budget() } else { self.budget() };
        shrink(
            best.case.input.clone(),
            budget,
            |input| simplifier.simpler(input),
            retest,
            |smaller| {
                keep(&smaller.case);
                *best = smaller;
            },
        )
    }

    /// An input that cannot be edited may still be beaten by a shorter one from the same source.
    fn try_shorter_inputs(&self, best: &mut JudgedCase, keep: Keeper<'_>) -> Result<()> {
        let (first_length, mut budget) = (best.case.input.len(), self.budget() / 3);
        let try_if_shorter = |runner: &mut Runner, index| {
            let input = self.stress.task.input(index, runner)?;
            (input.len() < first_length).then(|| self.stress.try_input(index, input, runner)).transpose()
        };
        parallel::until(
            (best.index + 1..self.stress.count).take_while(|_| Instant::now() < self.deadline),
            |runner, index| Ok(self.unless_helper_fails(try_if_shorter(runner, index))?.flatten()),
            |judged| {
                budget =
                    budget.saturating_sub(judged.as_ref().map_or(1, |judged| self.cost(&judged.judgement)));
                if let Some(judged) = judged
                    && judged.judgement.verdict != Verdict::Accepted
                    && judged.case.input.len() < best.case.input.len()
                {
                    keep(&judged.case);
                    *best = judged;
                }
                Ok(stop_if(budget == 0))
            },
        )
        .map(drop)
    }
}
