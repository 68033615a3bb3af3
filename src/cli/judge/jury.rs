//! A package's own solutions: checking their promises, and deriving a time limit from them.

use std::time::Duration;

use super::{Judge, Outputs, report, run};
use crate::cli::Status;
use crate::cli::console::{note, spinner};
use crate::cli::programs::Named;
use crate::error::{Error, Result, bad_request};
use crate::harness::parallel::{Completion, Outcome};
use crate::problem::package::{JurySolution, Package};
use crate::problem::scorecard::{AfterTimeOut, Scorecard};
use crate::problem::suite::Suite;
use crate::problem::{Submission, Task, Verdict};
use crate::program::BuildOptions;

/// The limit under which accepted solutions are timed.
const TIMING_LIMIT: Duration = Duration::from_secs(60);

/// What DOMjudge gives a problem that has no limit.
const LAST_RESORT: Duration = Duration::from_secs(10);

impl Judge {
    pub(super) fn lacks_time_limit(&self, package: &Package) -> bool {
        package.time_limit.is_none() && self.programs.time_limit.is_none()
    }

    /// Runs the package's submissions, and holds each to its promise.
    pub(super) fn judge_the_jury(&self, suite: &Suite, task: &mut Task, outputs: Outputs) -> Result<Status> {
        let package = suite.package.as_ref().filter(|package| package.is_whole);
        let package = package
            .ok_or_else(|| bad_request!("name a program to judge; only a whole package brings its own"))?;
        let mut solutions = package.solutions()?;
        if solutions.is_empty() {
            return Err(bad_request!("the package has no submissions; name a program to judge"));
        }
        solutions.sort_by_key(|solution| !solution.sets_time_limit);
        let options = self.programs.jury_options(Some(package))?;
        let submissions = self.build_jury(&solutions, &options)?;
        let submissions: Vec<&Submission> = submissions.iter().collect();

        let (mut timed, mut outcome) = (0, Outcome::of(Vec::new(), Ok(())));
        if self.lacks_time_limit(package) {
            timed = solutions.iter().filter(|solution| solution.sets_time_limit).count();
            outcome = derive_time_limit(&submissions[..timed], package, suite, task);
        }
        if outcome.completion() == Completion::Complete {
            let rest = run(&submissions[timed..], task, suite, AfterTimeOut::SkipGroup);
            outcome.done.extend(rest.done);
            outcome.ending = rest.ending;
        }
        let promises: Vec<_> = solutions.into_iter().map(|solution| solution.promise).collect();
        report(outcome, &promises, task, suite, outputs)
    }

    /// Deriving the limit may take minutes, so it is done only for a program that needs more than the
    /// least that could come of it.
    pub(super) fn judge_under_derived_limit<'a>(
        &self,
        submissions: &[&'a Submission],
        package: &Package,
        suite: &Suite,
        task: &mut Task,
    ) -> Result<Outcome<Vec<Scorecard<'a>>>> {
        task.limits.time = package.time_limit_for(Duration::ZERO);
        let outcome = run(submissions, task, suite, AfterTimeOut::Stop);
        let timed_out =
            |card: &Scorecard<'_>| card.results.iter().any(|result| result.verdict == Verdict::TimeLimit);
        if outcome.completion() == Completion::Partial || !outcome.done.iter().any(timed_out) {
            return Ok(outcome);
        }
        note(
            "note: the package states no time limit, so its accepted solutions are timed; --time-limit skips that.",
        );
        let mut solutions = package.solutions()?;
        solutions.retain(|solution| solution.sets_time_limit);
        let jury = self.build_jury(&solutions, &self.programs.reference_options(Some(package))?)?;
        if derive_time_limit(&jury.iter().collect::<Vec<_>>(), package, &package.whole_suite()?, task)
            .ending?
            == Completion::Partial
        {
            return Err(Error::Interrupted);
        }
        Ok(run(submissions, task, suite, AfterTimeOut::GoOn))
    }

    fn build_jury(&self, solutions: &[JurySolution], options: &BuildOptions) -> Result<Vec<Submission>> {
        let _building = spinner("Building");
        let named: Vec<_> = solutions
            .iter()
            .map(|solution| Named::Program { given: solution.path.as_os_str(), name: solution.name.clone() })
            .collect();
        self.programs.build_each(&named, options)
    }
}

/// Times the accepted solutions, and gives `task` the limit that follows.
fn derive_time_limit<'a>(
    accepted: &[&'a Submission],
    package: &Package,
    suite: &Suite,
    task: &mut Task,
) -> Outcome<Vec<Scorecard<'a>>> {
    task.limits.time = TIMING_LIMIT;
    let mut outcome = run(accepted, task, suite, AfterTimeOut::SkipGroup);
    let passes = outcome
        .done
        .iter()
        .flat_map(|card| &card.results)
        .filter(|result| result.verdict == Verdict::Accepted);
    let slowest = passes.map(|result| result.time).max();
    task.limits.time = slowest.map_or(LAST_RESORT, |slowest| package.time_limit_for(slowest));
    match slowest {
        _ if outcome.completion() == Completion::Partial => {}
        Some(slowest) => note(format_args!(
            "The time limit is {:?}, as the slowest accepted run took {} ms.",
            task.limits.time,
            slowest.as_millis()
        )),
        None => {
            note(format_args!("The time limit is {LAST_RESORT:?}, as no accepted solution could be timed."))
        }
    }
    for card in outcome.done.iter_mut().filter(|card| card.longest_time() <= task.limits.time) {
        card.limits = task.limits;
    }
    outcome
}
