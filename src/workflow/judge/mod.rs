//! Checks solvers: a verdict for each one on each stored case.

#[cfg(feature = "formats")]
pub(crate) mod feedback;
mod field;
mod jury;
mod margin;
mod points;
mod runs;
mod scorecard;
pub(crate) mod screen;
pub(crate) mod verdicts;

use crate::base::error::{Result, error};
use crate::base::events::{Events, Stage};
use crate::base::notice::Notice;
use crate::base::outcome::Outcome;
use crate::base::parallel::{Completion, Ended};
use crate::problem::package::Grading;
use crate::problem::{Entry, Task, Verdict};
use crate::program::Runnable;
use field::Field;
pub(crate) use margin::{Longest, Margin};
use runs::{AfterTimeOut, Runs};
pub use scorecard::Scorecard;
pub(crate) use scorecard::{CaseResult, ExpectationResult, ExpectationState, NotRun, overall};

/// The table in every folder of feedback, by which such a folder is known.
const FEEDBACK_INDEX: &str = "feedback.csv";

/// Every solver's verdicts. It displays as `solverlab judge` prints it.
#[derive(Clone, Debug)]
#[must_use = "a wrong solver shows only in the report"]
pub struct JudgeReport {
    pub(crate) cases: Vec<CaseName>,
    pub(crate) solutions: Vec<Scorecard>,
    /// A checker's source that lies beside the cases, and was not used.
    pub(crate) unused_checker: Option<String>,
    /// The most points that a solution can get, if the package says.
    pub(crate) full_points: Option<f64>,
    /// What a case is taken to be worth, where a checker gives points only for less.
    pub(crate) full_credit: Option<f64>,
    pub(crate) margin: Option<Margin>,
}

#[derive(Clone, Debug)]
pub(crate) struct CaseName {
    pub(crate) name: String,
    pub(crate) group: Option<String>,
    /// Whether students have been shown it.
    pub(crate) is_sample: bool,
}

impl CaseName {
    fn of(entry: &Entry) -> Self {
        Self { name: entry.name.clone(), group: entry.group.clone(), is_sample: entry.is_sample() }
    }
}

impl JudgeReport {
    /// One for each solver, in the order given.
    pub fn scorecards(&self) -> &[Scorecard] {
        &self.solutions
    }

    /// Whether every solver is accepted; or, for a package's own solutions, whether each got what was expected.
    pub fn has_passed(&self) -> bool {
        self.outcome() == Outcome::Passed
    }

    /// Undecided if a statement may allow what was not accepted, or if an expected result could not be checked.
    pub fn outcome(&self) -> Outcome {
        let of_each = self.solutions.iter().map(|card| match &card.expectation {
            None if card.is_undecided() => Outcome::Undecided,
            None => Outcome::passed_if(card.verdict == Some(Verdict::Accepted)),
            Some(expected) if expected.is == ExpectationState::Unchecked && expected.text().is_some() => {
                Outcome::Undecided
            }
            Some(expected) => Outcome::passed_if(expected.is != ExpectationState::Unmet),
        });
        let has_checked_nothing =
            self.has_expectations() && self.expectations_that_are(ExpectationState::Met) == 0;
        of_each.chain(has_checked_nothing.then_some(Outcome::Undecided)).max().unwrap_or(Outcome::Passed)
    }

    pub(crate) fn is_of_a_class(&self) -> bool {
        self.solutions.iter().any(|card| card.student.is_some())
    }

    pub(crate) fn has_expectations(&self) -> bool {
        self.solutions.iter().any(|card| card.expectation.is_some())
    }

    pub(crate) fn expectations_that_are(&self, met: ExpectationState) -> usize {
        self.solutions
            .iter()
            .filter_map(|card| card.expectation.as_ref())
            .filter(|expectation| expectation.is == met)
            .count()
    }
}

/// Judges these solutions or, given none, those of the task's package.
pub(crate) fn run(task: &Task, solutions: &[Runnable], events: &dyn Events) -> Result<Ended<JudgeReport>> {
    task.show_stated_rules(events);
    let field = Field::of(solutions, task, events)?;
    let cases = task.cases_to_judge(events)?;
    let grading = task.grading(&cases)?;
    if task.package().is_some_and(|package| package.is_scored) && grading.is_none() {
        events.notice(Notice::PointsAreNotCounted);
    }
    let runs = Runs { task, cases: &cases, grading: grading.as_ref(), events };
    let ended = if solutions.is_empty() {
        jury::judge_package(runs)?
    } else {
        judge_solutions(runs, &field)?.map(|cards| (None, cards))
    };
    if let [Scorecard { not_run: Some(why), results, student: None, .. }] = &ended.done.1[..]
        && results.is_empty()
    {
        return Err(error!(Build, "{}", why.reason).with_hint(why.hint));
    }
    let unused_checker = task.suite.as_ref().and_then(|suite| suite.unused_checker.as_ref());
    let mut ended = ended.map(|(margin, solutions)| JudgeReport {
        cases: cases.iter().map(CaseName::of).collect(),
        solutions,
        unused_checker: unused_checker.map(|path| path.to_string_lossy().into_owned()),
        full_points: grading.as_ref().and_then(Grading::full_points),
        full_credit: None,
        margin,
    });
    if ended.completion() == Completion::Complete {
        let is_graded = grading.is_some_and(|grading| grading.is_scored);
        points::give(&mut ended.done, is_graded, task.package().is_some());
    }
    Ok(ended)
}

fn judge_solutions(runs: Runs<'_>, field: &Field) -> Result<Ended<Vec<Scorecard>>> {
    let building = runs.events.begin(Stage::Building, None);
    let submissions = field.build(runs.task)?;
    drop(building);
    runs.task.builder.report_to(runs.events);
    match jury::package_without_time_limit(runs.task) {
        Some(package) => jury::judge_under_derived_limit(runs, package, &submissions),
        None => Ok(runs.judge(&submissions, AfterTimeOut::GoOn)),
    }
}
