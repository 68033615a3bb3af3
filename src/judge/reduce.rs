//! Makes a failure as small as it can, and checks that it is steady.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::candidates::{Candidate, Offers};
use super::distinct::InputHash;
use super::stress::{JudgedCase, Stress};
use super::{Case, Inputs, Judgement, Simplifier, Verdict};
use crate::error::{Error, Result};
use crate::harness::parallel::{self, Outcome, stop_if};
use crate::harness::shrink::{Retest, shrink};
use crate::interrupt;
use crate::lock::lock;
use crate::program::{Precision, Runner, Startup};

/// Shrinking is budgeted in runs, so that its result is the same on any machine. This is the backstop
/// for a program that is slow on every case.
const MAX_SHRINK_TIME: Duration = Duration::from_secs(20);

/// A run on an input of this many bytes costs as much as one more on a small one.
const BYTES_A_RUN: usize = 25_000;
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

    /// Whether what was found with warm starts fails with fresh ones too.
    fn confirm(&self, best: &mut Counterexample) -> Result<bool> {
        let JudgedCase { index, case, judgement } = &best.failure;
        if case.input == best.first.case.input {
            return Ok(true);
        }
        let is_alike = |again: &Judgement| again.verdict == judgement.verdict;
        let again = self
            .retest(*index, case.input.clone(), Repeats::UpTo(1), is_alike, &mut Runner::default())?
            .failure;
        let Some(again) = again.filter(|again| again.case.expected == case.expected) else {
            return Ok(false);
        };
        best.failure = again;
        Ok(true)
    }

    /// The source of the failure, if it makes only valid inputs.
    fn generator(&self) -> Option<&dyn Inputs> {
        self.stress.task.inputs.as_deref().filter(|inputs| self.stress.count > 0 && !inputs.are_guesses())
    }

    fn make_smaller(&self, best: &mut Counterexample, repeats: Repeats, keep: Keeper<'_>) -> Result<()> {
        let input = best.failure.case.input.clone();
        match &self.stress.task.simplifier {
            Some(simplifier) => {
                let is_minimal = self.shrink(&**simplifier, &mut best.failure, repeats, keep)?;
                best.method = Method::Edits { is_minimal };
            }
            None if self.generator().is_none() => best.method = Method::Nothing,
            None => {
                best.method = Method::OtherInputs;
                self.try_shorter_inputs(&mut best.failure, repeats, keep)?;
            }
        }
        if best.failure.case.input != input {
            best.other_result = None;
        }
        interrupt::check()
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

    /// Looks on for an input that fails every time, which is far easier to debug.
    fn find_steady_failure(&self, start: u64) -> Result<Option<JudgedCase>> {
        let Some(inputs) = self.generator() else { return Ok(None) };
        let end =
            (start + self.budget() / 12).max(inputs.chosen()).min(self.stress.count).min(inputs.count());
        let deadline = Instant::now() + MAX_SHRINK_TIME / 4;
        let mut found = None;
        parallel::until(
            (start..end).take_while(|_| Instant::now() < deadline),
            |runner, index| {
                let Some(input) = self.unless_helper_fails(self.stress.task.input(index, runner))? else {
                    return Ok(None);
                };
                let is_failure = |judgement: &Judgement| {
                    matches!(judgement.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
                };
                Ok(self.retest(index, input, Repeats::Every(self.usual_runs()), is_failure, runner)?.failure)
            },
            |failure| {
                found = failure;
                Ok(stop_if(found.is_some()))
            },
        )?;
        Ok(found)
    }

    /// How many runs show that a failure is steady.
    fn usual_runs(&self) -> u64 {
        (self.budget() / 200).max(6)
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

    /// Runs the failing case again and again, and notes any other result. Gives how many runs it takes
    /// to be fairly sure that a case which fails this often does not.
    fn probe(&self, best: &mut Counterexample, deadline: Instant) -> Result<u64> {
        let Counterexample { failure, other_result, .. } = best;
        if self.cost(&failure.judgement) > 1 {
            // Such runs are dear, so there is just one more.
            let again = self.judge(&failure.case, &mut Runner::fresh(), Precision::Quick)?;
            if !again.agrees_with(&failure.judgement) || again.timed_out_once {
                *other_result = Some(again);
            }
            return Ok(1);
        }
        let (usual_runs, most_runs) = (self.usual_runs(), self.budget() / 8);
        let (mut runs, mut failures) = (0u64, 0);
        parallel::until(
            (0..most_runs).take_while(|_| Instant::now() < deadline),
            |runner: &mut Runner, _| {
                runner.fresh_if(true, |runner| self.judge(&failure.case, runner, Precision::Quick))
            },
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
        repeats: Repeats,
        keep: Keeper<'_>,
    ) -> Result<bool> {
        let (index, first) = (best.index, best.judgement.clone());
        // With no reference to vouch for an input, another crash may only mean that it is not valid.
        let has_reference = self.stress.task.reference.is_some();
        let is_alike = |other: &Judgement| {
            if has_reference { other.verdict == first.verdict } else { other.fails_like(&first) }
        };
        // Workers run ahead, and what they learn need not be learned again.
        let passes: Mutex<HashMap<InputHash, u64>> = Mutex::default();
        let retest = |runner: &mut Runner, Candidate { input, .. }: &Candidate| {
            let hash = InputHash::of(input);
            let known_cost = if Instant::now() < self.deadline {
                lock(&passes).get(&hash).copied()
            } else {
                Some(u64::MAX)
            };
            if let Some(cost) = known_cost {
                return Ok(Retest { failure: None, cost });
            }
            let mut retest = self.retest(index, input.clone(), repeats, is_alike, runner)?;
            retest.cost += (input.len() / BYTES_A_RUN) as u64;
            if retest.failure.is_none() {
                lock(&passes).insert(hash, retest.cost);
            }
            Ok(retest)
        };
        let budget =
            self.budget() * simplifier.effort() * if matches!(repeats, Repeats::UpTo(2..)) { 2 } else { 1 };
        let offers = Offers::default();
        shrink(
            Candidate::first(best.case.input.clone()),
            budget,
            |winner| offers.after(winner, simplifier),
            retest,
            |smaller| {
                keep(&smaller.case);
                *best = smaller;
            },
        )
    }

    /// An input that cannot be edited may still be beaten by a shorter one from the same source.
    fn try_shorter_inputs(&self, best: &mut JudgedCase, repeats: Repeats, keep: Keeper<'_>) -> Result<()> {
        let (first_length, mut budget) = (best.case.input.len(), self.budget() / 3);
        let try_if_shorter = |runner: &mut Runner, index| {
            let input = self.stress.task.input(index, runner)?;
            if input.len() >= first_length {
                return Ok(Retest { failure: None, cost: 1 });
            }
            self.retest(index, input, repeats, |judgement| judgement.verdict != Verdict::Accepted, runner)
        };
        parallel::until(
            (best.index + 1..self.stress.count).take_while(|_| Instant::now() < self.deadline),
            |runner, index| {
                Ok(self
                    .unless_helper_fails(try_if_shorter(runner, index))?
                    .unwrap_or(Retest { failure: None, cost: 1 }))
            },
            |Retest { failure, cost }| {
                budget = budget.saturating_sub(cost);
                if let Some(judged) = failure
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
