//! Runs over boards that can be sharded, merged and resumed.

pub(crate) mod census;
pub(crate) mod check;
pub(crate) mod settings;
