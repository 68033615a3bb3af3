//! A package's own solutions: checking their expected verdicts, and deriving a time limit from them.

use std::time::Duration;

use super::margin::Margin;
use super::runs::{AfterTimeOut, Runs};
use super::scorecard::Scorecard;
use crate::base::error::{Result, error};
use crate::base::events::Stage;
use crate::base::notice::Notice;
use crate::base::parallel::{Completion, Ended};
use crate::problem::package::{Grading, JurySolution, Package};
use crate::problem::{Role, Submission, Task, Verdict};

/// The limit under which solutions are timed.
const TIMING_LIMIT: Duration = Duration::from_secs(60);

/// What DOMjudge gives a problem that has no limit.
const LAST_RESORT: Duration = Duration::from_secs(10);

/// The task's package, if neither that nor the user states a time limit.
pub(super) fn package_without_time_limit(task: &Task) -> Option<&Package> {
    task.package().filter(|package| package.time_limit.is_none() && task.spec.programs.time_limit.is_none())
}

/// Runs the package's submissions, and holds each to its expected verdict.
pub(super) fn judge_package(runs: Runs<'_>) -> Result<Ended<(Option<Margin>, Vec<Scorecard>)>> {
    let package = runs.task.package().filter(|package| package.is_whole);
    let package = package
        .ok_or_else(|| error!(Usage, "name a program to judge; only a whole package brings its own"))?;
    let mut solutions = package.solutions()?;
    if solutions.is_empty() {
        return Err(error!(Input, "the package has no submissions; name a program to judge"));
    }
    solutions.sort_by_key(|solution| !solution.sets_time_limit);
    let submissions = build(runs, package, &solutions, Role::Submission)?;

    let mut time_limit = runs.task.limits.time;
    let mut ended = Ended::complete(Vec::new());
    if package_without_time_limit(runs.task).is_some() {
        let timed = solutions.iter().filter(|solution| solution.sets_time_limit).count();
        (time_limit, ended) = derive_time_limit(runs, package, &submissions[..timed]);
    }
    if ended.completion() == Completion::Complete {
        let counts_every_case = runs.grading.is_some_and(Grading::counts_every_case);
        let after_time_out = if counts_every_case { AfterTimeOut::GoOn } else { AfterTimeOut::SkipGroup };
        let rest = judge_within(time_limit, runs, &submissions[ended.done.len()..], after_time_out);
        ended.done.extend(rest.done);
        ended.ending = rest.ending;
    }
    for (card, solution) in ended.done.iter_mut().zip(&solutions) {
        card.hold_to(&solution.expectation, runs.grading);
    }
    Ok(ended.map(|cards| (Margin::of(&cards, &solutions), cards)))
}

/// Deriving the limit may take minutes, so it is done only for a solver that needs more than the least that could
/// come of it.
pub(super) fn judge_under_derived_limit(
    runs: Runs<'_>,
    package: &Package,
    submissions: &[Submission],
) -> Result<Ended<Vec<Scorecard>>> {
    let ended = judge_within(package.time_limit_for(Duration::ZERO), runs, submissions, AfterTimeOut::Stop);
    let mut results = ended.done.iter().flat_map(|card| &card.results);
    if ended.completion() == Completion::Partial
        || !results.any(|result| result.verdict == Verdict::TimeLimit)
    {
        return Ok(ended);
    }
    runs.events.notice(Notice::DerivingTimeLimit);
    let mut solutions = package.solutions()?;
    solutions.retain(|solution| solution.sets_time_limit);
    let jury = build(runs, package, &solutions, Role::Reference)?;
    let (time_limit, timing) =
        derive_time_limit(Runs { cases: &package.all_cases()?, grading: None, ..runs }, package, &jury);
    timing.whole()?;
    Ok(judge_within(time_limit, runs, submissions, AfterTimeOut::GoOn))
}

fn build(
    runs: Runs<'_>,
    package: &Package,
    solutions: &[JurySolution],
    role: Role,
) -> Result<Vec<Submission>> {
    let _building = runs.events.begin(Stage::Building, None);
    let programs: Vec<_> = solutions.iter().map(|solution| solution.program.clone()).collect();
    runs.task.builder.for_solutions_of(package).submissions(&programs, role)
}

fn judge_within(
    time_limit: Duration,
    runs: Runs<'_>,
    submissions: &[Submission],
    after_time_out: AfterTimeOut,
) -> Ended<Vec<Scorecard>> {
    let mut task = runs.task.clone();
    task.limits.time = time_limit;
    Runs { task: &task, ..runs }.judge(submissions, after_time_out)
}

/// Times the solutions that must not run out of time. Gives the limit that follows, and their results.
fn derive_time_limit(
    runs: Runs<'_>,
    package: &Package,
    timed: &[Submission],
) -> (Duration, Ended<Vec<Scorecard>>) {
    let mut ended = judge_within(TIMING_LIMIT, runs, timed, AfterTimeOut::SkipGroup);
    let results = ended.done.iter().flat_map(|card| &card.results);
    let in_time = results
        .filter(|result| result.verdict != Verdict::TimeLimit && result.verdict != Verdict::CompileError);
    let slowest = in_time.map(|result| Duration::from_secs_f64(result.time_ms / 1000.0)).max();
    let limit = slowest.map_or(LAST_RESORT, |slowest| package.time_limit_for(slowest));
    if ended.completion() == Completion::Complete {
        runs.events.notice(Notice::TimeLimitDerived { limit, slowest });
    }
    for card in &mut ended.done {
        if card.longest_time_ms() <= limit.as_millis() as f64 {
            card.time_limit_ms = limit.as_millis() as u64;
        }
    }
    (limit, ended)
}
