//! The limits that the kernel keeps for each process.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// As much of a stack of `wanted_kb` as a program can be given.
pub(crate) fn obtainable_stack_kb(wanted_kb: u64) -> u64 {
    getrlimit(Resource::Stack).maximum.map_or(wanted_kb, |bytes| wanted_kb.min(bytes >> 10))
}

/// Gives this process a stack of `stack_kb`, or as much as is allowed, and no core dump.
pub(super) fn set_stack(stack_kb: u64) {
    set_soft_limit(Resource::Stack, stack_kb << 10);
    set_soft_limit(Resource::Core, 0);
}

fn set_soft_limit(resource: Resource, wanted: u64) {
    let maximum = getrlimit(resource).maximum;
    // If even that is refused, the program runs with the limit that we were given.
    let _ = setrlimit(resource, Rlimit { current: Some(wanted.min(maximum.unwrap_or(wanted))), maximum });
}
