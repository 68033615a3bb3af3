//! Suites for any problem, chosen and rated against mutants: copies of the reference with one small change each.

pub(crate) mod choose;
pub(crate) mod cover;
pub(crate) mod deadline;
mod edits;
pub(crate) mod faults;
mod guarded;
pub(crate) mod making;
pub(crate) mod matrix;
pub(crate) mod pool;
mod seek;
#[cfg(test)]
mod tests;
mod unused;

/// How many cases should expose each fault.
pub(crate) const WITNESSES: u64 = 2;
