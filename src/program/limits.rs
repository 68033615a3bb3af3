//! What a run may use, and how each runtime is held to it.

use std::time::Duration;

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    pub(crate) memory_kb: u64,
    pub(crate) output_bytes: usize,
}

impl Limits {
    pub(crate) fn new(time: Duration, memory_kb: u64) -> Self {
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

    /// As large as the memory limit, as on judges, within what every runtime accepts.
    pub(super) fn stack_kb(self) -> u64 {
        self.memory_kb.clamp(64 << 10, 1 << 20)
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
            Self::Jvm => vec![format!("-Xmx{}k", limits.memory_kb), format!("-Xss{}k", jvm_stack_kb(limits))],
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
            Self::Jvm => (256 << 10) + 2 * jvm_stack_kb(limits),
            Self::Node => 128 << 10,
        }
    }
}

fn jvm_stack_kb(limits: Limits) -> u64 {
    limits.stack_kb().min(256 << 10)
}
