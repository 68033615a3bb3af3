//! Cross-checking and shrinking for any problem. Nothing here knows a game.
//!
//! Describe a problem with [`Problem`], implement [`Solver`] for each way of solving it, and call
//! [`cross_check`]. A run has as many workers as rayon's current thread pool, and solvers may use rayon too.

pub use crate::base::cross_check::{CheckReport, Disagreement, Reply, SolverTally, cross_check};
pub use crate::base::seed::{Rng, Seed};
pub use crate::base::solver::{Problem, Solver};
