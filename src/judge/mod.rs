//! Checks programs against a task: verdicts over a suite, and the search for a counterexample.

mod case;
mod checker;
mod helper;
pub(crate) mod reduce;
pub(crate) mod scorecard;
pub(crate) mod stress;
pub(crate) mod suite;
mod task;
mod verdict;

pub(crate) use case::Case;
pub(crate) use checker::tokens;
pub(crate) use helper::{Helper, SeededGenerator};
pub(crate) use task::{Coverage, Format, Inputs, Reference, Simplifier, Task};
pub(crate) use verdict::{Judgement, Verdict};
