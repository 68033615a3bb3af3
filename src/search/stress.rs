//! Runs a solver on input after input, until it fails in a way that no later input could improve on.

use std::ops::ControlFlow;
use std::time::Duration;

use super::inspector::{Inspector, Sanitized};
use super::proposal::{Allowance, Observation, Proposal, Search};
use super::trace::Reach;
use super::{Origin, Trial};
use crate::base::clock;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::parallel::{Ended, Progress, stop_if};
use crate::problem::distinct::{DistinctInputs, InputHash};
use crate::problem::{Coverage, Provenance, Solution, Task, Verdict};
use crate::program::{Confirmed, Overruled, Runner};
use crate::shape::{Shape, UnreachedBounds};

/// A time-out on a guessed input of more bytes than this is held back, in case a wrong answer turns up.
const LARGE_BYTES: usize = 2000;

/// If this many guessed inputs are all unusable, more will not help.
const HOPELESS_SKIPS: u64 = 200;

/// With a failure in hand, the search for a better one ends at this share of the run's time. Shrinking needs the rest.
const SEARCH_END: f64 = 0.7;

/// A failure that only warm starts have given is sought in so many new processes, within this time.
const FOLLOW_UP_RUNS: usize = 200;
const FOLLOW_UP_TIME: Duration = Duration::from_secs(3);

pub(crate) struct Stress<'a> {
    pub(crate) solution: &'a Solution,
    pub(crate) task: &'a Task,
    /// That of the inputs, if they are made from one.
    pub(crate) shape: Option<&'a Shape>,
    pub(crate) allowance: Allowance,
    /// An undecided failure that is known already.
    pub(crate) known: Option<Trial>,
}

/// What the search met.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) passed: u64,
    pub(crate) inputs: DistinctInputs,
    /// Cases that were out of time once, and passed when run again.
    pub(crate) timed_out_once: u64,
    /// Guessed inputs that could not be used, and why the first could not.
    pub(crate) skipped: u64,
    pub(crate) first_skip: Option<Error>,
    /// Whether some right output was not empty.
    pub(crate) has_output: bool,
    pub(crate) coverage: Option<Box<dyn Coverage>>,
    /// The most convincing one.
    pub(crate) failure: Option<Trial>,
    /// Whether warm starts gave a failure again and again, and new processes never.
    pub(crate) differs_warm: bool,
    /// The first failure that was seen once, warm, and never again.
    pub(crate) unconfirmed: Option<Trial>,
    /// How many of the passes had no answer to compare with, as the input was too large for the reference, or might be.
    pub(crate) uncompared: u64,
    pub(crate) largest_compared: Vec<u8>,
    pub(crate) largest_uncompared: Vec<u8>,
    pub(crate) slowest: Duration,
    pub(crate) reach: Reach,
    /// The shape's greatest sizes that no pass had, in words.
    pub(crate) unreached_bounds: Vec<String>,
    /// `None` if the solution is not one for sanitizers.
    pub(crate) sanitized: Option<Sanitized>,
}

/// What makes a failure less convincing. The gravest comes first, so that the least of these is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Weakness {
    may_be_allowed: bool,
    may_be_illegal: bool,
    /// How many of the samples' traits it lacks.
    unlikeness: usize,
    /// It may time out only because it is large.
    is_slow_and_large: bool,
}

impl Weakness {
    fn of(trial: &Trial, task: &Task) -> Self {
        let Trial { case, judgement, .. } = trial;
        let is_large = case.input.len() > LARGE_BYTES || !case.has_answer && task.reference.is_some();
        Self {
            may_be_allowed: judgement.doubt.is_some(),
            may_be_illegal: task.doubt_about_input(case.provenance).is_some(),
            unlikeness: task.likeness().distance(&case.input),
            is_slow_and_large: judgement.verdict == Verdict::TimeLimit
                && case.provenance == Provenance::Shape
                && is_large,
        }
    }

    /// Further inputs would be of the same provenance, and so no surer to be legal.
    fn ends_the_search(self) -> bool {
        !self.may_be_allowed && self.unlikeness == 0 && !self.is_slow_and_large
    }
}

