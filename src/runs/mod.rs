//! Runs that can be sharded, merged and resumed. Each of those is written once, against [`Experiment`].

mod checkpoint;
pub(crate) mod columns;
mod experiment;
pub(crate) mod merge;
mod results;
mod resume;
pub(crate) mod shard;
pub(crate) mod stored;

pub(crate) use checkpoint::{Checkpoint, is_partial_table};
pub(crate) use experiment::{Experiment, Series, Sink, Tally};
pub(crate) use results::{Results, each_under_its_settings};
