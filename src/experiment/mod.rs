//! Runs that can be sharded, merged and resumed. Each of those is written once, against [`Experiment`].

pub(crate) mod census;
pub(crate) mod check;
mod checkpoint;
mod columns;
pub(crate) mod deals;
pub(crate) mod duel;
pub(crate) mod main_job;
pub(crate) mod merge;
mod results;
mod resume;
pub(crate) mod scores;
pub(crate) mod settings;
pub(crate) mod shard;
pub(crate) mod sim;
mod stored;
mod traits;

pub(crate) use checkpoint::{Checkpoint, is_partial_table};
pub(crate) use results::{Results, Series};
pub(crate) use traits::{Experiment, Sink, Tally};
