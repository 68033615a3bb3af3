//! What a new process does to confine itself, just before it becomes the program.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities, set_no_new_privs};

use super::paths;
use super::seccomp::Filter;
use crate::program::sys::{MAX_TASKS, Rights};

/// Above any limit on output, since stdout is a file too.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// The kernel counts all of a user's tasks, and so is only a backstop. It must leave room for the other runs.
const SPARE_TASKS: u64 = 8 * MAX_TASKS as u64;

/// The scheduler runs each new process before a thread of the same priority that has just woken. So a fork bomb would
/// hardly let us see it. This much puts us first, and costs nothing while a core is free.
const NICENESS: i32 = 5;

/// A program's rights, ready to be imposed on any number of processes.
pub(crate) struct Ruleset {
    _rules: OwnedFd,
    pub(super) entry: Entry,
}

/// All that [`enter`](Self::enter) needs, worked out beforehand.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) rules: RawFd,
    pub(super) has_local_sockets: bool,
    max_tasks: u64,
}

impl Ruleset {
    pub(crate) fn new(rights: &Rights) -> io::Result<Self> {
        let rules = paths::rules_for(rights)?;
        Ok(Self { entry: Entry::new(rules.as_raw_fd(), rights.has_local_sockets), _rules: rules })
    }
}

/// Tells the meter of a ruleset that it inherits.
pub(in crate::program::sys::unix) fn ruleset_argument(ruleset: &Ruleset) -> String {
    format!("{},{}", ruleset.entry.rules, ruleset.entry.has_local_sockets)
}

/// What the meter's child calls to confine itself.
pub(in crate::program::sys::unix) fn entry_from_argument(
    argument: &str,
) -> Option<impl Fn() -> io::Result<()> + Send + Sync + use<>> {
    let (rules, has_local_sockets) = argument.split_once(',')?;
    let entry = Entry::new(rules.parse().ok()?, has_local_sockets.parse().ok()?);
    let filter = Filter::new(entry.has_local_sockets);
    Some(move || entry.enter().and_then(|()| filter.install()))
}

impl Entry {
    fn new(rules: RawFd, has_local_sockets: bool) -> Self {
        let max_tasks = tasks_on_machine().map_or(u64::MAX, |tasks| tasks + SPARE_TASKS);
        Self { rules, has_local_sockets, max_tasks }
    }

    /// Takes on all but the filter. It makes only system calls, and so is sound between a fork and an exec. The process must have its own table of
    /// descriptors.
    #[expect(unsafe_code, reason = "the landlock crate consumes its ruleset, and may allocate")]
    pub(super) fn enter(&self) -> io::Result<()> {
        lower_limit(Resource::Fsize, MAX_FILE_BYTES)?;
        lower_limit(Resource::Nproc, self.max_tasks)?;
        rustix::process::nice(NICENESS)?;
        set_no_new_privs(true)?;
        drop_capabilities()?;
        // SAFETY: neither call takes a pointer, and the descriptor is this process's own copy.
        let has_failed = unsafe {
            libc::syscall(libc::SYS_landlock_restrict_self, self.rules, 0) < 0 || libc::close(self.rules) < 0
        };
        if has_failed { Err(io::Error::last_os_error()) } else { Ok(()) }
    }
}

fn lower_limit(resource: Resource, most: u64) -> io::Result<()> {
    let limit = Some(getrlimit(resource).current.map_or(most, |current| current.min(most)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}

/// Root could otherwise read our memory. It still passes over files' modes, as it must in a container whose files
/// belong to someone else.
fn drop_capabilities() -> io::Result<()> {
    let kept = capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
    let sets = CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
    Ok(set_capabilities(None, sets)?)
}

fn tasks_on_machine() -> Option<u64> {
    let load = std::fs::read_to_string("/proc/loadavg").ok()?;
    load.split_once('/')?.1.split(' ').next()?.parse().ok()
}
