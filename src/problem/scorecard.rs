//! Runs programs over a suite.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::distinct::{DistinctInputs, InputHash};
use super::suite::{Entry, Identity};
use super::{Case, Judgement, Readiness, Submission, Task, Verdict};
use crate::error::{Error, Result};
use crate::harness::parallel::{self, Outcome, Progress, stop_if};
use crate::io::text::printable;
use crate::lock::lock;
use crate::program::{Limits, Precision, Runner};

/// One program's result on one case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CaseResult {
    /// The case's place in the suite.
    pub(crate) place: usize,
    pub(crate) verdict: Verdict,
    pub(crate) time: Duration,
    pub(crate) memory_kb: u64,
    pub(crate) timed_out_once: bool,
    input: Option<InputHash>,
}

/// A failed case in full.
pub(crate) struct Failure {
    pub(crate) place: usize,
    pub(crate) case: Case,
    pub(crate) judgement: Judgement,
}

/// One program's results.
pub(crate) struct Scorecard<'a> {
    pub(crate) submission: &'a Submission,
    pub(crate) limits: Limits,
    /// In the suite's order, for the cases that were run.
    pub(crate) results: Vec<CaseResult>,
    pub(crate) first_failure: Option<Failure>,
    /// Whether it left out some cases after a time-out.
    pub(crate) has_skipped: bool,
    /// Why it could not be run, or run further.
    pub(crate) not_run: Option<String>,
}

/// What follows when a program runs out of time on a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AfterTimeOut {
    GoOn,
    /// That program skips the rest of the case's group.
    SkipGroup,
    /// The whole run ends.
    Stop,
}

/// The first verdict that is not AC, as judges report it.
pub(crate) fn overall<'a>(results: impl IntoIterator<Item = &'a CaseResult>) -> Option<Verdict> {
    results
        .into_iter()
        .map(|result| result.verdict)
        .reduce(|first, next| if first == Verdict::Accepted { next } else { first })
}

impl Scorecard<'_> {
    /// `None` if it could not be run, or has no results yet.
    pub(crate) fn verdict(&self) -> Option<Verdict> {
        overall(&self.results).filter(|_| self.not_run.is_none())
    }

    pub(crate) fn accepted(&self) -> usize {
        self.results.iter().filter(|result| result.verdict == Verdict::Accepted).count()
    }

    pub(crate) fn longest_time(&self) -> Duration {
        self.results.iter().map(|result| result.time).max().unwrap_or_default()
    }

    pub(crate) fn most_memory_kb(&self) -> u64 {
        self.results.iter().map(|result| result.memory_kb).max().unwrap_or_default()
    }

    pub(crate) fn inputs(&self) -> DistinctInputs {
        let mut inputs = DistinctInputs::default();
        self.results.iter().filter_map(|result| result.input).for_each(|input| inputs.add(input));
        inputs
    }
}

/// What the workers share about one program.
struct Progression {
    /// Cases may be huge, so a failure waits its turn in full only if no earlier one is known.
    earliest_failure: AtomicUsize,
    /// It runs no case before this place.
    resumes_at: AtomicUsize,
    /// Packages list one file in several groups, and it is run once.
    known: Mutex<HashMap<Identity, CaseResult>>,
}

enum Attempt {
    Ran(CaseResult, Option<Box<Failure>>),
    Skipped,
    CannotStart(String),
}

