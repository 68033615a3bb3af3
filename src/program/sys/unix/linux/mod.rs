//! Starts and confines processes with what only Linux has.

mod confine;
mod lifeline;
mod paths;
mod seccomp;
mod spawn;
mod starter;

pub(crate) use confine::Ruleset;
pub(super) use confine::{entry_from_argument, ruleset_argument};
pub(crate) use paths::{SHARED_MEMORY, SYSTEM_FOLDERS, can_guard_local_sockets, sandbox_support};
pub(super) use spawn::{Spawned, spawn};
