//! Windows.

mod commands;
mod files;
mod job;
mod machine;
pub(crate) mod meter;
mod process;

pub(crate) use commands::*;
pub(crate) use files::*;
pub(crate) use job::own_cpu_time;
pub(crate) use machine::*;
pub(crate) use process::Process;