/// Gives a scorecard for each program.
pub(crate) fn judge<'a>(
    submissions: &[&'a Submission],
    task: &Task,
    suite: &[Entry],
    after_time_out: AfterTimeOut,
    progress: Progress<'_>,
) -> Outcome<Vec<Scorecard<'a>>> {
    let card = |&submission: &&'a Submission| {
        let not_run =
            if let Readiness::NotRun(why) = &submission.readiness { Some(why.clone()) } else { None };
        Scorecard {
            submission,
            limits: task.limits,
            results: Vec::new(),
            first_failure: None,
            has_skipped: false,
            not_run,
        }
    };
    let mut cards: Vec<Scorecard<'a>> = submissions.iter().map(card).collect();
    let progression = |_| Progression {
        earliest_failure: usize::MAX.into(),
        resumes_at: 0.into(),
        known: Mutex::default(),
    };
    let shared: Vec<Progression> = submissions.iter().map(progression).collect();
    let ending = parallel::until(
        (0..suite.len()).flat_map(|place| (0..submissions.len()).map(move |at| (place, at))),
        |runner, (place, at)| {
            Ok((place, at, attempt(submissions[at], &shared[at], task, suite, place, runner)?))
        },
        |(place, at, attempt)| {
            progress(1);
            let (card, resumes_at) = (&mut cards[at], &shared[at].resumes_at);
            match attempt {
                // Workers run ahead, so they may have run what was to be skipped.
                _ if place < resumes_at.load(Ordering::Relaxed) => card.has_skipped = true,
                Attempt::Skipped => {}
                Attempt::CannotStart(why) => {
                    card.not_run = Some(why);
                    resumes_at.store(suite.len(), Ordering::Relaxed);
                }
                Attempt::Ran(result, failure) => {
                    card.results.push(result);
                    card.first_failure = card.first_failure.take().or(failure.map(|failure| *failure));
                    if result.verdict == Verdict::TimeLimit && after_time_out != AfterTimeOut::GoOn {
                        let rest_of_group =
                            suite[place..].iter().take_while(|entry| entry.group == suite[place].group);
                        resumes_at.store(place + rest_of_group.count(), Ordering::Relaxed);
                        return Ok(stop_if(after_time_out == AfterTimeOut::Stop));
                    }
                }
            }
            Ok(stop_if(false))
        },
    );
    Outcome { done: cards, ending }
}

fn attempt(
    submission: &Submission,
    shared: &Progression,
    task: &Task,
    suite: &[Entry],
    place: usize,
    runner: &mut Runner,
) -> Result<Attempt> {
    let solution = match &submission.readiness {
        Readiness::Ready(solution) if place >= shared.resumes_at.load(Ordering::Relaxed) => solution,
        Readiness::Ready(_) | Readiness::NotRun(_) => return Ok(Attempt::Skipped),
        Readiness::DoesNotCompile(_) => {
            let verdict = Verdict::CompileError;
            let result = CaseResult {
                place,
                verdict,
                time: Duration::ZERO,
                memory_kb: 0,
                timed_out_once: false,
                input: None,
            };
            return Ok(Attempt::Ran(result, None));
        }
    };
    let identity = suite[place].identity();
    if let Some(earlier) = identity.as_ref().and_then(|identity| lock(&shared.known).get(identity).copied())
        && earlier.place < place
    {
        return Ok(Attempt::Ran(CaseResult { place, ..earlier }, None));
    }
    let case = suite[place].load(task)?;
    let judgement = match task.judge(solution, &case, runner, Precision::Exact) {
        Ok(judgement) => judgement,
        Err(error) if solution.program.failed_to_start(&error) => {
            return Ok(Attempt::CannotStart(error.to_string()));
        }
        Err(error) => return Err(on_case(error, &suite[place].name)),
    };
    let Judgement { verdict, ref run, timed_out_once, .. } = judgement;
    let input = Some(InputHash::of(&case.input));
    let result =
        CaseResult { place, verdict, time: run.time, memory_kb: run.memory_kb, timed_out_once, input };
    if let Some(identity) = identity {
        lock(&shared.known).insert(identity, result);
    }
    let may_be_first =
        verdict != Verdict::Accepted && shared.earliest_failure.fetch_min(place, Ordering::Relaxed) > place;
    Ok(Attempt::Ran(result, may_be_first.then(|| Box::new(Failure { place, case, judgement }))))
}

/// Says on which case a helper failed.
pub(super) fn on_case(error: Error, case: &str) -> Error {
    match error {
        Error::Helper { role, name, what } => Error::Helper {
            role,
            name,
            what: format!("{what}\nThat was case {}. No solution is blamed.", printable(case)),
        },
        other => other,
    }
}
