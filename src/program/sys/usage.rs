//! What a running program is using, with all that it has started.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    /// Of its largest process.
    pub(crate) largest_kb: u64,
    /// Of all its processes, with a page that they share counted once.
    pub(crate) total_kb: u64,
    /// Summed over the threads and children, ended ones too.
    pub(crate) cpu: Duration,
    /// Its processes and threads, where they can be counted.
    pub(crate) tasks: usize,
    /// Whether some thread is on a core, or waiting for one.
    pub(crate) is_runnable: bool,
}
