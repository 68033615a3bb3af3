//! Generated boards as case files, with answers on which all the solvers agree.

use std::path::Path;

use super::source::{Batch, Source};
use super::{Board, TwoCoins};
use crate::base::cross_check::{CheckReport, Disagreement};
use crate::base::error::{Result, error};
use crate::base::io::atomic_folder::AtomicFolder;
use crate::base::parallel::{Ended, Progress};
use crate::base::solver::Solver;
use crate::program::sys::exchange;
use crate::runs::shard::Shard;

/// A folder of more is hard to use, and one file of boards does better.
const MAX_CASES: u64 = 100_000;

/// How each name starts in the folder's receipt, by which an earlier run's folder is known.
const LANDMARK: &str = "  board-";

/// Writes `board-001.in`, `board-001.ans` and so on. If the solvers disagree, it writes nothing, and gives the board.
pub(crate) fn write(
    path: &Path,
    source: &Source,
    problem: TwoCoins,
    solvers: &[&dyn Solver<TwoCoins>],
    progress: Progress<'_>,
) -> Result<Option<Disagreement<Board>>> {
    let count = source.count(Shard::WHOLE).unwrap_or(0);
    if !(1..=MAX_CASES).contains(&count) {
        return Err(error!(
            Limit,
            "--out takes from 1 to {MAX_CASES} boards; without it, any number go to stdout"
        ));
    }
    let mut folder = AtomicFolder::create(path, LANDMARK)?;
    let digits = count.to_string().len().max(3);
    let mut disagreement = None;

    let solve = |batch: &Batch| {
        let case = |(index, board): &(u64, Board)| (index + 1, board.to_string(), problem.answer_to(board));
        let cases: Vec<_> = batch.iter().map(case).collect();
        Ok((cases, CheckReport::of_batch(&problem, solvers, batch).disagreement))
    };
    let ending = source.for_each(Shard::WHOLE, 0, solve, |(cases, dispute)| {
        progress(cases.len() as u64);
        disagreement = disagreement.take().or(dispute);
        for (number, input, answer) in cases {
            folder.add(format!("board-{number:0digits$}.in"), input);
            folder.add(format!("board-{number:0digits$}.ans"), answer);
        }
        Ok(())
    });
    Ended { done: (), ending }.whole()?;
    match &mut disagreement {
        Some(first) => first.shrink(&problem, solvers)?,
        None => folder.commit(exchange)?,
    }
    Ok(disagreement)
}
