//! Starts each program with its own stack limit.
//!
//! Setting a limit in the child would rule out `posix_spawn`, which is much the fastest way to start one.
//! So the child inherits ours, which a lock holds at the wanted value while it starts.

use std::io;
use std::process::{Child, Command};
use std::sync::{PoisonError, RwLock};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// The limit, in KB, that was last asked for.
static CURRENT: RwLock<Option<u64>> = RwLock::new(None);

/// Starts `command` with a stack of `stack_kb`, or as much as is allowed, and with no core dump.
pub(super) fn spawn(command: &mut Command, stack_kb: u64) -> io::Result<Child> {
    let current = CURRENT.read().unwrap_or_else(PoisonError::into_inner);
    if *current == Some(stack_kb) {
        return command.spawn();
    }
    drop(current);
    let mut current = CURRENT.write().unwrap_or_else(PoisonError::into_inner);
    set_soft_limit(Resource::Stack, stack_kb << 10);
    set_soft_limit(Resource::Core, 0);
    *current = Some(stack_kb);
    command.spawn()
}

/// As much of a stack of `wanted_kb` as a program can be given.
pub(crate) fn obtainable_stack_kb(wanted_kb: u64) -> u64 {
    getrlimit(Resource::Stack).maximum.map_or(wanted_kb, |bytes| wanted_kb.min(bytes >> 10))
}

fn set_soft_limit(resource: Resource, wanted: u64) {
    let maximum = getrlimit(resource).maximum;
    // If even that is refused, the program runs with the limit that we were given.
    let _ = setrlimit(resource, Rlimit { current: Some(wanted.min(maximum.unwrap_or(wanted))), maximum });
}
