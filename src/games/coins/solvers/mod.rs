//! The built-in solvers. To add one, write its file and list it in [`SOLVERS`].

mod bfs;
mod bidirectional;
mod bitset;
mod flood;
mod idastar;
mod trail;

use super::{Answer, Board, Limit, TwoCoins};
use crate::base::solver::Solver;

/// Every built-in solver, the baseline first.
pub const SOLVERS: &[&dyn Solver<TwoCoins>] =
    &[&bfs::Bfs, &bidirectional::Bidirectional, &bitset::Bitset, &idastar::IdaStar];

/// The fastest of [`SOLVERS`].
pub const DEFAULT_SOLVER: &dyn Solver<TwoCoins> = &idastar::IdaStar;

impl Board {
    /// The answer with no limit.
    pub(crate) fn depth(&self) -> Answer {
        DEFAULT_SOLVER.solve(&TwoCoins::new(Limit::NONE), self).answer()
    }
}
