//! The search for an input that breaks a solver or slows it down, and then for the smallest one.
//!
//! A [`Search`] proposes inputs and observes what came of them: `in_order` takes a generator's, `explore` shares time
//! among a shape's sizes, and `climb` learns from times. An objective runs the proposals: `stress` seeks a failure,
//! `slowest` the longest run, and `hunt` a case for each of many faulty programs.

pub(crate) mod climb;
pub(crate) mod explore;
pub(crate) mod given;
pub(crate) mod hunt;
pub(crate) mod in_order;
pub(crate) mod inspector;
pub(crate) mod minimize;
mod proposal;
pub(crate) mod reduce;
mod retest;
pub(crate) mod shaped;
pub(crate) mod slowest;
pub(crate) mod stress;
#[cfg(test)]
mod tests;
mod time_outs;
pub(crate) mod trace;
mod trial;
pub(crate) mod ways;

pub(crate) use proposal::{Allowance, Search};
pub(crate) use trial::{Origin, Trial};
