//! Runs of games and deals that can be sharded, merged and resumed.

pub(crate) mod deals;
pub(crate) mod duel;
pub(crate) mod settings;
pub(crate) mod sim;
