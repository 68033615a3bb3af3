//! The process groups that we have started, so that none outlives a sudden exit.

use std::sync::Mutex;

use rustix::process::{Pid, Signal, kill_process_group};

use crate::base::lock::lock;

static LIVE: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// A process group, listed until this is dropped.
pub(super) struct ProcessGroup(Pid);

impl ProcessGroup {
    pub(super) fn led_by(leader: Pid) -> Self {
        lock(&LIVE).push(leader);
        Self(leader)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        lock(&LIVE).retain(|&leader| leader != self.0);
    }
}

/// Kills every listed group.
pub(crate) fn end_all_programs() {
    for &leader in lock(&LIVE).iter() {
        // It may have just ended by itself.
        let _ = kill_process_group(leader, Signal::KILL);
    }
}
