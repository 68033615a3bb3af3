//! What a confined program may do, in terms that no one system owns.

use std::path::PathBuf;

/// The most processes and threads that a confined program may have at once. A JVM has a few dozen, and a pool has one
/// or two for each core.
pub(crate) const MAX_TASKS: usize = 1024;

/// A folder stands for all that is below it. Whatever is not listed is denied.
#[derive(Debug)]
#[allow(dead_code, reason = "a system that cannot confine reads none of it")]
pub(crate) struct Rights {
    /// It may read and execute these.
    pub(crate) readable: Vec<PathBuf>,
    pub(crate) writable: Vec<PathBuf>,
    /// It may see the names in these, as Python must to import from a folder.
    pub(crate) listable: Vec<PathBuf>,
    /// A pool of processes needs these two. The first opens every file in that folder, whoever made it.
    pub(crate) has_shared_memory: bool,
    pub(crate) has_local_sockets: bool,
}

/// How far this system can confine a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "a system that cannot confine has one answer")]
pub(crate) enum Support {
    None,
    AllButSignals,
    Full,
}
