//! Runs that can be sharded, merged and resumed.

pub(crate) mod main_job;
