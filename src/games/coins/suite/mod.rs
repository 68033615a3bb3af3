//! Builds a small suite that exposes every catalogued fault several times over.
//!
//! Thousands of candidate boards are run against the catalogue. The best for each fault and each
//! [`topic`](topics) are shortlisted, and the suite is picked from those greedily.

mod candidates;
pub(crate) mod formats;
mod select;
mod topics;

use rayon::prelude::*;

use super::faults::Fault;
use super::{Answer, Board, Family, Limit, Recipe, SOLVERS, Size, TwoCoins};
use crate::base::cross_check::CheckReport;
use crate::base::error::{Result, error};
use crate::base::seed::Seed;
use crate::mutation::cover::{FaultSet, Score};
use crate::problem::writer::numbered;

/// How many boards should expose each fault.
pub(crate) const WITNESSES: u64 = 3;

pub(crate) struct SuiteCase {
    /// Its number and what it tests, such as `012-answer-10`.
    pub(crate) name: String,
    pub(crate) family: Family,
    pub(crate) board: Board,
    pub(crate) answer: Answer,
    pub(crate) exposed: FaultSet,
}

/// At most `count` cases, smallest first. Given a size, every board has it.
pub(crate) fn build(seed: Seed, count: usize, size: Option<Size>) -> Result<Vec<SuiteCase>> {
    let pool = size.map_or_else(|| candidates::of_all_sizes(seed), |size| candidates::of_size(size, seed))?;
    let mut picks = select::select(&pool, count);
    picks.sort_by_key(|(_, pick)| (pick.board.size().area(), pick.profile.depth, pick.board.to_string()));

    let boards: Vec<(u64, Board)> = (0..).zip(picks.iter().map(|(_, pick)| pick.board.clone())).collect();
    for limit in [Limit::default(), Limit::NONE] {
        if let Some(found) = CheckReport::of_batch(&TwoCoins::new(limit), SOLVERS, &boards).disagreement {
            return Err(error!(
                Inconclusive,
                "the solvers disagree at limit {limit}, so no suite is written:\n{}", found.original
            ));
        }
    }

    let case = |(number, (label, pick)): (usize, (String, &candidates::Candidate))| SuiteCase {
        name: numbered(number, count, &label),
        family: pick.family,
        board: pick.board.clone(),
        answer: pick.profile.depth.within(Limit::default()),
        exposed: pick.exposed.clone(),
    };
    Ok((1..).zip(picks).map(case).collect())
}

pub(crate) fn score(suite: &[SuiteCase]) -> Score {
    suite.iter().map(|case| &case.exposed).collect()
}

/// What each of some uniform boards exposes, to set beside a suite.
pub(crate) fn exposed_by_uniform(seed: Seed, count: u64, size: Size) -> Result<Vec<FaultSet>> {
    let boards = Recipe::new(Family::Uniform).size(size).generator(seed)?;
    Ok((0..count).into_par_iter().map(|index| Fault::exposed_by(&boards.board(index))).collect())
}
