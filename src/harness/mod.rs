//! Cross-checking and shrinking for any problem. Nothing here knows a game.
//!
//! Describe a problem with [`Problem`], implement [`Solver`] for each way of solving it, and call
//! [`cross_check`]. A run has as many workers as rayon's current thread pool, and solvers may use rayon too.

mod check;
pub(crate) mod guard;
pub(crate) mod parallel;
mod problem;
mod seed;
pub(crate) mod shard;
pub(crate) mod shrink;

pub use check::{CheckReport, Disagreement, Reply, SolverTally, cross_check};
pub use problem::{Problem, Solver};
pub use seed::{Dice, Seed};
