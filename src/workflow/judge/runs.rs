//! Runs solvers over the cases, on all workers.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::scorecard::{CaseResult, Scorecard, overall};
use crate::base::error::{Error, Result, error};
use crate::base::events::{Events, Stage};
use crate::base::hint::Hint;
use crate::base::io::text::printable;
use crate::base::lock::lock;
use crate::base::parallel::{self, Completion, Ended, stop_if};
use crate::problem::distinct::{DistinctInputs, InputHash};
use crate::problem::package::Grading;
use crate::problem::{
    Case, Entry, Failure, Identity, Judgement, Readiness, Solution, Submission, Task, Verdict, on_case,
};
use crate::program::{Precision, Runner};

#[derive(Clone, Copy)]
pub(super) struct Runs<'a> {
    pub(super) task: &'a Task,
    pub(super) cases: &'a [Entry],
    pub(super) grading: Option<&'a Grading>,
    pub(super) events: &'a dyn Events,
}

/// What follows when a solver runs out of time on a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AfterTimeOut {
    GoOn,
    /// That solver skips the rest of the case's group.
    SkipGroup,
    /// The whole run ends.
    Stop,
}

/// What the workers share about one solver.
struct Shared {
    /// Cases may be huge, so a failure waits its turn in full only if no earlier one is known.
    earliest_failure: AtomicUsize,
    /// It runs no case before this index.
    resumes_at: AtomicUsize,
    /// Packages list one file in several groups, and it is run once.
    known: Mutex<HashMap<Identity, CaseResult>>,
}

enum Attempt {
    Ran { result: CaseResult, new_input: Option<InputHash>, failure: Option<Box<Failure>> },
    Skipped,
    CannotJudge(Error),
}

impl Runs<'_> {
    /// Gives a scorecard for each solver.
    pub(super) fn judge(
        &self,
        submissions: &[Submission],
        after_time_out: AfterTimeOut,
    ) -> Ended<Vec<Scorecard>> {
        let stage = self.events.begin(Stage::Judging, Some((self.cases.len() * submissions.len()) as u64));
        let mut cards: Vec<_> =
            submissions.iter().map(|submission| Scorecard::new(submission, self.task.limits)).collect();
        let mut inputs: Vec<_> = submissions.iter().map(|_| DistinctInputs::default()).collect();
        let new_shared =
            |_| Shared { earliest_failure: usize::MAX.into(), resumes_at: 0.into(), known: Mutex::default() };
        let shared: Vec<Shared> = submissions.iter().map(new_shared).collect();

        let mut ending = parallel::until(
            (0..self.cases.len()).flat_map(|case| (0..submissions.len()).map(move |solver| (case, solver))),
            |runner, (case, solver)| {
                Ok((case, solver, self.attempt(&submissions[solver], &shared[solver], case, runner)?))
            },
            |(case, solver, attempt)| {
                stage.advance(1);
                let card = &mut cards[solver];
                let resumes_at = &shared[solver].resumes_at;
                match attempt {
                    // Workers run ahead, so they may have run what was to be skipped.
                    _ if case < resumes_at.load(Ordering::Relaxed) => card.has_skipped = true,
                    Attempt::Skipped => {}
                    Attempt::CannotJudge(error) => {
                        card.not_run = Some((&error).into());
                        resumes_at.store(self.cases.len(), Ordering::Relaxed);
                    }
                    Attempt::Ran { result, new_input, failure } => {
                        card.results.push(result);
                        card.first_failure = card.first_failure.take().or(failure.map(|failure| *failure));
                        new_input.into_iter().for_each(|input| inputs[solver].add(input));
                        if result.verdict == Verdict::TimeLimit && after_time_out != AfterTimeOut::GoOn {
                            resumes_at.store(self.end_of_group(case), Ordering::Relaxed);
                            return Ok(stop_if(after_time_out == AfterTimeOut::Stop));
                        }
                    }
                }
                Ok(stop_if(false))
            },
        );
        for (card, inputs) in cards.iter_mut().zip(inputs) {
            card.verdict =
                overall(&card.results).filter(|_| card.not_run.is_none()).map(|result| result.verdict);
            card.distinct_inputs = inputs.total();
            if let (Some(grading), Ok(Completion::Complete)) = (self.grading, &ending) {
                ending = card.grade(grading, self.cases.len()).map(|()| Completion::Complete);
            }
        }
        Ended { done: cards, ending }
    }

    fn end_of_group(&self, case: usize) -> usize {
        case + self.cases[case..].iter().take_while(|entry| entry.group == self.cases[case].group).count()
    }

    fn attempt(
        &self,
        submission: &Submission,
        shared: &Shared,
        index: usize,
        runner: &mut Runner,
    ) -> Result<Attempt> {
        let without_a_run = |result| Ok(Attempt::Ran { result, new_input: None, failure: None });
        let solution = match &submission.readiness {
            Readiness::Ready(solution) if index >= shared.resumes_at.load(Ordering::Relaxed) => solution,
            Readiness::Ready(_) | Readiness::NotRun(_) => return Ok(Attempt::Skipped),
            Readiness::DoesNotCompile(_) => {
                let verdict = Verdict::CompileError;
                return without_a_run(CaseResult {
                    case: index,
                    verdict,
                    is_in_doubt: false,
                    score: None,
                    time_ms: 0.0,
                    memory_kb: 0,
                    timed_out_once: false,
                });
            }
        };
        let entry = &self.cases[index];
        let identity = entry.identity();
        let earlier = identity.as_ref().and_then(|identity| lock(&shared.known).get(identity).copied());
        if let Some(earlier) = earlier.filter(|earlier| earlier.case < index) {
            return without_a_run(CaseResult { case: index, ..earlier });
        }

        let case = self.task.load(entry)?;
        let judgement = match self.task.judge(solution, &case, runner, Precision::Exact) {
            Ok(judgement) => judgement,
            Err(error) if error.is_failure_to_start(solution.executor.name()) => {
                return Ok(Attempt::CannotJudge(error));
            }
            // One student's output may crash the checker, and the rest of the class must still be graded.
            Err(error) if submission.student.is_some() && !error.is_interrupted() => {
                let (name, case) = (printable(&submission.name), printable(&entry.name));
                return Ok(Attempt::CannotJudge(error!(
                    Helper,
                    "{name}, on case {case}: {}",
                    error.summary()
                )));
            }
            Err(error) => return Err(on_case(error, &entry.name)),
        };
        let Judgement { verdict, ref run, timed_out_once, .. } = judgement;
        let result = CaseResult {
            case: index,
            verdict,
            is_in_doubt: !self.task.doubts(&case, &judgement).is_empty(),
            score: judgement.score,
            time_ms: run.time_ms(),
            memory_kb: run.memory_kb,
            timed_out_once,
        };
        if let Some(identity) = identity {
            lock(&shared.known).insert(identity, result);
        }
        let may_be_first = verdict != Verdict::Accepted
            && shared.earliest_failure.fetch_min(index, Ordering::Relaxed) > index;
        let failure = may_be_first.then(|| Box::new(self.failure(solution, &case, &judgement)));
        Ok(Attempt::Ran { result, new_input: Some(InputHash::of(&case.input)), failure })
    }

    fn failure(&self, solution: &Solution, case: &Case, judgement: &Judgement) -> Failure {
        let mut failure = Failure::new(&solution.executor, case, judgement, self.task);
        if failure.difference.is_some() && self.task.reference_agrees(case, &failure.output) {
            failure.hint = Some(Hint::AnswerFileMayBeWrong);
        }
        failure
    }
}
