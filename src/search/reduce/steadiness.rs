//! Whether a failure shows every time, and the search for one that does.

use std::time::Instant;

use super::{Counterexample, MAX_SHRINK_TIME, Reducer, Repeats};
use crate::error::Result;
use crate::harness::parallel::{self, stop_if};
use crate::problem::{Judgement, Verdict};
use crate::program::{Precision, Runner};
use crate::search::stress::JudgedCase;

impl Reducer<'_> {
    /// Runs the failing case again and again, and notes any other result. Gives how many runs it takes
    /// to be fairly sure that a case which fails this often does not.
    pub(super) fn probe(&self, best: &mut Counterexample, deadline: Instant) -> Result<u64> {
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

    /// Looks on for an input that fails every time, which is far easier to debug.
    pub(super) fn find_steady_failure(&self, start: u64) -> Result<Option<JudgedCase>> {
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
    pub(super) fn usual_runs(&self) -> u64 {
        (self.budget() / 200).max(6)
    }

    /// Whether what was found with warm starts fails with fresh ones too.
    pub(super) fn confirm(&self, best: &mut Counterexample) -> Result<bool> {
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

    /// Whether the case's number gives the same input again. A few tries, as tiny inputs recur by chance.
    pub(super) fn is_made_again(&self, JudgedCase { index, case, .. }: &JudgedCase) -> Result<bool> {
        let runner = &mut Runner::default();
        for _ in 0..3 {
            if self.unless_helper_fails(self.stress.task.input(*index, runner))?.as_ref() != Some(&case.input)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
