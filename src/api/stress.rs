//! Breaking a solver from Rust.

use std::path::PathBuf;
use std::time::Duration;

use super::problem::{Draft, assert_passed, checking_methods, input_methods};
use crate::base::error::{Result, error};
use crate::problem::Failure;
use crate::program::Runnable;
use crate::workflow::shrink::{self, ShrinkReport};
use crate::workflow::stress::{self, StressReport};

/// A test should be quick and give the same result each time, so the count usually ends it, and not the clock.
const DEFAULT_COUNT: u64 = 1000;
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// A function is timed by the clock on the wall, unoptimised, beside other tests. Only a hang should fail it.
const FUNCTION_TIME_LIMIT: Duration = Duration::from_secs(10);

/// Searches for an input that breaks a solver, and shrinks it.
///
/// ```
/// fn numbers(input: &str) -> Vec<i64> {
///     input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect()
/// }
/// fn brute(input: &str) -> String {
///     numbers(input).into_iter().max().unwrap().to_string()
/// }
/// fn fast(input: &str) -> String {
///     numbers(input).into_iter().fold(0, i64::max).to_string()
/// }
///
/// solverlab::Stress::new(fast).reference(brute).shape("n: 1..50\na[n]: 1..100").assert_passes();
///
/// // With negative numbers, `fast` is wrong.
/// let report = solverlab::Stress::new(fast).reference(brute).shape("n: 1..50\na[n]: -100..100").run()?;
/// assert_eq!(report.failure().unwrap().input(), "1\n-1\n");
/// # Ok::<(), solverlab::Error>(())
/// ```
///
/// Either side may be a source file, such as `"sol.cpp"`, in place of a function. A panic in a function is a failure like
/// any other. A function that never returns fails after 10 s, and its thread runs on until the process ends.
#[derive(Clone, Debug)]
#[must_use = "nothing is run until `assert_passes`, `run` or `shrink` is called"]
pub struct Stress {
    problem: Draft,
    options: stress::Options,
    needs_reference: bool,
}

impl Stress {
    /// For this function or program. It will be tried on 1,000 inputs, or on as many as fit in 10 s.
    pub fn new(solver: impl Into<Runnable>) -> Self {
        let solution = solver.into();
        let mut problem = Draft::default();
        problem.spec.programs.time_limit = solution.is_function().then_some(FUNCTION_TIME_LIMIT);
        Self {
            problem,
            options: stress::Options { solution, count: None, time: None, out: None },
            needs_reference: true,
        }
    }

    checking_methods!();
    input_methods!();

    /// Tries this many inputs, however long that takes, unless a time is set too.
    pub fn count(mut self, count: u64) -> Self {
        self.options.count = Some(count.max(1));
        self
    }

    /// Searches for this long, however many inputs that is, unless a count is set too.
    pub fn time(mut self, time: Duration) -> Self {
        self.options.time = Some(time);
        self
    }

    /// Does without a reference and a checker, and so looks only for crashes, time-outs and missed samples.
    pub fn without_reference(mut self) -> Self {
        self.needs_reference = false;
        self
    }

    /// Saves a counterexample in this folder. By default, nothing is written.
    pub fn save_in(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.out = Some(folder.into());
        self
    }

    /// Searches, and shrinks the first failure.
    ///
    /// # Errors
    /// If the problem is not described well enough, or a helper such as the reference fails.
    pub fn run(&self) -> Result<StressReport> {
        let mut options = self.options.clone();
        if options.count.is_none() && options.time.is_none() {
            options.count = Some(DEFAULT_COUNT);
            options.time = Some(DEFAULT_TIME);
        }
        let report = self.problem.run(|task, events| stress::run(task, &options, events))?;
        // A test that passes shows no output, so nobody would learn that a reference had been forgotten.
        if report.is_unchecked && report.has_passed() && self.needs_reference {
            return Err(error!(
                Usage,
                "no output was checked; give a reference or a checker, or call `without_reference`"
            ));
        }
        Ok(report)
    }

    /// For a test.
    ///
    /// # Panics
    /// If the solver fails, with the shrunk input and both outputs. If the outcome is undecided, with the reason. Or if
    /// [`run`](Self::run) gives an error.
    #[track_caller]
    pub fn assert_passes(&self) {
        assert_passed(self.run(), StressReport::has_passed);
    }

    /// Shrinks a failing input that you have. Without a shape, one is learned from the input. For a crash, no reference
    /// is needed.
    ///
    /// ```
    /// let solver = |input: &str| if input.contains("13") { panic!("unlucky") } else { "fine" };
    /// let report = solverlab::Stress::new(solver).shrink("5\n80 42 13 27 64\n")?;
    /// assert_eq!(report.failure().unwrap().input(), "1\n13\n");
    /// # Ok::<(), solverlab::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the input is not legal, or a helper such as the reference fails.
    pub fn shrink(&self, input: &str) -> Result<ShrinkReport> {
        let mut problem = self.problem.clone();
        problem.spec.input = Some(input.into());
        let stress::Options { solution, out, .. } = self.options.clone();
        let options = shrink::Options { solution, input_name: "the input".to_owned(), input_file: None, out };
        problem.run(|task, events| shrink::run(task, &options, events))
    }
}

impl StressReport {
    /// The smallest failure that was found. Its [`outcome`](Failure::outcome) says whether it is certain.
    pub fn failure(&self) -> Option<&Failure> {
        self.counterexample.as_ref().map(|found| &found.failure)
    }

    /// How many inputs the solver passed, before any failure.
    pub fn passed(&self) -> u64 {
        self.passed
    }
}

impl ShrinkReport {
    /// The smallest failure that was found. Its [`outcome`](Failure::outcome) says whether it is certain.
    pub fn failure(&self) -> Option<&Failure> {
        self.counterexample.as_ref().map(|found| &found.failure)
    }
}
