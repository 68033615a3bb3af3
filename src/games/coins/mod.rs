//! Two Coins (Baekjoon 16197): boards, rules, solvers and generators.
//!
//! ```
//! use solverlab::coins::{Board, DEFAULT_SOLVER, TwoCoins};
//!
//! let board: Board = "2 5\n#o#o#\n#...#\n".parse()?;
//! let solution = DEFAULT_SOLVER.solve(&TwoCoins::default(), &board);
//! assert_eq!(solution.answer().presses(), Some(4));
//! # Ok::<(), solverlab::Error>(())
//! ```

mod board;
pub(crate) mod built_in_suite;
#[cfg(feature = "cli")]
pub(crate) mod case_files;
mod coverage;
mod depths;
#[cfg(feature = "cli")]
pub(crate) mod experiments;
#[cfg(feature = "cli")]
pub(crate) mod faults;
#[cfg(feature = "cli")]
pub(crate) mod files;
pub(crate) mod generators;
mod geometry;
pub(crate) mod hardest;
mod problem;
pub(crate) mod reader;
mod rules;
#[cfg(feature = "cli")]
pub(crate) mod screens;
mod simpler;
mod solvers;
#[cfg(feature = "cli")]
pub(crate) mod source;
pub(crate) mod spec;
#[cfg(feature = "cli")]
pub(crate) mod suite;
#[cfg(feature = "cli")]
pub(crate) mod timing;
pub(crate) mod validate;

pub use board::Board;
pub use generators::{Family, Generator, Recipe};
pub use geometry::{Cell, Press, Size};
pub use problem::{Answer, Limit, Solution, TwoCoins};
pub use reader::BoardReader;
pub use rules::Step;
pub use solvers::{DEFAULT_SOLVER, SOLVERS};
