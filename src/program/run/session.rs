//! A program that stays running, and answers each message with a line.

use std::io::{self, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use super::quota::{Quota, bytes_in};
use super::scratch::Scratch;
use super::watch::{Allowance, TICK, Watch};
use crate::base::error::{Context, Result};
use crate::program::sys::{self, Confined, Exit, Launch, Process, SharedFile};
use crate::program::{Limits, Program};

const MAX_REPLY: usize = 4096;

/// A program that always answers at once is never sampled while waited for, so it is this often.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(100);

/// What came of a message.
#[derive(Clone, Debug)]
pub(crate) enum Reply {
    /// The line, trimmed.
    Line(Vec<u8>),
    Stopped(Exit),
    /// All that it wrote, which is more than one line.
    SeveralLines(Vec<u8>),
    NotReading,
}

pub(crate) struct Session {
    process: Process,
    stdin: sys::Feed,
    limits: Limits,
    quota: Option<Quota>,
    last_sample: Instant,
    scratch: Scratch,
}

impl Session {
    pub(crate) fn start(program: &Program, limits: Limits) -> Result<Self> {
        Self::start_sharing(program, limits, &[])
    }

    pub(in crate::program) fn start_sharing(
        program: &Program,
        limits: Limits,
        shared_files: &[SharedFile],
    ) -> Result<Self> {
        let mut scratch = Scratch::new()?;
        scratch.admit(program)?;
        scratch.furnish(program, None)?;
        let quota =
            program.is_confined().then(|| Quota::new(scratch.work(), bytes_in(&scratch.work()).unwrap_or(0)));
        let start = || {
            // A program that stops reading must not stop us.
            let (reader, stdin) = sys::feed()?;
            let command = scratch.prepare(Command::new(&program.executable), program, limits);
            let confined = scratch.ruleset(program).map(Confined::Itself);
            let launch = Launch { shared_files, confined, ..Launch::new(command, reader, limits.stack_kb()) };
            io::Result::Ok((Process::start(launch)?, stdin))
        };
        let (process, stdin) = start().map_err(|error| program.cannot_start(error))?;
        scratch.forget_rulesets();
        Ok(Self { process, stdin, limits, quota, last_sample: Instant::now(), scratch })
    }

    /// Sends `message` in one write, and waits up to `time` for one line. After
    /// anything but a line the session must be dropped, so that a late reply can reach nobody.
    pub(crate) fn ask(&mut self, program: &Program, message: &str, time: Duration) -> Result<Reply> {
        if let Some(exit) = self.passed_limit(program) {
            return Ok(Reply::Stopped(exit));
        }
        // A closed pipe means that the program has ended or is about to, which the wait below reports.
        if self
            .stdin
            .write_all(message.as_bytes())
            .is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
        {
            return Ok(Reply::NotReading);
        }
        let mut watch = Watch::of_reply(Allowance {
            cpu: time,
            backstop: time,
            memory_kb: program.max_memory_kb(self.limits),
            quota: self.quota.clone(),
        });
        loop {
            let had_output = self.process.pump(TICK).cannot("read from", &program.name)?;
            let said = self.process.output.stdout.trim_ascii_start();
            if let Some(end) = said.iter().position(|&byte| byte == b'\n') {
                let (reply, rest) = (said[..end].trim_ascii().to_vec(), said[end..].trim_ascii());
                let result =
                    if rest.is_empty() { Reply::Line(reply) } else { Reply::SeveralLines(said.to_vec()) };
                self.process.output.stdout.clear();
                return Ok(result);
            }
            let stopped = if self.process.output.stdout.len() > MAX_REPLY {
                Some(Exit::TooMuchOutput)
            } else if self.process.has_ended && !had_output {
                Some(self.process.finish().cannot("wait for", &program.name)?.exit())
            } else {
                watch.check(&self.process, false)?
            };
            if let Some(exit) = stopped {
                return Ok(Reply::Stopped(exit));
            }
        }
    }

    /// Looks at what it holds between replies, if it is time to.
    fn passed_limit(&mut self, program: &Program) -> Option<Exit> {
        if self.last_sample.elapsed() < SAMPLE_INTERVAL {
            return None;
        }
        self.last_sample = Instant::now();
        let usage = self.process.usage(false);
        if usage.largest_kb > program.max_memory_kb(self.limits) {
            return Some(Exit::OutOfMemory);
        }
        self.quota.as_ref()?.check(&self.process, &usage)
    }

    pub(in crate::program) fn has_left_no_file(&self) -> bool {
        self.scratch.is_untouched()
    }

    /// Ends the program, and gives the end of its stderr.
    pub(crate) fn end(mut self) -> Vec<u8> {
        self.process.stop();
        std::mem::take(&mut self.process.output.stderr)
    }
}