/// What came of one input.
enum Attempt {
    Judged(Box<Trial>),
    /// This pass is a new process's. Warm starts failed on it, and do so each time.
    DiffersWarm(Box<Trial>),
    /// It failed warm once, and never again.
    Unconfirmed(Box<Trial>),
    Skipped(Error),
}

impl Attempt {
    /// Differences that may be allowed can come on every input, and the one that is shown is run again anyway.
    fn needs_confirming(&self) -> bool {
        matches!(self, Self::Judged(trial) if trial.has_failed() && trial.judgement.doubt.is_none())
    }
}

impl Stress<'_> {
    /// Finds the first input on which the solver fails for certain, or else the most convincing one.
    pub(crate) fn run(self, search: &mut dyn Search<'_>, progress: Progress<'_>) -> Ended<Findings> {
        let mut findings = Findings { coverage: self.task.spec.format.coverage(), ..Findings::default() };
        findings.failure = self.known;
        let mut bounds = self.shape.map(UnreachedBounds::of);
        let worker = Worker {
            solution: self.solution,
            task: self.task,
            unchecked: self.task.without_checking(),
            inspector: Inspector::new(self.solution, self.task, self.allowance.time),
            guesses: search.guesses(),
        };
        let mut spend = || {
            self.allowance.spend(
                search,
                |number, proposal, observation, runner| {
                    let attempt = worker.attempt(number, proposal, observation, runner)?;
                    let Attempt::Judged(trial) = &attempt else { return Ok((attempt, None)) };
                    let trace = worker.inspector.inspect(number, trial, runner)?;
                    Ok((attempt, trace))
                },
                |(attempt, trace)| {
                    progress(1);
                    if let (Attempt::Judged(trial), Some(bounds)) = (&attempt, &mut bounds) {
                        bounds.add(&trial.case.input);
                    }
                    if let Some(trace) = &trace {
                        findings.reach.add(trace);
                    }
                    findings.add(attempt, self.task)?;
                    stop_if(findings.failure.is_some() && self.task.timer.has_used(SEARCH_END))
                },
            )
        };
        // With no limit on time the seed alone decides the result, and so nothing may hang on when the build is ready.
        let ending = if self.allowance.time == Duration::MAX {
            worker.inspector.build_now();
            spend()
        } else {
            worker.inspector.build_beside(spend)
        };
        findings.sanitized = worker.inspector.into_sanitized();
        findings.unreached_bounds = bounds.map(|bounds| bounds.list()).unwrap_or_default();
        Ended { done: findings, ending }
    }
}

/// What running one proposal needs.
struct Worker<'a> {
    solution: &'a Solution,
    task: &'a Task,
    /// For an input that the reference cannot answer.
    unchecked: Task,
    inspector: Inspector<'a>,
    guesses: bool,
}

