//! Writing and rating tests from Rust.

use std::path::PathBuf;
use std::time::Duration;

use super::problem::{Draft, checking_methods, input_methods};
use crate::base::error::Result;
use crate::problem::writer::Layout;
use crate::program::Runnable;
use crate::workflow::suite::{self, DEFAULT_CASES, DEFAULT_MUTANTS, FaultOptions, SuiteReport, WriteOptions};

/// Writes a small suite of tests, or rates one, by the faulty solvers that it catches.
///
/// ```
/// fn numbers(input: &str) -> impl Iterator<Item = i64> {
///     input.split_whitespace().skip(1).map(|word| word.parse().unwrap())
/// }
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let tests = folder.path().join("tests");
/// let report = solverlab::Suite::new()
///     .reference(|input: &str| numbers(input).max().unwrap())
///     .wrong(|input: &str| numbers(input).fold(0, i64::max))
///     .shape("n: 1..50\na[n]: -100..100")
///     .count(10)
///     .write(&tests)?;
/// assert_eq!((report.cases(), report.caught(), report.missed()), (10, 1, 0));
/// # Ok::<(), solverlab::Error>(())
/// ```
///
/// If the reference is a C, C++, Java or Python source, its mutants are faulty solvers too.
#[derive(Clone, Debug)]
#[must_use = "nothing is run until `write` or `score` is called"]
pub struct Suite {
    problem: Draft,
    faults: FaultOptions,
    layout: Layout,
    count: u64,
}

impl Default for Suite {
    fn default() -> Self {
        let faults =
            FaultOptions { wrong: Vec::new(), partial: Vec::new(), mutants: DEFAULT_MUTANTS, time: None };
        Self { problem: Draft::default(), faults, layout: Layout::Plain, count: DEFAULT_CASES }
    }
}

impl Suite {
    /// For up to 40 cases, as `NAME.in` and `NAME.ans`, and up to 150 mutants.
    pub fn new() -> Self {
        Self::default()
    }

    checking_methods!();
    input_methods!();

    /// Adds a solver that is known to be wrong.
    pub fn wrong(mut self, solver: impl Into<Runnable>) -> Self {
        self.faults.wrong.push(solver.into());
        self
    }

    /// Adds a solver that should get at most so many points, where the shape has subtasks.
    pub fn partial(mut self, solver: impl Into<Runnable>, points: u32) -> Self {
        self.faults.partial.push((solver.into(), points));
        self
    }

    /// Sets the most mutants to try.
    pub fn mutants(mut self, most: u64) -> Self {
        self.faults.mutants = most;
        self
    }

    /// Sets the time after which the best so far will do. Otherwise writing has 100 s, and rating has no limit.
    pub fn time(mut self, time: Duration) -> Self {
        self.faults.time = Some(time);
        self
    }

    /// Sets the most cases to write, up to 1,000.
    pub fn count(mut self, most: u64) -> Self {
        self.count = most.max(1);
        self
    }

    /// Sets how the files are named and arranged.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.layout = layout;
        self
    }

    /// Writes the suite into a new or empty folder, or over an earlier suite.
    ///
    /// # Errors
    /// If the folder holds anything else, the problem is not described well enough, or a helper fails.
    pub fn write(&self, folder: impl Into<PathBuf>) -> Result<SuiteReport> {
        let options = WriteOptions { out: folder.into(), layout: self.layout, count: self.count };
        self.problem.run(|task, events| suite::write(task, &self.faults, &options, events))
    }

    /// Rates a folder or a zip of cases, or a package.
    ///
    /// # Errors
    /// If the suite cannot be read, there is no reference, or a helper fails.
    pub fn score(&self, suite: impl Into<PathBuf>) -> Result<SuiteReport> {
        let mut problem = self.problem.clone();
        problem.spec.suite = Some(suite.into());
        problem.run(|task, events| suite::score(task, &self.faults, None, None, events))
    }
}
