//! A benchmark and test harness for solvers.
//!
//! - [`harness`] cross-checks solvers of any problem, and shrinks the cases on which they differ.
//! - [`bench`](mod@bench) times solvers against each other, with honest intervals.
//! - [`coins`] is the Two Coins puzzle: boards, generators and four solvers.
//! - [`bingo`] is two-player bingo: strategies, simulation engines and exact analysis.
//! - [`cli`] is the `solverlab` command, into which solvers and strategies of your own can be plugged.

pub mod bench;
pub mod bingo;
pub mod cli;
pub mod coins;
mod error;
mod experiment;
pub mod harness;
mod interrupt;
mod io;
mod lock;
mod mutation;
mod named;
mod problem;
mod program;
mod report;
mod search;
mod shape;
mod stats;

pub use error::Error;
