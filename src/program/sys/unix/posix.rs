//! Starts a process where there is only POSIX to rely on.
//!
//! Setting its stack limit in the child would rule out `posix_spawn`, which is much the fastest way to start one.
//! So the child inherits ours, which a lock holds at the wanted value while it starts.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use rustix::process::Pid;

use super::Handle;
use super::limits::set_stack;
use crate::program::sys::{Launch, Ruleset};

/// The limit, in KB, that was last asked for.
static CURRENT: RwLock<Option<u64>> = RwLock::new(None);

/// A process that leads a group of its own.
pub(super) struct Spawned {
    pub(super) pid: Pid,
    pub(super) confining_time: Duration,
}

pub(super) fn spawn(launch: Launch<'_>, [stdout, stderr]: [Handle; 2]) -> io::Result<Spawned> {
    let Launch { mut command, stdin, stack_kb, .. } = launch;
    command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
    let child = with_stack(&mut command, stack_kb)?;
    Ok(Spawned { pid: Pid::from_child(&child), confining_time: Duration::ZERO })
}

fn with_stack(command: &mut Command, stack_kb: u64) -> io::Result<Child> {
    let current = CURRENT.read().unwrap_or_else(PoisonError::into_inner);
    if *current == Some(stack_kb) {
        return command.spawn();
    }
    drop(current);
    let mut current = CURRENT.write().unwrap_or_else(PoisonError::into_inner);
    set_stack(stack_kb);
    *current = Some(stack_kb);
    command.spawn()
}

/// There is no ruleset to pass to the meter.
pub(super) fn ruleset_argument(ruleset: &Ruleset) -> String {
    match *ruleset {}
}

pub(super) fn entry_from_argument(_argument: &str) -> Option<fn() -> io::Result<()>> {
    None
}
