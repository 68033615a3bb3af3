//! The programs under test.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::base::error::Error;
use crate::program::{CompileError, Executor, Limits, Run};

/// After this many cases on which it blocked twice running, a program's blocking is no longer in doubt.
const BLOCKS_TO_CONFIRM: u32 = 2;

/// A program or a function that is ready to be judged.
pub(crate) struct Solution {
    pub(crate) executor: Executor,
    confirmed_blocks: AtomicU32,
}

/// A program that was to be judged.
pub(crate) struct Submission {
    pub(crate) name: String,
    pub(crate) readiness: Readiness,
    /// Who sent it, if it is one of a class.
    pub(crate) student: Option<Student>,
}

/// What became of one student's work.
#[derive(Clone, Debug, Default)]
pub(crate) struct Student {
    /// The file that is judged, by its path among theirs. `None` if none was found.
    pub(crate) program: Option<String>,
    /// False too if their work could not be opened.
    pub(crate) sent_no_program: bool,
    /// Their other programs.
    pub(crate) passed_over: Vec<String>,
}

pub(crate) enum Readiness {
    Ready(Solution),
    DoesNotCompile(CompileError),
    /// For this reason, which is no verdict on it.
    NotRun(Error),
}

impl Solution {
    pub(crate) fn new(executor: Executor) -> Self {
        Self { executor, confirmed_blocks: AtomicU32::new(0) }
    }

    /// Whether a run that was out of time might not be so again, with the machine to itself.
    pub(super) fn is_doubtful(&self, run: &Run, limits: Limits) -> bool {
        if run.was_warm {
            // Its failure is confirmed in a fresh process anyway.
            false
        } else if run.was_blocked() {
            self.confirmed_blocks.load(Ordering::Relaxed) < BLOCKS_TO_CONFIRM
        } else {
            run.time < limits.cutoff()
        }
    }

    /// Notes the result of running a doubtful case again.
    pub(super) fn note_second_run(&self, run: &Run) {
        self.confirmed_blocks.fetch_add(run.was_blocked().into(), Ordering::Relaxed);
    }
}

impl Submission {
    pub(crate) fn solution(&self) -> Option<&Solution> {
        let Readiness::Ready(solution) = &self.readiness else { return None };
        Some(solution)
    }
}
