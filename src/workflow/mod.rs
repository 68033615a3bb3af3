//! The verbs. Each takes a task and options, sends events, and returns a report of plain data. None prints.

#[cfg(feature = "cli")]
pub(crate) mod bench;
pub(crate) mod counterexample;
#[cfg(feature = "formats")]
pub(crate) mod json;
pub(crate) mod judge;
pub(crate) mod next_steps;
pub(crate) mod out_folder;
pub(crate) mod shape;
mod shortfall;
pub(crate) mod shrink;
pub(crate) mod stress;
#[cfg(feature = "formats")]
pub(crate) mod suite;
#[cfg(test)]
mod tests;
pub(crate) mod worst;
