//! Runs over many boards: how their answers are distributed, and whether the solvers agree.

use std::collections::BTreeMap;

use super::source::{Batch, Source};
use super::{Answer, Board, DEFAULT_SOLVER, TwoCoins};
use crate::error::Result;
use crate::harness::parallel::{Completion, Progress};
use crate::harness::shard::Shard;
use crate::harness::{CheckReport, Solver};

/// How many boards have each answer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Census(pub(crate) BTreeMap<Answer, u64>);

impl Census {
    pub(crate) fn add(&mut self, answer: Answer, boards: u64) {
        *self.0.entry(answer).or_default() += boards;
    }

    pub(crate) fn boards(&self) -> u64 {
        self.0.values().sum()
    }

    pub(crate) fn share(&self, answer: Answer) -> f64 {
        crate::stats::share(self.0.get(&answer).copied().unwrap_or(0), self.boards())
    }
}

/// Counts the answers.
pub(crate) fn census(
    problem: &TwoCoins,
    source: &Source,
    shard: Shard,
    progress: Progress<'_>,
) -> Result<(Census, Completion)> {
    let mut total = Census::default();
    let count = |batch: &Batch| {
        let mut answers: Vec<Answer> =
            batch.iter().map(|(_, board)| DEFAULT_SOLVER.solve(problem, board).answer()).collect();
        answers.sort_unstable();
        Ok(answers.chunk_by(Answer::eq).map(|same| (same[0], same.len() as u64)).collect::<Vec<_>>())
    };
    let completion = source.for_each(shard, count, |counts| {
        progress(counts.iter().map(|(_, boards)| boards).sum());
        counts.into_iter().for_each(|(answer, boards)| total.add(answer, boards));
        Ok(())
    })?;
    Ok((total, completion))
}

/// Cross-checks `solvers`, and shrinks the first disagreement.
pub(crate) fn check(
    problem: &TwoCoins,
    solvers: &[&dyn Solver<TwoCoins>],
    source: &Source,
    shard: Shard,
    progress: Progress<'_>,
) -> Result<(CheckReport<Board>, Completion)> {
    let mut report = CheckReport::empty(solvers);
    let completion = source.for_each(
        shard,
        |batch| Ok(CheckReport::of_batch(problem, solvers, batch)),
        |batch| {
            progress(batch.cases);
            report.absorb(batch);
            Ok(())
        },
    )?;
    report.shrink(problem, solvers)?;
    Ok((report, completion))
}
