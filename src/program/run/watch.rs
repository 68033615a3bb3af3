//! Holds a running program to its time and memory.
//!
//! Memory is sampled rather than capped: a cap on address space stops a JVM or a sanitizer from
//! starting, and turns MLE into a crash.

use std::time::{Duration, Instant};

use super::quota::Quota;
use crate::base::error::Result;
use crate::base::interrupt;
use crate::program::sys::{Exit, Process};

/// How often a program that has not ended is checked against its limits.
pub(crate) const TICK: Duration = Duration::from_millis(20);

/// A longer gap between two looks means that we were kept from looking, as by Ctrl-Z or a busy machine.
/// It counts as no more than this.
const LONGEST_GAP: Duration = TICK.saturating_mul(5);

/// A gap so long that the program may have been stopped too.
const SUSPENSION: Duration = Duration::from_secs(1);

/// A program that has written this much since the last look may be waiting for us to read.
const BUSY_OUTPUT: usize = 16 << 10;

/// When a program is stopped.
pub(crate) struct Allowance {
    pub(crate) cpu: Duration,
    /// CPU time and idle time together. Waiting for a core is neither.
    pub(crate) backstop: Duration,
    pub(crate) memory_kb: u64,
    /// For a confined program.
    pub(in crate::program) quota: Option<Quota>,
}

pub(crate) struct Watch {
    allowance: Allowance,
    /// Whether the group's leader is only the meter.
    is_metered: bool,
    last_look: Instant,
    watched: Duration,
    /// What the process had used before this watch; unknown until the first look.
    cpu_before: Option<Duration>,
    last_total_kb: u64,
    last_output: usize,
    pub(super) cpu: Duration,
    /// Time in which it could not have used a core.
    pub(super) idle: Duration,
    pub(super) peak_kb: u64,
    pub(super) was_suspended: bool,
    /// As of the last look.
    pub(super) is_runnable: bool,
}

impl Watch {
    /// For a process that has just been started.
    pub(crate) fn of_run(allowance: Allowance, is_metered: bool) -> Self {
        Self { is_metered, cpu_before: Some(Duration::ZERO), ..Self::of_reply(allowance) }
    }

    /// For a running process that has just been asked something.
    pub(super) fn of_reply(allowance: Allowance) -> Self {
        Self {
            allowance,
            is_metered: false,
            last_look: Instant::now(),
            watched: Duration::ZERO,
            cpu_before: None,
            last_total_kb: 0,
            last_output: 0,
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
            peak_kb: 0,
            was_suspended: false,
            is_runnable: true,
        }
    }

    /// The limit that the program has passed, if any. If it `is_kept_waiting` by another program, it is
    /// not idle.
    pub(crate) fn check(&mut self, process: &Process, is_kept_waiting: bool) -> Result<Option<Exit>> {
        interrupt::check()?;
        let gap = self.last_look.elapsed();
        self.note_gap(gap);
        if process.has_ended || gap < TICK {
            return Ok(None);
        }
        self.last_look += gap;
        if self.allowance.quota.as_ref().is_some_and(|quota| quota.is_swamped(process)) {
            return Ok(Some(Exit::TooManyTasks));
        }
        let (usage, gap) = (process.usage(self.is_metered), gap.min(LONGEST_GAP));
        self.watched += gap;
        self.is_runnable = usage.is_runnable;

        // Processes are read one by one, so a fork or an exit can inflate one total, but hardly two in a row.
        let total_kb = usage.total_kb.min(std::mem::replace(&mut self.last_total_kb, usage.total_kb));
        self.peak_kb = self.peak_kb.max(usage.largest_kb).max(total_kb);
        self.cpu = self.cpu.max(usage.cpu.saturating_sub(*self.cpu_before.get_or_insert(usage.cpu)));
        let output = process.output.stdout_total + process.output.stderr_total;
        let waits_for_us = output - std::mem::replace(&mut self.last_output, output) >= BUSY_OUTPUT;
        if !usage.is_runnable && !waits_for_us && !is_kept_waiting {
            self.idle += gap;
        }
        let over_quota = self.allowance.quota.as_ref().and_then(|quota| quota.check(process, &usage));
        Ok(over_quota.or_else(|| self.passed_limit()))
    }

    /// Takes account of a time in which nobody looked at the program.
    pub(super) fn note_gap(&mut self, gap: Duration) {
        self.was_suspended |= gap > SUSPENSION;
    }

    fn passed_limit(&self) -> Option<Exit> {
        let Allowance { cpu, backstop, memory_kb, .. } = self.allowance;
        // Children that nobody waits for take their time with them, so a chain of those would never end.
        let is_endless = self.watched > 30 * (backstop + Duration::from_secs(1));
        if self.peak_kb > memory_kb {
            Some(Exit::OutOfMemory)
        } else if self.cpu > cpu || self.cpu + self.idle > backstop || is_endless {
            Some(Exit::OutOfTime)
        } else {
            None
        }
    }
}
