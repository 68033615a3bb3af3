//! Checks programs against a task: verdicts over a suite, and the search for a counterexample.

mod case;
mod checker;
pub(crate) mod compare;
pub(crate) mod distinct;
mod helper;
mod interactor;
pub(crate) mod package;
pub(crate) mod scorecard;
mod solution;
pub(crate) mod suite;
mod task;
mod verdict;

pub(crate) use case::{Case, Setup, as_judges_hold};
pub(crate) use checker::{Checker, Convention};
pub(crate) use helper::{Helper, SeededGenerator};
pub(crate) use interactor::Interactor;
pub(crate) use solution::{Readiness, Solution, Submission};
pub(crate) use task::{Coverage, Format, Inputs, Reference, Simpler, Simplifier, Step, Task};
pub(crate) use verdict::{Judgement, Verdict};
