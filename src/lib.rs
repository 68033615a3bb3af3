//! A benchmark and test harness for solvers: check one, break it, measure it and write tests for it.
//!
//! ```
//! # fn fast(input: &str) -> String { input.len().to_string() }
//! # use fast as brute;
//! // Both are `Fn(&str) -> String`. A failure panics with the shrunk input and both outputs.
//! solverlab::Stress::new(fast).reference(brute).shape("n: 1..50\na[n]: 1..100").assert_passes();
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Break a function or a program, and shrink the input | [`Stress`], with a [`Shape`] |
//! | Check it on stored cases | [`Judge`] |
//! | Time functions against each other, with honest intervals | [`bench::Bench`] |
//! | Write or rate tests | `Suite` |
//! | Compare solvers whose cases are not text | [`harness::cross_check`] |
//! | Play with the two built-in games | `coins` and `bingo` |
//! | Add solvers and strategies to the `solverlab` command | `cli::App` |
//!
//! # Features
//!
//! All are on by default. With none, the crate has `Stress`, `Judge`, `Shape`, `bench` and `harness`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` | The command line and its pages, and both features below |
//! | `games` | `coins` and `bingo` |
//! | `formats` | Statements, zips and problem packages; `Suite`; `Serialize` for the reports |

// Much of the shared code has only the command for a caller. The default build is the one that finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod base;
pub mod bench;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(feature = "games")]
mod games;
mod mutation;
mod problem;
mod program;
#[cfg(feature = "cli")]
mod runs;
mod search;
mod shape;
#[cfg(feature = "formats")]
mod statement;
mod workflow;

pub use api::{Judge, Stress, harness};
pub use base::error::{Error, ErrorKind};
pub use base::outcome::Outcome;
#[cfg(feature = "games")]
pub use games::{bingo, coins};
pub use problem::{Failure, Verdict};
pub use program::Runnable;
pub use shape::Shape;
pub use workflow::judge::{JudgeReport, Scorecard};
pub use workflow::shrink::ShrinkReport;
pub use workflow::stress::StressReport;
#[cfg(feature = "formats")]
pub use {api::Suite, problem::writer::Layout, workflow::suite::SuiteReport};
