//! Checks programs against a task: verdicts over a suite, and the search for a counterexample.

pub(crate) mod scorecard;
pub(crate) mod stress;
pub(crate) mod suite;
pub(crate) mod verdict;
