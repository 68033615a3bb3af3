//! What `stress` found.

use crate::base::error::Error;
use crate::base::hint::Hint;
use crate::base::outcome::Outcome;
use crate::problem::distinct::DistinctCount;
use crate::problem::{Failure, Task};
use crate::program::CompileError;
use crate::search::stress::Findings;
use crate::shape::Shape;
use crate::workflow::counterexample::Counterexample;
use crate::workflow::out_folder::SavedFiles;
use crate::workflow::shortfall::Shortfall;

/// What a search for a failure came to. It displays as `solverlab stress` prints it.
#[derive(Clone, Debug, Default)]
#[must_use = "a failure shows only in the report"]
pub struct StressReport {
    pub(crate) solution: String,
    pub(crate) seed: u64,
    /// If set, nothing was run.
    pub(crate) compile_error: Option<CompileError>,
    pub(crate) counterexample: Option<Counterexample>,
    /// A failure that one warm start gave, and no run after it. It may be ours.
    pub(crate) unconfirmed: Option<Unconfirmed>,
    /// Undefined behaviour, where no failure is certain.
    pub(crate) sanitizer_report: Option<Unconfirmed>,
    /// Of the samples and the suite's cases, which come first.
    pub(crate) given_passed: u64,
    /// Of the new inputs.
    pub(crate) passed: u64,
    pub(crate) distinct_inputs: DistinctCount,
    pub(crate) seconds: f64,
    /// What kinds of input were tried, if the problem has kinds.
    pub(crate) coverage: Option<String>,
    /// Inputs from a shape that could not be used, and why the first could not.
    pub(crate) skipped: u64,
    pub(crate) first_skip: Option<String>,
    /// Cases that were out of time once, and passed when run again.
    pub(crate) timed_out_once: u64,
    pub(crate) extent: Extent,
    pub(crate) shortfall: Option<Shortfall>,
    /// With no reference and no checker, only crashes and limits were looked for on new inputs.
    pub(crate) is_unchecked: bool,
    /// Where an input was saved that may be illegal, and on which the reference crashed.
    pub(crate) reference_crash: Option<String>,
}

/// What the passes rest on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extent {
    /// Such as `n = 500 (2,311 bytes)`.
    pub(crate) largest_compared: Option<String>,
    /// Inputs that the reference did not answer, and so could show only a crash or a time-out.
    pub(crate) uncompared: u64,
    pub(crate) largest_uncompared: Option<String>,
    pub(crate) slowest_ms: f64,
    /// How many inputs were traced, and the lines of the solution that none of them reached.
    pub(crate) traced: u64,
    pub(crate) unreached_lines: Vec<u32>,
    /// Such as `n = 500 (up to 20 was tried)`.
    pub(crate) unreached_bounds: Vec<String>,
    /// How many inputs a sanitized build ran to the end. `None` unless it is C or C++, and `--sanitize` is not given.
    pub(crate) sanitized: Option<u64>,
}

/// A failure that no new process of the ordinary build has shown, and that is therefore undecided.
#[derive(Clone, Debug)]
pub(crate) struct Unconfirmed {
    pub(crate) failure: Failure,
    pub(crate) files: Option<SavedFiles>,
}

impl StressReport {
    /// Whether the solver failed, passed, or did something that may or may not be a fault.
    pub fn outcome(&self) -> Outcome {
        match &self.counterexample {
            _ if self.compile_error.is_some() => Outcome::Failed,
            Some(found) => found.failure.outcome(),
            None if self.shortfall.is_some()
                || self.unconfirmed.is_some()
                || self.sanitizer_report.is_some() =>
            {
                Outcome::Undecided
            }
            None => Outcome::Passed,
        }
    }

    pub(crate) fn hint(&self) -> Option<Hint> {
        self.sanitizer_report.is_some().then_some(Hint::SanitizeReport)
    }

    /// Whether the [`outcome`](Self::outcome) is a pass.
    pub fn has_passed(&self) -> bool {
        self.outcome() == Outcome::Passed
    }

    pub(super) fn add(&mut self, findings: &Findings, task: &Task, shape: Option<&Shape>) {
        let size = |input: &[u8]| (!input.is_empty()).then(|| task.size_of(input, shape));
        self.extent = Extent {
            largest_compared: size(&findings.largest_compared),
            uncompared: findings.uncompared,
            largest_uncompared: size(&findings.largest_uncompared),
            slowest_ms: findings.slowest.as_secs_f64() * 1000.0,
            traced: findings.reach.traces,
            unreached_lines: findings.reach.unreached_lines(),
            unreached_bounds: findings.unreached_bounds.clone(),
            sanitized: findings.sanitized.as_ref().map(|sanitized| sanitized.clean),
        };
        self.passed = findings.passed;
        self.distinct_inputs = findings.inputs.total();
        self.coverage = findings.coverage.as_ref().filter(|_| findings.passed > 0).map(ToString::to_string);
        self.skipped = findings.skipped;
        self.first_skip = findings.first_skip.as_ref().map(Error::summary);
        self.timed_out_once = findings.timed_out_once;
    }
}
