//! What a run is to be, and what it did.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use crate::program::{Exit, Limits, Placeholder, Program};

/// One run of a program.
#[derive(Clone, Copy)]
pub(crate) struct RunSpec<'a> {
    /// Each goes where the program's arguments have its placeholder, or else after them.
    pub(crate) values: &'a [(Placeholder, OsString)],
    /// These come last.
    pub(crate) arguments: &'a [OsString],
    pub(crate) input: &'a [u8],
    /// A folder whose files are copied to where it runs.
    pub(crate) files: Option<&'a Path>,
    /// A program that takes its output and gives its input, in place of `input`.
    pub(crate) peer: Option<Peer<'a>>,
    pub(crate) limits: Limits,
    pub(crate) precision: Precision,
    /// Whether no other program of ours may run meanwhile.
    pub(crate) is_alone: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Peer<'a> {
    pub(crate) program: &'a Program,
    pub(crate) spec: &'a RunSpec<'a>,
    /// The exit code after which the program may go on. Any other ends the dialogue at once.
    pub(crate) content_code: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    /// A small program's peak memory reads as the harness's.
    Quick,
    /// Under the meter, which costs a millisecond or two.
    Exact,
}

impl<'a> RunSpec<'a> {
    /// A quick run with nothing but an input.
    pub(crate) fn new(input: &'a [u8], limits: Limits) -> Self {
        Self {
            values: &[],
            arguments: &[],
            input,
            files: None,
            peer: None,
            limits,
            precision: Precision::Quick,
            is_alone: false,
        }
    }
}

/// What one run did.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) exit: Exit,
    pub(crate) stdout: Vec<u8>,
    /// Only its two ends, if it is long.
    pub(crate) stderr: Vec<u8>,
    /// CPU time, over all threads and children.
    pub(crate) time: Duration,
    /// From its start to its end, by the clock on the wall.
    pub(crate) wall: Duration,
    /// Time in which it was seen to wait for something other than a core.
    pub(crate) idle: Duration,
    pub(crate) memory_kb: u64,
    pub(crate) dialogue: Option<Box<Dialogue>>,
    pub(crate) was_warm: bool,
    /// The warm run that this one was to check, if that came out otherwise.
    pub(crate) warm_run: Option<Box<Run>>,
    pub(in crate::program) flaw: Option<Flaw>,
}

/// The other side of a run with a peer.
#[derive(Clone, Debug)]
pub(crate) struct Dialogue {
    pub(crate) peer: Run,
    pub(crate) peer_ended_first: bool,
    /// Whether we stopped the peer, after the program had passed a limit.
    pub(crate) peer_was_stopped: bool,
    /// The lines that the program wrote start with `<`, and those that it was sent with `>`.
    pub(crate) transcript: Vec<u8>,
}

/// Why a run's measurements cannot be trusted.
#[derive(Clone, Copy, Debug)]
pub(in crate::program) enum Flaw {
    /// We were stopped meanwhile.
    Suspended,
    /// It seems over its memory limit, but that may be the harness's memory.
    InheritedMemory,
}

impl Run {
    /// One that printed nothing, and of which only the time is known.
    pub(in crate::program) fn new(exit: Exit, time: Duration) -> Self {
        Self {
            exit,
            stdout: Vec::new(),
            stderr: Vec::new(),
            time,
            wall: time,
            idle: Duration::ZERO,
            memory_kb: 0,
            dialogue: None,
            was_warm: false,
            warm_run: None,
            flaw: None,
        }
    }

    pub(crate) fn time_ms(&self) -> f64 {
        self.time.as_secs_f64() * 1000.0
    }

    /// Whether it was stopped while mostly waiting, and not working.
    pub(crate) fn was_blocked(&self) -> bool {
        self.exit == Exit::OutOfTime && self.idle > self.time
    }
}
