//! What a run may use, and how each runtime is held to it.

use std::time::Duration;

use super::sys;

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// CPU time, over all threads and children.
    pub(crate) time: Duration,
    pub(crate) memory_kb: u64,
    pub(crate) output_bytes: usize,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self::new(Duration::from_secs(2), 512 << 10);

    pub(crate) const fn new(time: Duration, memory_kb: u64) -> Self {
        Self { time, memory_kb, output_bytes: 16 << 20 }
    }

    /// For a generator, a reference or a checker beside a solution with these limits. It is trusted, and
    /// may be slow.
    pub(crate) fn for_helpers(self) -> Self {
        Self {
            time: (5 * self.time).max(Duration::from_secs(10)),
            memory_kb: self.memory_kb.max(2 << 20),
            output_bytes: 64 << 20,
        }
    }

    /// The CPU time at which a run is stopped. One that ends between the limit and this may only have
    /// been slowed by its neighbours.
    pub(crate) fn cutoff(self) -> Duration {
        self.time * 3 / 2
    }

    /// The CPU and idle time at which a run is stopped, since a program that blocks uses no CPU.
    pub(super) fn backstop(self) -> Duration {
        (2 * self.time).max(self.time + Duration::from_millis(200))
    }

    /// As large as the memory limit, as on judges, within what every runtime accepts and the system allows.
    pub(super) fn stack_kb(self) -> u64 {
        sys::obtainable_stack_kb(self.memory_kb.clamp(64 << 10, 1 << 20))
    }
}

/// What a program runs on, which may take memory of its own and need to be told the limits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Runtime {
    /// The arguments that come before the program's. They limit the heap instead of the process.
    pub(super) options: fn(Limits) -> Vec<String>,
    /// Memory that it takes, and that does not count against the limit.
    pub(super) overhead_kb: fn(Limits) -> u64,
}

impl Runtime {
    pub(super) const PLAIN: Self = Self { options: |_| Vec::new(), overhead_kb: |_| 0 };
}