impl Worker<'_> {
    fn attempt(
        &self,
        number: u64,
        proposal: &Proposal<'_>,
        seen: &mut Observation,
        runner: &mut Runner,
    ) -> Result<Attempt> {
        let input = match (proposal.make)(runner) {
            Ok(input) => input,
            Err(error) => return self.skip(error),
        };
        let mut task = if proposal.is_compared { self.task } else { &self.unchecked };
        let mut attempt = self.judge(task, number, &input, proposal.provenance, runner)?;
        if matches!(&attempt, Attempt::Skipped(why) if why.kind() == ErrorKind::HelperOverLimit) {
            seen.is_too_costly = true;
            task = &self.unchecked;
            attempt = self.judge(task, number, &input, proposal.provenance, runner)?;
        }
        let Attempt::Judged(trial) = attempt else { return Ok(attempt) };
        seen.solution_timed_out = trial.judgement.verdict == Verdict::TimeLimit;
        seen.time = Some(trial.judgement.run.time);
        seen.input = input;
        Ok(Attempt::Judged(trial))
    }

    fn judge(
        &self,
        task: &Task,
        number: u64,
        input: &[u8],
        provenance: Provenance,
        runner: &mut Runner,
    ) -> Result<Attempt> {
        let judge = |runner: &mut Runner| match task
            .validate(input, runner)
            .and_then(|()| task.case(input.to_vec(), provenance, runner))
        {
            Ok(case) => {
                let trial = Trial::run(self.solution, task, Origin::Numbered(number), case, runner)?;
                Ok(Attempt::Judged(Box::new(trial)))
            }
            Err(error) => self.skip(error),
        };
        let Confirmed { result, overruled } =
            self.solution.executor.confirmed(runner, judge, Attempt::needs_confirming)?;
        match (result, overruled) {
            (Attempt::Judged(pass), Some(Overruled { failure: Attempt::Judged(failure), recurs_warm })) => {
                self.follow_up(task, *failure, recurs_warm, *pass, runner)
            }
            (result, _) => Ok(result),
        }
    }

    /// Settles what to make of a warm failure, after a pass in a new process.
    fn follow_up(
        &self,
        task: &Task,
        failure: Trial,
        recurs_warm: bool,
        mut pass: Trial,
        runner: &mut Runner,
    ) -> Result<Attempt> {
        // A warm run is measured less well.
        if failure.judgement.verdict == Verdict::TimeLimit {
            pass.judgement.timed_out_once = true;
            return Ok(Attempt::Judged(Box::new(pass)));
        }
        let start = clock::now();
        for _ in (0..FOLLOW_UP_RUNS).take_while(|_| clock::since(start) < FOLLOW_UP_TIME) {
            let again = Trial::run(self.solution, task, pass.origin.clone(), pass.case.clone(), runner)?;
            if again.has_failed() {
                return Ok(Attempt::Judged(Box::new(again)));
            }
        }
        Ok(if recurs_warm {
            Attempt::DiffersWarm(Box::new(pass))
        } else {
            Attempt::Unconfirmed(Box::new(failure))
        })
    }

    /// A guess may be invalid, or too much for the reference. With any other input, that stops the run.
    fn skip(&self, error: Error) -> Result<Attempt> {
        if self.guesses && error.spoils_one_input() { Ok(Attempt::Skipped(error)) } else { Err(error) }
    }
}

impl Findings {
    /// Says whether the search is over.
    fn add(&mut self, attempt: Attempt, task: &Task) -> ControlFlow<()> {
        let needs_answers = task.needs_answers();
        match attempt {
            Attempt::Skipped(why) => {
                self.skipped += 1;
                self.first_skip.get_or_insert(why);
            }
            Attempt::Judged(trial) if trial.has_failed() => {
                let weakness = Weakness::of(&trial, task);
                if self.failure.as_ref().is_none_or(|best| weakness < Weakness::of(best, task)) {
                    self.failure = Some(*trial);
                }
                return stop_if(weakness.ends_the_search());
            }
            Attempt::Judged(trial) => self.add_pass(&trial, needs_answers),
            Attempt::DiffersWarm(trial) => {
                self.add_pass(&trial, needs_answers);
                self.differs_warm = true;
            }
            Attempt::Unconfirmed(trial) => {
                self.add_pass(&trial, needs_answers);
                self.unconfirmed.get_or_insert(*trial);
            }
        }
        stop_if(self.failure.is_none() && self.passed == 0 && self.skipped >= HOPELESS_SKIPS)
    }

    fn add_pass(&mut self, Trial { case, judgement, .. }: &Trial, needs_answers: bool) {
        let is_compared = case.has_answer || !needs_answers;
        let largest = if is_compared { &mut self.largest_compared } else { &mut self.largest_uncompared };
        if case.input.len() > largest.len() {
            largest.clone_from(&case.input);
        }
        self.uncompared += u64::from(!is_compared);
        self.slowest = self.slowest.max(judgement.run.time);
        self.passed += 1;
        self.inputs.add(InputHash::of(&case.input));
        self.timed_out_once += u64::from(judgement.timed_out_once);
        self.has_output |= !case.expected.trim_ascii().is_empty();
        if let Some(coverage) = &mut self.coverage {
            coverage.add(&case.input);
        }
    }
}
