//! Checking solvers from Rust.

use std::path::PathBuf;

use super::problem::{Draft, assert_passed, checking_methods};
use crate::base::error::Result;
use crate::program::Runnable;
use crate::workflow::judge::{self, JudgeReport};

/// Gives solvers a verdict on each case of a suite.
///
/// ```
/// use solverlab::{Judge, Verdict};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let tests = folder.path();
/// std::fs::write(tests.join("1.in"), "21\n").unwrap();
/// std::fs::write(tests.join("1.ans"), "42\n").unwrap();
/// let number = |input: &str| input.trim().parse::<u32>().unwrap();
///
/// Judge::new(tests).solver(move |input: &str| 2 * number(input)).assert_passes();
///
/// let report = Judge::new(tests).solver(move |input: &str| number(input) + 2).run()?;
/// assert_eq!(report.scorecards()[0].verdict(), Some(Verdict::WrongAnswer));
/// # Ok::<(), solverlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is run until `assert_passes` or `run` is called"]
pub struct Judge {
    problem: Draft,
    solvers: Vec<Runnable>,
}

impl Judge {
    /// For a folder or a zip of cases, one input, or a problem package. Given no solver, it holds a package's own
    /// solutions to their expected verdicts.
    pub fn new(suite: impl Into<PathBuf>) -> Self {
        let mut problem = Draft::default();
        problem.spec.suite = Some(suite.into());
        Self { problem, solvers: Vec::new() }
    }

    /// Adds a function or a program; or a class, as a folder or a zip with an entry for each student.
    pub fn solver(mut self, solver: impl Into<Runnable>) -> Self {
        self.solvers.push(solver.into());
        self
    }

    checking_methods!();

    /// Runs every solver on every case.
    ///
    /// # Errors
    /// If the suite cannot be read, or a helper such as the checker fails.
    pub fn run(&self) -> Result<JudgeReport> {
        self.problem.run(|task, events| judge::run(task, &self.solvers, events))
    }

    /// For a test.
    ///
    /// # Panics
    /// If a solver is not accepted, with its first failure; or if [`run`](Self::run) gives an error.
    #[track_caller]
    pub fn assert_passes(&self) {
        assert_passed(self.run(), JudgeReport::has_passed);
    }
}
