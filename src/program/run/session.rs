//! A program that stays running, and answers each message with a line.

use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;

use super::scratch::Scratch;
use super::watch::{Allowance, TICK, Watch};
use crate::base::error::{Context, Result};
use crate::program::sys::{self, Exit, Process};
use crate::program::{Limits, Program};

const MAX_REPLY: usize = 4096;

/// A program that always answers at once is never sampled while waited for, so it is this often.
const ASKS_BETWEEN_SAMPLES: u64 = 4096;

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
    asks: u64,
    scratch: Scratch,
}

impl Session {
    pub(crate) fn start(program: &Program, limits: Limits) -> Result<Self> {
        let scratch = Scratch::new()?;
        scratch.furnish(program, None)?;
        let start = || {
            // A program that stops reading must not stop us.
            let (reader, stdin) = sys::feed()?;
            let mut command = scratch.prepare(Command::new(&program.executable), program, limits);
            command.stdin(reader);
            io::Result::Ok((Process::start(command, limits.stack_kb(), None)?, stdin))
        };
        let (process, stdin) = start().map_err(|error| program.cannot_start(error))?;
        Ok(Self { process, stdin, limits, asks: 0, scratch })
    }

    /// Sends `message` in one write, and waits up to `time` for one line. After
    /// anything but a line the session must be dropped, so that a late reply can reach nobody.
    pub(crate) fn ask(&mut self, program: &Program, message: &str, time: Duration) -> Result<Reply> {
        self.asks += 1;
        if self.asks.is_multiple_of(ASKS_BETWEEN_SAMPLES)
            && self.process.usage(false).largest_kb > program.max_memory_kb(self.limits)
        {
            return Ok(Reply::Stopped(Exit::OutOfMemory));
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

    pub(in crate::program) fn has_left_no_file(&self) -> bool {
        self.scratch.is_untouched()
    }

    /// Ends the program, and gives the end of its stderr.
    pub(crate) fn end(mut self) -> Vec<u8> {
        self.process.stop();
        std::mem::take(&mut self.process.output.stderr)
    }
}
