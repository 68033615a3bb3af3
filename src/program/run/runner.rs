//! Runs a program once on one input, in a scratch folder and under its limits.

use std::ffi::OsString;
use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use super::scratch::Scratch;
use super::watch::{TICK, Watch};
use crate::error::{Context, Result, bad_request};
use crate::io::text::shown;
use crate::program::sys::{Exit, Process, meter};
use crate::program::{Limits, Program};

/// Stderr is only counted, not kept, so it is allowed far more.
const MAX_STDERR: usize = 256 << 20;

/// What runtimes say when an allocation fails.
const OUT_OF_MEMORY: [&str; 4] =
    ["std::bad_alloc", "MemoryError", "heap out of memory", "memory allocation of"];

/// One run of a program.
#[derive(Clone, Copy)]
pub(crate) struct RunSpec<'a> {
    pub(crate) program: &'a Program,
    /// These follow the program's own.
    pub(crate) arguments: &'a [OsString],
    pub(crate) input: &'a [u8],
    pub(crate) limits: Limits,
    pub(crate) precision: Precision,
}

impl<'a> RunSpec<'a> {
    /// A quick run with no further arguments.
    pub(crate) fn new(program: &'a Program, input: &'a [u8], limits: Limits) -> Self {
        Self { program, arguments: &[], input, limits, precision: Precision::Quick }
    }

    fn start(&self, scratch: &mut Scratch) -> io::Result<Process> {
        let command = match self.precision {
            Precision::Quick => Command::new(&self.program.executable),
            Precision::Exact => meter::command(&self.program.executable, &scratch.report())?,
        };
        let mut command = scratch.prepare(command, self.program, self.limits);
        command.args(self.arguments).stdin(scratch.stdin(self.input)?);
        Process::start(command, self.limits.stack_kb())
    }
}

/// What one run did.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) exit: Exit,
    pub(crate) stdout: Vec<u8>,
    /// Only its two ends, if it is long.
    pub(crate) stderr: Vec<u8>,
    /// Wall-clock time, less any spent waiting for a core.
    pub(crate) time: Duration,
    pub(crate) memory_kb: u64,
    was_suspended: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    /// A small program's peak memory reads as the harness's.
    Quick,
    /// Under the [`meter`], which costs a millisecond or two.
    Exact,
}

/// One worker's place to run programs.
#[derive(Default)]
pub(crate) struct Runner(Option<Scratch>);

impl Runner {
    /// Makes one run. If we are suspended meanwhile, it is made again.
    pub(crate) fn run(&mut self, spec: RunSpec<'_>) -> Result<Run> {
        match self.run_once(spec)? {
            Run { was_suspended: true, .. } => self.run_once(spec),
            run => Ok(run),
        }
    }

    fn run_once(&mut self, spec: RunSpec<'_>) -> Result<Run> {
        let RunSpec { program, limits, precision, .. } = spec;
        // Files that one run leaves must not reach the next.
        let mut scratch = self.0.take().filter(Scratch::is_untouched).map_or_else(Scratch::new, Ok)?;
        let start = Instant::now();
        let mut process = spec.start(&mut scratch).cannot("run", &program.name)?;
        let mut watch = Watch::of_run(program, limits, start, precision == Precision::Exact);

        let mut stopped = None;
        while stopped.is_none() && !process.has_ended {
            process.pump(TICK).cannot("read from", &program.name)?;
            let says_too_much =
                process.stdout.len() > limits.output_bytes || process.stderr_total > MAX_STDERR;
            stopped = if says_too_much { Some(Exit::TooMuchOutput) } else { watch.check(&process)? };
        }
        let (mut time, mut ended) = (watch.watched(), process.finish().cannot("wait for", &program.name)?);
        if precision == Precision::Exact {
            match meter::take_reading(&scratch.report()).cannot("run", &program.name)? {
                Some(reading) => (ended, time) = (reading.ended, reading.time),
                None if ended.exit() == Exit::Code(0) => {
                    return Err(bad_request!(
                        "cannot measure programs in {}; is the disk full?",
                        shown(scratch.path())
                    ));
                }
                None => ended.peak_kb = 0,
            }
        }
        self.0 = Some(scratch);

        let (stdout, stderr) = (std::mem::take(&mut process.stdout), std::mem::take(&mut process.stderr));
        if stopped.is_some() && watch.peak_kb() > 0 {
            ended.peak_kb = 0;
        } else if precision == Precision::Quick && ended.peak_kb > program.most_memory_kb(limits) {
            return self.run_once(RunSpec { precision: Precision::Exact, ..spec });
        }
        let (time, memory_kb) = (watch.charged(time), ended.peak_kb.max(watch.peak_kb()));
        let failed_to_allocate =
            || OUT_OF_MEMORY.iter().any(|phrase| String::from_utf8_lossy(&stderr).contains(phrase));
        let exit = stopped.unwrap_or_else(|| match ended.exit() {
            _ if memory_kb > program.most_memory_kb(limits) => Exit::OutOfMemory,
            _ if time > limits.time => Exit::OutOfTime,
            exit if exit != Exit::Code(0) && failed_to_allocate() => Exit::OutOfMemory,
            exit => exit,
        });
        Ok(Run { exit, stdout, stderr, time, memory_kb, was_suspended: watch.was_suspended() })
    }
}
