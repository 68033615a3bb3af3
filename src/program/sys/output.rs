//! What a program has written.

use std::fs::File;
use std::io::{self, PipeReader};

use super::Handle;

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
    /// Gives the program's ends of its stdout and stderr, and then ours. A stdout that goes to a file has none.
    pub(super) fn pipes(stdout: Option<File>) -> io::Result<([Handle; 2], [Option<PipeReader>; 2])> {
        let (stderr, stderr_end) = io::pipe()?;
        if let Some(file) = stdout {
            return Ok(([file.into(), stderr_end.into()], [None, Some(stderr)]));
        }
        let (stdout, stdout_end) = io::pipe()?;
        Ok(([stdout_end.into(), stderr_end.into()], [Some(stdout), Some(stderr)]))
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
