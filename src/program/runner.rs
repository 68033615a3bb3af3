//! Runs a program once on one input, in a scratch folder and under its limits.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use super::process::{Exit, Process, TICK};
use super::watch::Watch;
use super::{Program, meter};
use crate::error::{Context, Result, bad_request};
use crate::io::temporary::Temporary;
use crate::io::text::shown;

/// Output allowed beyond twice the expected length.
const SPARE_OUTPUT: usize = 16 << 20;

/// Stderr is only counted, not kept, so it is allowed far more.
const MAX_STDERR: usize = 256 << 20;

/// What runtimes say when an allocation fails.
const OUT_OF_MEMORY: [&str; 4] =
    ["std::bad_alloc", "MemoryError", "heap out of memory", "memory allocation of"];

/// What one run did.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) exit: Exit,
    pub(crate) stdout: Vec<u8>,
    /// Only its end.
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

pub(super) struct Scratch {
    folder: Temporary,
    /// A file and not a pipe, so that a program may read all of it, some or none, and nothing blocks.
    input: File,
}

impl Scratch {
    pub(super) fn new() -> Result<Self> {
        let create = || {
            let folder = Temporary::folder_in(&std::path::absolute(std::env::temp_dir())?)?;
            fs::create_dir(folder.path().join("work"))?;
            #[cfg(target_os = "linux")]
            if let Ok(memory) = rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC) {
                return Ok(Self { folder, input: memory.into() });
            }
            io::Result::Ok(Self { folder, input: tempfile::tempfile()? })
        };
        create().cannot("make a scratch folder in", std::env::temp_dir())
    }

    /// Sets up `command` to run `program` here.
    pub(super) fn prepare(&self, mut command: Command, program: &Program) -> Command {
        command.args(&program.arguments).envs(program.environment.iter().cloned()).current_dir(self.work());
        command
    }

    fn work(&self) -> PathBuf {
        self.folder.path().join("work")
    }

    fn report(&self) -> PathBuf {
        self.folder.path().join("report")
    }

    fn is_untouched(&self) -> bool {
        fs::read_dir(self.work()).is_ok_and(|mut entries| entries.next().is_none())
    }

    fn start(
        &mut self,
        program: &Program,
        argument: Option<&str>,
        input: &[u8],
        precision: Precision,
    ) -> io::Result<Process> {
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        self.input.rewind()?;
        let command = match precision {
            Precision::Quick => Command::new(&program.executable),
            Precision::Exact => meter::command(&program.executable, &self.report())?,
        };
        let mut command = self.prepare(command, program);
        command.args(argument).stdin(self.input.try_clone()?);
        Process::start(command)
    }
}

impl Runner {
    /// Runs `program`, which is expected to print about `expected_length` bytes. If we are suspended
    /// meanwhile, it is run again.
    pub(crate) fn run(
        &mut self,
        program: &Program,
        argument: Option<&str>,
        input: &[u8],
        expected_length: usize,
        precision: Precision,
    ) -> Result<Run> {
        let mut attempt = || self.run_once(program, argument, input, expected_length, precision);
        match attempt()? {
            Run { was_suspended: true, .. } => attempt(),
            run => Ok(run),
        }
    }

    fn run_once(
        &mut self,
        program: &Program,
        argument: Option<&str>,
        input: &[u8],
        expected_length: usize,
        precision: Precision,
    ) -> Result<Run> {
        // Files that one run leaves must not reach the next.
        let mut scratch = self.0.take().filter(Scratch::is_untouched).map_or_else(Scratch::new, Ok)?;
        let start = Instant::now();
        let mut process = scratch.start(program, argument, input, precision).cannot("run", &program.name)?;
        let mut watch = Watch::of_run(program, start, precision == Precision::Exact);
        let most_output = SPARE_OUTPUT + 2 * expected_length;

        let mut stopped = None;
        while stopped.is_none() && !process.has_ended {
            process.pump(TICK).cannot("read from", &program.name)?;
            let says_too_much = process.stdout.len() > most_output || process.stderr_total > MAX_STDERR;
            stopped = if says_too_much { Some(Exit::TooMuchOutput) } else { watch.check(&process)? };
        }
        let (mut time, mut ended) = (watch.watched(), process.finish().cannot("wait for", &program.name)?);
        if precision == Precision::Exact {
            match meter::take_reading(&scratch.report()).cannot("run", &program.name)? {
                Some(reading) => (ended, time) = (reading.ended, reading.time),
                None if ended.exit() == Exit::Code(0) => {
                    return Err(bad_request!(
                        "cannot measure programs in {}; is the disk full?",
                        shown(scratch.folder.path())
                    ));
                }
                None => ended.peak_kb = 0,
            }
        }
        self.0 = Some(scratch);

        let (stdout, stderr) = (std::mem::take(&mut process.stdout), std::mem::take(&mut process.stderr));
        if stopped.is_some() && watch.peak_kb() > 0 {
            ended.peak_kb = 0;
        } else if precision == Precision::Quick && program.exceeds_memory(ended.peak_kb) {
            return self.run_once(program, argument, input, expected_length, Precision::Exact);
        }
        let (time, memory_kb) = (watch.charged(time), ended.peak_kb.max(watch.peak_kb()));
        let failed_to_allocate =
            || OUT_OF_MEMORY.iter().any(|phrase| String::from_utf8_lossy(&stderr).contains(phrase));
        let exit = stopped.unwrap_or_else(|| match ended.exit() {
            _ if program.exceeds_memory(memory_kb) => Exit::OutOfMemory,
            _ if time > program.limits.time => Exit::OutOfTime,
            exit if exit != Exit::Code(0) && failed_to_allocate() => Exit::OutOfMemory,
            exit => exit,
        });
        Ok(Run { exit, stdout, stderr, time, memory_kb, was_suspended: watch.was_suspended() })
    }
}
