//! The search for a smaller input that fails: by edits, or among other generated inputs.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Instant;

use super::candidates::{Candidate, Offers};
use super::{Counterexample, Keeper, Method, Reducer, Repeats};
use crate::error::Result;
use crate::harness::parallel::{self, stop_if};
use crate::harness::shrink::{Retest, shrink};
use crate::interrupt;
use crate::lock::lock;
use crate::problem::distinct::InputHash;
use crate::problem::{Judgement, Simplifier, Verdict};
use crate::program::Runner;
use crate::search::stress::JudgedCase;

/// A run on an input of this many bytes costs as much as one more on a small one.
const BYTES_A_RUN: usize = 25_000;

impl Reducer<'_> {
    pub(super) fn make_smaller(
        &self,
        best: &mut Counterexample,
        repeats: Repeats,
        keep: Keeper<'_>,
    ) -> Result<()> {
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
