//! What is timed, and by which clock.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::verdict::BenchVerdict;
use crate::base::error::Result;
use crate::base::named::named_enum;
use crate::problem::Failure;
use crate::program::sys;

named_enum! {
    /// What counts as time.
    pub(crate) enum Clock as "clock" {
        /// CPU time over all threads, which a busy machine disturbs least
        Cpu = "cpu",
        /// Time on the wall, for solvers that use several cores or that wait
        Wall = "wall",
    }
}

impl Clock {
    pub(crate) const DEFAULT: Self = if sys::HAS_FINE_CPU_CLOCK { Self::Cpu } else { Self::Wall };

    /// How long some work in this process takes.
    pub(super) fn time(self, work: impl FnOnce()) -> Duration {
        match self {
            Self::Cpu => {
                let start = sys::own_cpu_time();
                work();
                sys::own_cpu_time().saturating_sub(start)
            }
            Self::Wall => {
                let start = Instant::now();
                work();
                start.elapsed()
            }
        }
    }
}

/// What came of running some cases.
pub(crate) enum Turn {
    Took(Duration),
    TimedOut,
    Wrong(Fault),
}

/// Why a contestant is wrong.
#[derive(Clone)]
pub(crate) enum Fault {
    /// A solver's, in words.
    Answer(String),
    /// A program's.
    Run(Box<Failure>),
}

/// What only a process has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overheads {
    /// Of a program that does nothing.
    pub(crate) startup_ns: Option<f64>,
    /// On each case that was checked.
    pub(crate) memory_kb: Vec<u64>,
    /// Whether most of its time passes without its using the CPU.
    pub(crate) mostly_waits: bool,
}

/// Anything that can be timed on a group's cases, which it knows by number.
pub(crate) trait Contestant {
    fn name(&self) -> &str;

    /// Runs one case, and checks the answer. The time is a rough one.
    fn check(&mut self, case: usize, clock: Clock) -> Result<Turn>;

    /// Runs some cases that it has passed, `repeats` times over, and gives the time for all that.
    fn turn(&mut self, cases: Range<usize>, repeats: u32, clock: Clock) -> Result<Turn>;

    /// Makes anew whatever could favour it throughout a batch of turns.
    fn set_up(&mut self) -> Result<()> {
        Ok(())
    }

    /// Whether each run is a process, and so is timed by itself.
    fn is_process(&self) -> bool {
        false
    }

    /// How many things one case stands for. Its time is given for each.
    fn elements(&self) -> u32 {
        1
    }

    fn overheads(&mut self, _clock: Clock) -> Result<Overheads> {
        Ok(Overheads::default())
    }
}

impl Fault {
    pub(super) fn verdict(&self) -> BenchVerdict {
        match self {
            Self::Run(failure) if !failure.doubts.is_empty() => BenchVerdict::Undecided,
            _ => BenchVerdict::Wrong,
        }
    }
}
