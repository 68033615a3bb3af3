//! Bingo with both cards seen, which is a game of perfect information.
//!
//! A position is a deal and the set of called numbers, so a deal has at most 2²⁵ of them.
//!
//! ```
//! use solverlab::bingo::Rules;
//! use solverlab::bingo::open::{OpenBingo, Position, SOLVERS};
//! use solverlab::harness::{Seed, cross_check};
//!
//! let deal = |index| Position::dealt(&mut Seed(1).rng(index));
//! let report = cross_check(&OpenBingo::new(Rules::default()), &SOLVERS[1..], 2, deal);
//! assert!(report.disagreement.is_none());
//! ```

mod backward;
mod minimax;
mod position;
mod problem;
pub(crate) mod review;
pub(crate) mod search;
mod solvers;
mod table;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
pub(crate) mod timing;

pub use position::Position;
pub use problem::{Analysis, OpenBingo};
pub(crate) use solvers::DEFAULT_SOLVER;
pub use solvers::SOLVERS;
pub(crate) use table::Table;
