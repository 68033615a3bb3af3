//! The search for an input that breaks a solver, and then for the smallest one.

pub(crate) mod given;
pub(crate) mod minimize;
pub(crate) mod reduce;
mod retest;
pub(crate) mod shaped;
pub(crate) mod stress;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use trial::{Origin, Trial};
