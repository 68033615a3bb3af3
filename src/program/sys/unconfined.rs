//! Stands in for the sandbox on a system that has none.

use std::io;

use super::{Rights, Support};

pub(crate) const SHARED_MEMORY: &str = "";
pub(crate) const SYSTEM_FOLDERS: &[&str] = &[];

pub(crate) fn sandbox_support() -> Support {
    Support::None
}

pub(crate) fn can_guard_local_sockets() -> bool {
    false
}

/// There is never one.
pub(crate) enum Ruleset {}

impl Ruleset {
    pub(crate) fn new(_rights: &Rights) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
