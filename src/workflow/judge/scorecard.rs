//! One solver's results over a suite.

use crate::base::error::{Error, Result};
use crate::base::hint::Hint;
use crate::base::io::text::printable;
use crate::base::named::named_enum;
use crate::problem::distinct::DistinctCount;
use crate::problem::package::{Expectation, Fulfilment, Grade, Grading, Total};
use crate::problem::{Failure, Readiness, Score, Student, Submission, Verdict};
use crate::program::{CompileError, Limits};

/// One solver's results over a suite.
#[derive(Clone, Debug)]
pub struct Scorecard {
    pub(crate) name: String,
    /// Who sent it, if it is one of a class.
    pub(crate) student: Option<Student>,
    /// `None` if it could not be run, or has no results yet.
    pub(crate) verdict: Option<Verdict>,
    /// What a package's grader makes of its cases.
    graded_verdict: Option<Verdict>,
    /// Whether its cases were run, and the package then failed to grade them.
    pub(super) has_judge_error: bool,
    /// In the suite's order, for the cases that were run.
    pub(crate) results: Vec<CaseResult>,
    pub(crate) distinct_inputs: DistinctCount,
    pub(crate) first_failure: Option<Failure>,
    pub(crate) compile_error: Option<CompileError>,
    pub(crate) not_run: Option<NotRun>,
    /// Whether it left out some cases after a time-out.
    pub(crate) has_skipped: bool,
    /// By the package's grading, or else the sum of its checker's. A student has a share of 100 if there is neither.
    pub(crate) points: Option<f64>,
    pub(crate) expectation: Option<ExpectationResult>,
    pub(crate) time_limit_ms: u64,
    pub(crate) memory_limit_kb: u64,
}

/// One solver's result on one case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CaseResult {
    /// The case's index in the suite.
    pub(crate) case: usize,
    pub(crate) verdict: Verdict,
    /// Whether the statement may allow what was not accepted.
    pub(crate) is_in_doubt: bool,
    pub(crate) score: Option<Score>,
    pub(crate) time_ms: f64,
    pub(crate) memory_kb: u64,
    pub(crate) timed_out_once: bool,
}

/// Why a solver could not be run, or run further. That is no verdict on it.
#[derive(Clone, Debug)]
pub(crate) struct NotRun {
    pub(crate) reason: String,
    pub(crate) hint: Option<Hint>,
}

/// What a package expects for a solution, and what became of that.
#[derive(Clone, Debug)]
pub(crate) struct ExpectationResult {
    /// Such as `WA`, or `TLE/RE`.
    pub(crate) verdicts: Option<String>,
    /// Such as `35 points`.
    pub(crate) points: Option<String>,
    pub(crate) is: ExpectationState,
    pub(crate) why_unchecked: Option<&'static str>,
}

named_enum! {
    /// What became of an expectation.
    pub(crate) enum ExpectationState as "promise" {
        /// met
        Met = "kept",
        /// not met
        Unmet = "broken",
        /// unchecked
        Unchecked = "unchecked",
    }
}

/// Stands where a verdict would, for a result that is in doubt.
const UNDECIDED: &str = "?";

impl CaseResult {
    pub(crate) fn label(&self) -> &'static str {
        if self.is_in_doubt { UNDECIDED } else { self.verdict.name() }
    }
}

/// The first result that is not AC, by which judges report them all. One that is certain goes before one in doubt.
pub(crate) fn overall<'a>(results: impl IntoIterator<Item = &'a CaseResult>) -> Option<&'a CaseResult> {
    let rank = |result: &&CaseResult| (result.verdict == Verdict::Accepted, result.is_in_doubt);
    results.into_iter().min_by_key(rank)
}

/// To six places, and with no minus before a zero.
pub(super) fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}

impl ExpectationResult {
    /// What was expected, in a word or two.
    pub(crate) fn text(&self) -> Option<&str> {
        self.points.as_deref().or(self.verdicts.as_deref())
    }
}

impl From<&Error> for NotRun {
    fn from(error: &Error) -> Self {
        Self { reason: error.to_string(), hint: error.hint() }
    }
}

