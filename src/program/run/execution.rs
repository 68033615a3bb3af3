//! A program from its start to its [`Run`].

use std::io::{self, PipeReader};
use std::process::Command;
use std::time::{Duration, Instant};

use super::quota::{Quota, bytes_in};
use super::record::{Flaw, Precision, Run, RunSpec};
use super::scratch::Scratch;
use super::streams::Streams;
use super::watch::{Allowance, Watch};
use crate::base::error::{Context, Result, error};
use crate::base::io::text::shown;
use crate::program::Program;
use crate::program::sys::{Confined, Exit, Handle, Launch, Process, meter};

/// Stderr is only counted, not kept, so it is allowed far more than stdout.
const MAX_STDERR: usize = 256 << 20;

pub(super) struct Execution<'a> {
    program: &'a Program,
    spec: RunSpec<'a>,
    scratch: &'a Scratch,
    streams: Streams,
    is_in_dialogue: bool,
    started: Instant,
    pub(super) process: Process,
    pub(super) watch: Watch,
    /// The limit at which we stopped it.
    stopped: Option<Exit>,
}

impl<'a> Execution<'a> {
    /// A program in a dialogue reads `pipe`, and writes to a pipe too.
    pub(super) fn start(
        program: &'a Program,
        spec: RunSpec<'a>,
        scratch: &'a Scratch,
        pipe: Option<PipeReader>,
    ) -> Result<Self> {
        let RunSpec { limits, precision, .. } = spec;
        scratch.furnish(program, spec.files)?;
        let streams = Streams::new(program, &spec, scratch).cannot("write the input for", &program.name)?;
        let is_in_dialogue = pipe.is_some();
        let quota = program.is_confined().then(|| {
            let given_bytes = program.needs_files(&spec).then(|| bytes_in(&scratch.work())).flatten();
            Quota::new(scratch.work(), given_bytes.unwrap_or(0) + limits.output_bytes as u64)
        });
        let start = || {
            let ruleset = scratch.ruleset(program);
            let (command, confined) = match precision {
                Precision::Quick => (Command::new(&program.executable), ruleset.map(Confined::Itself)),
                Precision::Exact => (
                    meter::command(&program.executable, &scratch.report(), ruleset)?,
                    ruleset.map(Confined::ItsChild),
                ),
            };
            let mut command = scratch.prepare(command, program, limits);
            command.args(&streams.arguments);
            let stdin: Handle = match pipe {
                Some(pipe) => pipe.into(),
                None => streams.stdin.try_clone()?.into(),
            };
            let stdout = (!is_in_dialogue).then(|| streams.stdout.try_clone()).transpose()?;
            Process::start(Launch { stdout, confined, ..Launch::new(command, stdin, limits.stack_kb()) })
        };
        let started = Instant::now();
        let process = start().map_err(|error| program.cannot_start(error))?;
        let allowance = Allowance {
            cpu: limits.cutoff(),
            backstop: limits.backstop(),
            memory_kb: program.max_memory_kb(limits),
            quota,
        };
        let mut watch = Watch::of_run(allowance, precision == Precision::Exact);
        // The program has been running since before the watch began.
        watch.note_gap(started.elapsed());
        Ok(Self { program, spec, scratch, streams, is_in_dialogue, started, process, watch, stopped: None })
    }

    pub(super) fn is_over(&self) -> bool {
        self.stopped.is_some() || self.process.has_ended
    }

    /// Takes in its output, waiting up to `timeout` for some, and checks its limits.
    pub(super) fn advance(&mut self, timeout: Duration, is_kept_waiting: bool) -> Result<()> {
        self.process.pump(timeout).cannot("read from", &self.program.name)?;
        self.stopped = if self.says_too_much() {
            Some(Exit::TooMuchOutput)
        } else {
            self.watch.check(&self.process, is_kept_waiting)?
        };
        Ok(())
    }

    fn says_too_much(&self) -> bool {
        let output = &self.process.output;
        let bytes =
            if self.is_in_dialogue { output.stdout.len() } else { self.streams.output_bytes() as usize };
        bytes > self.spec.limits.output_bytes || output.stderr_total > MAX_STDERR
    }

    /// Ends it, if it has not ended.
    pub(super) fn finish(mut self) -> Result<Run> {
        let program = self.program;
        let RunSpec { limits, precision, .. } = self.spec;
        let wall = self.started.elapsed().saturating_sub(self.process.confining_time());
        let mut ended = self.process.finish().cannot("wait for", &program.name)?;
        ended.cpu = ended.cpu.saturating_sub(self.process.confining_time());
        if precision == Precision::Exact {
            match meter::take_reading(&self.scratch.report(), ended)
                .map_err(|error| program.cannot_start(error))?
            {
                Some(reading) => ended = reading,
                None if ended.exit() == Exit::Code(0) => {
                    return Err(error!(
                        System,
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

        let max_memory_kb = program.max_memory_kb(limits);
        let (time, memory_kb) = (ended.cpu.max(self.watch.cpu), ended.peak_kb.max(self.watch.peak_kb));
        let exit = match self.stopped {
            Some(limit) => limit,
            None if memory_kb > max_memory_kb => Exit::OutOfMemory,
            None if time > limits.time => Exit::OutOfTime,
            None => program.protocol.plain_exit(ended.exit()),
        };
        let flaw = if precision == Precision::Quick && ended.peak_kb > max_memory_kb {
            Some(Flaw::InheritedMemory)
        } else {
            // A fork bomb can keep us from looking, and must not be run again for that.
            (self.watch.was_suspended && exit != Exit::TooManyTasks).then_some(Flaw::Suspended)
        };
        let stderr = std::mem::take(&mut self.process.output.stderr);
        let stdout = if self.is_in_dialogue {
            std::mem::take(&mut self.process.output.stdout)
        } else {
            self.streams.output(limits.output_bytes as u64).cannot("read from", &program.name)?
        };
        // Without `/proc`, waiting for a core looks like being idle.
        let idle = if time > limits.time { Duration::ZERO } else { self.watch.idle };
        Ok(Run { stdout, stderr, wall, idle, memory_kb, flaw, ..Run::new(exit, time) })
    }
}
