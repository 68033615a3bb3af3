//! Our end of one server.

use std::time::{Duration, Instant};

use crate::base::error::{Context, Result};
use crate::base::io::plain_file::{rewrite, start_of};
use crate::program::run::{Reply, Session};
use crate::program::{Exit, Limits, Program, Run, RunSpec, sys};

const STARTUP_LIMIT: Duration = Duration::from_secs(20);

/// Then a new server takes over, so that what a process draws once, such as a hash seed, varies.
const MAX_RUNS: u64 = 4096;

/// No run may write more to a file.
const MAX_BYTES: u64 = 80 << 20;

const STDERR_KEPT: u64 = 32 << 10;

pub(super) struct Server {
    session: Session,
    /// Stdin, stdout and stderr of each run.
    files: [sys::SharedFile; 3],
    limits: Limits,
    arguments: usize,
    runs: u64,
}

impl Server {
    /// `None` if the program cannot be served.
    pub(super) fn start(starter: &Program, spec: &RunSpec<'_>) -> Result<Option<Self>> {
        let file = || sys::SharedFile::new().cannot("make a file for", &starter.name);
        let files = [file()?, file()?, file()?];
        let mut starter = starter.clone();
        let paths = files.iter().map(|file| file.path.as_os_str().into());
        starter
            .environment
            .extend(["SOLVERLAB_STDIN", "SOLVERLAB_STDOUT", "SOLVERLAB_STDERR"].into_iter().zip(paths));
        starter.environment.push(("SOLVERLAB_MOST_BYTES", MAX_BYTES.to_string().into()));
        // A native server can replace its arguments, but not change their number.
        starter.arguments.extend_from_slice(spec.arguments);

        let mut session = Session::start_sharing(&starter, spec.limits, &files)?;
        let is_ready =
            matches!(session.ask(&starter, "start\n", STARTUP_LIMIT)?, Reply::Line(line) if line == b"ready");
        Ok(is_ready.then_some(Self {
            session,
            files,
            limits: spec.limits,
            arguments: spec.arguments.len(),
            runs: 0,
        }))
    }

    pub(super) fn suits(&self, spec: &RunSpec<'_>) -> bool {
        self.limits.memory_kb == spec.limits.memory_kb
            && self.arguments == spec.arguments.len()
            && self.runs < MAX_RUNS
    }

    /// `None` if the run cannot stand for a fresh one. After that, or a run over a limit, drop the server.
    pub(super) fn run(
        &mut self,
        starter: &Program,
        spec: &RunSpec<'_>,
        request: &str,
    ) -> Result<Option<Run>> {
        self.runs += 1;
        for (shared, content) in self.files.iter_mut().zip([spec.input, b"", b""]) {
            rewrite(&mut shared.file, content).cannot("write the input for", &starter.name)?;
        }
        let started = Instant::now();
        let ending = match self.session.ask(starter, request, spec.limits.cutoff())? {
            Reply::Line(line) => ending(&line).filter(|_| self.session.has_left_no_file()),
            Reply::Stopped(exit @ (Exit::OutOfTime | Exit::OutOfMemory)) => {
                Some((exit, 0, started.elapsed()))
            }
            _ => None,
        };
        let Some((exit, memory_kb, time)) = ending else { return Ok(None) };
        let mut exit = starter.protocol.plain_exit(exit);

        let [_, stdout, stderr] = &mut self.files;
        // A fresh run would have gone on writing.
        if stderr.file.metadata().is_ok_and(|file| file.len() >= MAX_BYTES) && !exit.is_over_a_limit() {
            return Ok(None);
        }
        let stdout =
            start_of(&stdout.file, spec.limits.output_bytes as u64 + 1).cannot("read from", &starter.name)?;
        let stderr = start_of(&stderr.file, STDERR_KEPT).cannot("read from", &starter.name)?;
        if stdout.len() > spec.limits.output_bytes {
            exit = Exit::TooMuchOutput;
        }
        Ok(Some(Run {
            stdout,
            stderr,
            wall: started.elapsed(),
            memory_kb,
            was_warm: true,
            ..Run::new(exit, time)
        }))
    }
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server").field("runs", &self.runs).finish_non_exhaustive()
    }
}

/// The exit, the peak KB and the time in an answer.
fn ending(line: &[u8]) -> Option<(Exit, u64, Duration)> {
    let numbers: Vec<u64> =
        str::from_utf8(line).ok()?.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let [status, peak_kb, micros] = numbers[..] else { return None };
    let exit = if status % 128 == 0 {
        Exit::Code((status >> 8) as i32)
    } else {
        Exit::Signal((status % 128) as i32)
    };
    Some((exit, peak_kb, Duration::from_micros(micros)))
}