impl Scorecard {
    pub(super) fn new(submission: &Submission, limits: Limits) -> Self {
        let (compile_error, not_run) = match &submission.readiness {
            Readiness::Ready(_) => (None, None),
            Readiness::DoesNotCompile(error) => (Some(error.clone()), None),
            Readiness::NotRun(error) => (None, Some(error.into())),
        };
        Self {
            name: submission.name.clone(),
            student: submission.student.clone(),
            verdict: None,
            graded_verdict: None,
            has_judge_error: false,
            results: Vec::new(),
            distinct_inputs: DistinctCount::default(),
            first_failure: None,
            compile_error,
            not_run,
            has_skipped: false,
            points: None,
            expectation: None,
            time_limit_ms: limits.time.as_millis() as u64,
            memory_limit_kb: limits.memory_kb,
        }
    }

    /// The solver's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The first verdict that is not AC, as judges report it. `None` if the solver could not be run.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Whether all that it did not pass is in doubt.
    pub(crate) fn is_undecided(&self) -> bool {
        let is_certain = |result: &CaseResult| result.verdict != Verdict::Accepted && !result.is_in_doubt;
        self.results.iter().any(|result| result.is_in_doubt) && !self.results.iter().any(is_certain)
    }

    /// Its verdict, as a table shows it.
    pub(crate) fn label(&self) -> &'static str {
        match self.verdict {
            None => "not run",
            Some(_) if self.is_undecided() => UNDECIDED,
            Some(verdict) => verdict.name(),
        }
    }

    /// How many cases it passed.
    pub fn accepted(&self) -> usize {
        self.results.iter().filter(|result| result.verdict == Verdict::Accepted).count()
    }

    /// What it gets in a scored problem.
    pub fn points(&self) -> Option<f64> {
        self.points
    }

    /// The first case that it failed.
    pub fn first_failure(&self) -> Option<&Failure> {
        self.first_failure.as_ref()
    }

    /// The index in the suite of the first case that it was run on and failed.
    pub(crate) fn first_failed_case(&self) -> Option<usize> {
        let failed = self.results.iter().find(|result| result.verdict != Verdict::Accepted);
        failed.filter(|_| self.first_failure.is_some()).map(|result| result.case)
    }

    /// The file of a student's that was judged.
    pub(crate) fn program(&self) -> Option<&str> {
        self.student.as_ref()?.program.as_deref()
    }

    pub(crate) fn longest_time_ms(&self) -> f64 {
        self.results.iter().map(|result| result.time_ms).fold(0.0, f64::max)
    }

    pub(crate) fn max_memory_kb(&self) -> u64 {
        self.results.iter().map(|result| result.memory_kb).max().unwrap_or_default()
    }

    /// `cases` is their number in the suite.
    pub(super) fn grade(&mut self, grading: &Grading, cases: usize) -> Result<()> {
        if self.verdict.is_none() {
            return Ok(());
        }
        // A case is skipped only after a time-out.
        let mut grades = vec![Grade { verdict: Verdict::TimeLimit, score: None }; cases];
        for &CaseResult { case, verdict, score, .. } in &self.results {
            grades[case] = Grade { verdict, score };
        }
        let about = |error: Error| {
            error.with_line(format_args!("That was for {}, which is not blamed.", printable(&self.name)))
        };
        let total = grading.total(&grades);
        self.has_judge_error = total.as_ref().is_err_and(Error::is_helper);
        let total = total.map_err(about)?;
        (self.graded_verdict, self.points) = (total.verdict, total.points.map(rounded));
        Ok(())
    }

    pub(super) fn hold_to(&mut self, expectation: &Expectation, grading: Option<&Grading>) {
        let results = if self.not_run.is_some() { &[] } else { &self.results[..] };
        let verdicts: Vec<Verdict> = results.iter().map(|result| result.verdict).collect();
        let total = Total {
            verdict: self.graded_verdict.filter(|_| self.compile_error.is_none()),
            points: self.points,
        };
        let full = grading.and_then(Grading::full_points);
        let fulfilment = expectation.fulfilment(&verdicts, self.has_skipped, total, full);
        let points = expectation.points();
        let (is, why_unchecked) = match fulfilment {
            Fulfilment::Met => (ExpectationState::Met, None),
            Fulfilment::Unmet => (ExpectationState::Unmet, None),
            Fulfilment::Unchecked(why) => (ExpectationState::Unchecked, Some(why)),
        };
        self.expectation =
            Some(ExpectationResult { verdicts: expectation.verdicts(), points, is, why_unchecked });
    }
}
