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

/// What a program runs on, where that takes memory of its own or must be told the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Runtime {
    Plain,
    Sanitizers,
    Jvm,
    Node,
}

impl Runtime {
    /// The arguments that come before the program's. They limit the heap instead of the process.
    pub(super) fn options(self, limits: Limits) -> Vec<String> {
        match self {
            Self::Plain | Self::Sanitizers => Vec::new(),
            // One array must fit in the old generation, so that alone is as large as the limit.
            Self::Jvm => vec![
                format!("-Xmx{}k", limits.memory_kb + jvm_young_kb(limits)),
                format!("-XX:MaxNewSize={}k", jvm_young_kb(limits)),
                format!("-Xss{}k", jvm_stack_kb(limits)),
            ],
            Self::Node => vec![
                format!("--max-old-space-size={}", limits.memory_kb >> 10),
                format!("--stack-size={}", limits.stack_kb() / 2),
            ],
        }
    }

    /// Memory that it takes, and that does not count against the limit.
    pub(super) fn overhead_kb(self, limits: Limits) -> u64 {
        match self {
            Self::Plain => 0,
            Self::Sanitizers => (512 << 10) + 2 * limits.memory_kb,
            Self::Jvm => (256 << 10) + jvm_young_kb(limits) + 2 * jvm_stack_kb(limits),
            Self::Node => 128 << 10,
        }
    }
}

fn jvm_young_kb(limits: Limits) -> u64 {
    (limits.memory_kb / 4).max(4 << 10)
}

/// The JVM makes its own stacks, so the system's limit does not bind it.
fn jvm_stack_kb(limits: Limits) -> u64 {
    limits.memory_kb.clamp(64 << 10, 256 << 10)
}
