//! A program from its start to its [`Run`].

use std::io;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::record::{Flaw, Precision, Run, RunSpec};
use super::scratch::Scratch;
use super::watch::{Allowance, Watch};
use crate::error::{Context, Result, bad_request};
use crate::io::text::shown;
use crate::program::Program;
use crate::program::sys::{Exit, Process, meter};

/// Stderr is only counted, not kept, so it is allowed far more than stdout.
const MAX_STDERR: usize = 256 << 20;

pub(super) struct Execution<'a> {
    program: &'a Program,
    spec: RunSpec<'a>,
    scratch: &'a Scratch,
    started: Instant,
    pub(super) process: Process,
    pub(super) watch: Watch,
    /// The limit at which we stopped it.
    stopped: Option<Exit>,
}

impl<'a> Execution<'a> {
    pub(super) fn start(
        program: &'a Program,
        spec: RunSpec<'a>,
        scratch: &'a Scratch,
        stdin: impl Into<Stdio>,
    ) -> Result<Self> {
        let RunSpec { limits, precision, .. } = spec;
        scratch.furnish(program, spec.files)?;
        let start = || {
            let command = match precision {
                Precision::Quick => Command::new(&program.executable),
                Precision::Exact => meter::command(&program.executable, &scratch.report())?,
            };
            let mut command = scratch.prepare(command, program, limits);
            command.args(spec.arguments).stdin(stdin);
            Process::start(command, limits.stack_kb())
        };
        let started = Instant::now();
        let process = start().map_err(|error| program.cannot_start(error))?;
        let allowance = Allowance {
            cpu: limits.cutoff(),
            backstop: limits.backstop(),
            memory_kb: program.most_memory_kb(limits),
        };
        let mut watch = Watch::of_run(allowance, precision == Precision::Exact);
        // The program has been running since before the watch began.
        watch.note_gap(started.elapsed());
        Ok(Self { program, spec, scratch, started, process, watch, stopped: None })
    }

    pub(super) fn is_over(&self) -> bool {
        self.stopped.is_some() || self.process.has_ended
    }

    /// Takes in its output, waiting up to `timeout` for some, and checks its limits.
    pub(super) fn advance(&mut self, timeout: Duration, is_kept_waiting: bool) -> Result<()> {
        self.process.pump(timeout).cannot("read from", &self.program.name)?;
        let says_too_much = self.process.output.stdout.len() > self.spec.limits.output_bytes
            || self.process.output.stderr_total > MAX_STDERR;
        self.stopped = if says_too_much {
            Some(Exit::TooMuchOutput)
        } else {
            self.watch.check(&self.process, is_kept_waiting)?
        };
        Ok(())
    }

    /// Ends it, if it has not ended.
    pub(super) fn finish(mut self) -> Result<Run> {
        let program = self.program;
        let RunSpec { limits, precision, .. } = self.spec;
        let wall = self.started.elapsed();
        let mut ended = self.process.finish().cannot("wait for", &program.name)?;
        if precision == Precision::Exact {
            match meter::take_reading(&self.scratch.report(), ended)
                .map_err(|error| program.cannot_start(error))?
            {
                Some(reading) => ended = reading,
                None if ended.exit() == Exit::Code(0) => {
                    return Err(bad_request!(
                        "cannot measure programs in {}; is the disk full?",
                        shown(self.scratch.path())
                    ));
                }
                None => ended.peak_kb = 0,
            }
        }
        if ended.exit() != Exit::Code(0) && program.build.as_ref().is_some_and(|product| !product.exists()) {
            return Err(program.cannot_start(io::Error::other("its build has been removed from the cache")));
        }
        // Without the meter, the kernel's figure may be that of the process that called this library.
        if self.stopped.is_some() && self.watch.peak_kb > 0 || !meter::is_available() {
            ended.peak_kb = 0;
        }

        let most_memory_kb = program.most_memory_kb(limits);
        let (time, memory_kb) = (ended.cpu.max(self.watch.cpu), ended.peak_kb.max(self.watch.peak_kb));
        let exit = match self.stopped {
            Some(limit) => limit,
            None if memory_kb > most_memory_kb => Exit::OutOfMemory,
            None if time > limits.time => Exit::OutOfTime,
            None => ended.exit(),
        };
        let flaw = if precision == Precision::Quick && ended.peak_kb > most_memory_kb {
            Some(Flaw::InheritedMemory)
        } else {
            self.watch.was_suspended.then_some(Flaw::Suspended)
        };
        let (stdout, stderr) = (
            std::mem::take(&mut self.process.output.stdout),
            std::mem::take(&mut self.process.output.stderr),
        );
        // Without `/proc`, waiting for a core looks like being idle.
        let idle = if time > limits.time { Duration::ZERO } else { self.watch.idle };
        Ok(Run { exit, stdout, stderr, time, wall, idle, memory_kb, dialogue: None, was_warm: false, flaw })
    }
}
