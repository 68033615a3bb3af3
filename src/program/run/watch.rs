//! Holds a running program to its time and memory.
//!
//! Memory is sampled rather than capped: a cap on address space stops a JVM or a sanitizer from
//! starting, and turns MLE into a crash.

use std::num::NonZero;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::interrupt;
use crate::program::sys::{Exit, Process, Times};
use crate::program::{Limits, Program};

/// How often a program that has not ended is checked against its limits.
pub(super) const TICK: Duration = Duration::from_millis(20);

/// A longer gap between two looks means that we were suspended, as by Ctrl-Z. It counts as no more than this.
const LONGEST_GAP: Duration = TICK.saturating_mul(5);

static CORES: LazyLock<u32> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get) as u32);

pub(super) struct Watch {
    most_memory_kb: u64,
    allowed: Duration,
    start: Instant,
    watched: Duration,
    last_look: Instant,
    last_sample: Instant,
    is_metered: bool,
    peak_kb: u64,
    times: Times,
    /// What the process had used before this watch; unknown until the first sample.
    times_before: Option<Times>,
}

impl Watch {
    /// For a process that was started at `start`.
    pub(super) fn of_run(program: &Program, limits: Limits, start: Instant, is_metered: bool) -> Self {
        Self {
            is_metered,
            times_before: Some(Times::default()),
            ..Self::of_reply(program, limits, start, Duration::ZERO)
        }
    }

    /// For a running process that was asked something at `start`.
    pub(super) fn of_reply(program: &Program, limits: Limits, start: Instant, grace: Duration) -> Self {
        Self {
            most_memory_kb: program.most_memory_kb(limits),
            allowed: limits.time + grace,
            start,
            watched: Duration::ZERO,
            last_look: start,
            last_sample: start,
            is_metered: false,
            peak_kb: 0,
            times: Times::default(),
            times_before: None,
        }
    }

    pub(super) fn peak_kb(&self) -> u64 {
        self.peak_kb
    }

    /// Wall-clock time up to the last look.
    pub(super) fn watched(&self) -> Duration {
        self.watched
    }

    /// Whether so much time went unwatched that the run's time means nothing.
    pub(super) fn was_suspended(&self) -> bool {
        self.last_look - self.start > self.watched + 2 * LONGEST_GAP
    }

    /// How much of `wall_time` counts against the program. Waiting for a core does not, but a program
    /// that starves itself with its own threads is still charged what its work would take on all cores.
    pub(super) fn charged(&self, wall_time: Duration) -> Duration {
        wall_time.saturating_sub(self.times.queued).max(self.times.running / *CORES)
    }

    /// The limit that the program has passed, if any.
    pub(super) fn check(&mut self, process: &Process) -> Result<Option<Exit>> {
        interrupt::check()?;
        let now = Instant::now();
        self.watched += (now - std::mem::replace(&mut self.last_look, now)).min(LONGEST_GAP);
        if process.has_ended || now - self.last_sample < TICK {
            return Ok(None);
        }
        self.last_sample = now;
        let usage = process.usage(self.is_metered);
        let before = *self.times_before.get_or_insert(usage.times);
        self.peak_kb = self.peak_kb.max(usage.memory_kb);
        self.times.queued = self.times.queued.max(usage.times.queued.saturating_sub(before.queued));
        self.times.running = self.times.running.max(usage.times.running.saturating_sub(before.running));
        Ok(if self.peak_kb > self.most_memory_kb {
            Some(Exit::OutOfMemory)
        } else {
            (self.charged(self.watched) > self.allowed).then_some(Exit::OutOfTime)
        })
    }
}
