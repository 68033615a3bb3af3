//! Linux, macOS and their like.

mod commands;
mod files;
mod groups;
mod machine;
pub(crate) mod meter;
mod process;
mod signals;
mod stack;
mod usage;

pub(crate) use commands::*;
pub(crate) use files::*;
pub(crate) use groups::end_all_programs;
pub(crate) use machine::*;
pub(crate) use process::Process;
pub(crate) use signals::{describe_signal, keeping_hangup_ignored};
pub(crate) use stack::obtainable_stack_kb;

/// Whether there are `/proc`, `pidfd` and `memfd`.
const IS_LINUX: bool = cfg!(all(target_os = "linux", not(feature = "portable")));
