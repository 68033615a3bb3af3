//! Linux, macOS and their like.

mod commands;
mod files;
mod groups;
mod limits;
#[cfg(all(target_os = "linux", not(feature = "portable")))]
mod linux;
mod machine;
pub(crate) mod meter;
#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
mod posix;
mod process;
mod signals;
mod usage;

pub(crate) use commands::*;
pub(crate) use files::*;
pub(crate) use groups::end_all_programs;
pub(crate) use limits::obtainable_stack_kb;
#[cfg(all(target_os = "linux", not(feature = "portable")))]
pub(crate) use linux::*;
pub(crate) use machine::*;
#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
use posix::*;
pub(crate) use process::Process;
pub(crate) use signals::{describe_signal, keeping_hangup_ignored};

/// Whether there are `/proc`, `pidfd` and `memfd`.
const IS_LINUX: bool = cfg!(all(target_os = "linux", not(feature = "portable")));
