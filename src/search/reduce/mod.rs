//! Makes a failure as small as it can, and checks that it is steady.

mod candidates;
mod smaller;
mod steadiness;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::stress::{JudgedCase, Stress};
use crate::error::{Error, Result};
use crate::harness::parallel::Outcome;
use crate::harness::shrink::Retest;
use crate::problem::{Case, Inputs, Judgement, Verdict};
use crate::program::{Precision, Runner, Startup};

/// Shrinking is budgeted in runs, so that its result is the same on any machine. This is the backstop
/// for a program that is slow on every case.
const MAX_SHRINK_TIME: Duration = Duration::from_secs(20);

/// How many time-outs use up the whole budget.
const TIME_OUTS_A_BUDGET: u64 = 2;

pub(crate) struct Counterexample {
    /// The failure as it was met.
    pub(crate) first: JudgedCase,
    pub(crate) failure: JudgedCase,
    pub(crate) method: Method,
    /// Another result that the program gave on the same input.
    pub(crate) other_result: Option<Judgement>,
    /// Whether a failure that came and went was passed over for this steady one.
    pub(crate) passed_over_unsteady: bool,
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
    /// There was no safe way.
    Nothing,
}

/// Told of each smaller failure at once.
pub(crate) type Keeper<'a> = &'a mut (dyn FnMut(&Case) + Send);

/// How often an input is run before it counts as failing.
#[derive(Clone, Copy)]
enum Repeats {
    /// Until it fails, but no more than this.
    UpTo(u64),
    /// This often, and it must fail each time.
    Every(u64),
}

struct Reducer<'a> {
    stress: &'a Stress<'a>,
    deadline: Instant,
    helper_failure: OnceLock<Error>,
    /// Whether smaller inputs are tried in new processes only.
    is_fresh: AtomicBool,
}

/// Whatever cuts the work short, the best failure so far is given.
pub(crate) fn reduce(stress: &Stress<'_>, first: JudgedCase, keep: Keeper<'_>) -> Outcome<Counterexample> {
    let reducer = Reducer {
        stress,
        deadline: Instant::now() + MAX_SHRINK_TIME,
        helper_failure: OnceLock::new(),
        is_fresh: true.into(),
    };
    let mut best = Counterexample {
        first: first.clone(),
        failure: first,
        method: Method::Edits { is_minimal: false },
        other_result: None,
        passed_over_unsteady: false,
        generator_ignores_seed: false,
        helper_failure: None,
    };
    let result = reducer.improve(&mut best, keep);
    best.helper_failure = reducer.helper_failure.into_inner();
    Outcome::of(best, result)
}

impl Reducer<'_> {
    fn improve(&self, best: &mut Counterexample, keep: Keeper<'_>) -> Result<()> {
        let is_generated = self.generator().is_some();
        best.generator_ignores_seed = is_generated && !self.is_made_again(&best.failure)?;
        let mut tries = self.probe(best, self.deadline)?;
        if tries > 1
            && let Some(steady) = self.find_steady_failure(best.failure.index + 1)?
        {
            keep(&steady.case);
            (best.failure, best.other_result, best.passed_over_unsteady, tries) = (steady, None, true, 1);
        }
        best.first = best.failure.clone();
        // What varies from one process to the next may not vary in copies of one.
        self.is_fresh.store(tries > 1 || !self.stress.task.is_warm, Ordering::Relaxed);
        let ending = self.make_smaller(best, Repeats::UpTo(tries), keep);
        if !self.is_fresh.swap(true, Ordering::Relaxed) && ending.is_ok() && !self.confirm(best)? {
            keep(&best.first.case);
            best.failure = best.first.clone();
            self.make_smaller(best, Repeats::UpTo(tries), keep)?;
        }
        ending?;

        let has_changed = best.failure.case.input != best.first.case.input;
        if has_changed && self.probe(best, Instant::now() + MAX_SHRINK_TIME / 10)? > 1 && tries == 1 {
            // A steady failure has given way to one that comes and goes.
            keep(&best.first.case);
            (best.failure, best.other_result) = (best.first.clone(), None);
            self.make_smaller(best, Repeats::Every(self.usual_runs()), keep)?;
        }
        if best.failure.judgement.verdict != Verdict::TimeLimit {
            let measured = self.judge(&best.failure.case, &mut Runner::fresh(), Precision::Exact)?;
            if measured.agrees_with(&best.failure.judgement) {
                best.failure.judgement = measured;
            } else {
                best.failure.judgement.run.memory_kb = measured.run.memory_kb;
                best.other_result = Some(measured);
            }
        }
        Ok(())
    }

    /// The source of the failure, if it makes only valid inputs.
    fn generator(&self) -> Option<&dyn Inputs> {
        self.stress.task.inputs.as_deref().filter(|inputs| self.stress.count > 0 && !inputs.are_guesses())
    }

    /// Whether an input fails as `repeats` asks, in a way that `is_wanted`.
    fn retest(
        &self,
        index: u64,
        input: Vec<u8>,
        repeats: Repeats,
        is_wanted: impl Fn(&Judgement) -> bool,
        runner: &mut Runner,
    ) -> Result<Retest<JudgedCase>> {
        runner.fresh_if(self.is_fresh.load(Ordering::Relaxed), |runner| {
            self.retest_in(index, input, repeats, is_wanted, runner)
        })
    }

    fn retest_in(
        &self,
        index: u64,
        input: Vec<u8>,
        repeats: Repeats,
        is_wanted: impl Fn(&Judgement) -> bool,
        runner: &mut Runner,
    ) -> Result<Retest<JudgedCase>> {
        if self.stress.task.objection(&input, runner)?.is_some() {
            return Ok(Retest { failure: None, cost: 1 });
        }
        let Some(mut judged) = self.unless_helper_fails(self.stress.try_input(index, input, runner))? else {
            return Ok(Retest { failure: None, cost: 1 });
        };
        let (mut runs, mut cost) = (1, self.cost(&judged.judgement));
        loop {
            let fails = is_wanted(&judged.judgement);
            let goes_on = match repeats {
                Repeats::UpTo(most) => !fails && cost < most,
                Repeats::Every(count) => fails && runs < count && self.cost(&judged.judgement) == 1,
            };
            if !goes_on {
                return Ok(Retest { failure: fails.then_some(judged), cost });
            }
            judged.judgement = self.judge(&judged.case, runner, Precision::Quick)?;
            runs += 1;
            // Confirming a failure is free, or a steady one could hardly be shrunk.
            cost += if fails { 0 } else { self.cost(&judged.judgement) };
        }
    }

    fn judge(&self, case: &Case, runner: &mut Runner, precision: Precision) -> Result<Judgement> {
        self.stress.task.judge(self.stress.solution, case, runner, precision)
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

    /// Runs that shrinking may spend: a few seconds' worth.
    fn budget(&self) -> u64 {
        let Stress { solution, task, .. } = self.stress;
        let mut slowest = solution.program.startup;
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
}
