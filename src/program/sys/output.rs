//! What a program has written.

use std::fs::File;
use std::io::{self, PipeReader};
use std::process::Command;

/// How much of each end of stderr is kept. Compilers say what matters first, and runtimes last.
const STDERR_KEPT: usize = 16 << 10;

#[derive(Default)]
pub(crate) struct Output {
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
    /// Bytes taken in so far, kept or not.
    pub(crate) stdout_total: usize,
    pub(crate) stderr_total: usize,
}

impl Output {
    /// Gives our ends of the command's stdout, unless that goes to a file, and of its stderr.
    pub(super) fn connect(
        command: &mut Command,
        stdout: Option<File>,
    ) -> io::Result<[Option<PipeReader>; 2]> {
        let (stderr, stderr_end) = io::pipe()?;
        command.stderr(stderr_end);
        if let Some(file) = stdout {
            command.stdout(file);
            return Ok([None, Some(stderr)]);
        }
        let (stdout, stdout_end) = io::pipe()?;
        command.stdout(stdout_end);
        Ok([Some(stdout), Some(stderr)])
    }

    /// Counts the bytes that have just been added to each.
    pub(super) fn note(&mut self, stdout: usize, stderr: usize) {
        self.stdout_total += stdout;
        self.stderr_total += stderr;
        if self.stderr.len() > 2 * STDERR_KEPT {
            self.stderr.drain(STDERR_KEPT..self.stderr.len() - STDERR_KEPT);
        }
    }
}
