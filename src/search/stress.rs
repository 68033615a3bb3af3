//! Runs a solver on input after input until it fails.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{Origin, Trial};
use crate::error::{Error, Result};
use crate::harness::parallel::{self, Outcome, Progress, stop_if};
use crate::problem::distinct::{DistinctInputs, InputHash};
use crate::problem::{Case, Coverage, Inputs, Solution, Task, Verdict};
use crate::program::{Confirmed, Overruled, Runner};

/// A reference that takes longer than this over a guessed input does not keep up.
const SLOW_ANSWER: Duration = Duration::from_secs(1);

/// If this many guessed inputs are all unusable, more will not help.
const HOPELESS_SKIPS: u64 = 200;

/// A failure that only warm starts have given is sought in so many new processes, within this time.
const FOLLOW_UP_RUNS: usize = 200;
const FOLLOW_UP_TIME: Duration = Duration::from_secs(3);

pub(crate) struct Stress<'a> {
    pub(crate) solution: &'a Solution,
    pub(crate) task: &'a Task,
    pub(crate) inputs: &'a dyn Inputs,
    /// The most inputs to try.
    pub(crate) count: u64,
    pub(crate) time: Duration,
    /// How many inputs are tried even if the time is up.
    pub(crate) at_least: u64,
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
    pub(crate) failure: Option<Trial>,
    /// The first failure that only warm starts gave.
    pub(crate) unconfirmed: Option<Trial>,
}

/// What came of one input.
enum Attempt {
    Judged(Box<Trial>),
    /// It passed in new processes, and failed warm.
    Unconfirmed(Box<Trial>),
    Skipped(Error),
}

impl Attempt {
    fn has_failed(&self) -> bool {
        matches!(self, Self::Judged(trial) if trial.has_failed())
    }
}

impl Stress<'_> {
    /// Finds the first input on which the solver fails.
    pub(crate) fn run(&self, progress: Progress<'_>) -> Outcome<Findings> {
        let mut findings = Findings { coverage: self.task.format.coverage(), ..Findings::default() };
        let start = Instant::now();
        let all = 0..self.count.min(self.inputs.count());
        let in_time = all.take_while(|&index| index < self.at_least || start.elapsed() < self.time);
        let ending = parallel::until(
            in_time,
            |runner, index| self.attempt(index, runner),
            |attempt| {
                progress(1);
                Ok(findings.add(attempt))
            },
        );
        Outcome { done: findings, ending }
    }

    fn attempt(&self, index: u64, runner: &mut Runner) -> Result<Attempt> {
        let input = match self.task.input(self.inputs, index, runner) {
            Ok(input) => input,
            Err(error) => return self.skip(error),
        };
        let judge = |runner: &mut Runner| match self.new_case(index, &input, runner) {
            Ok(case) => {
                let trial = Trial::run(self.solution, self.task, Origin::Numbered(index), case, runner)?;
                Ok(Attempt::Judged(Box::new(trial)))
            }
            Err(error) => self.skip(error),
        };
        let confirmed = self.solution.executor.confirmed(runner, judge, Attempt::has_failed);
        let Confirmed { result, overruled } = confirmed.map_err(|error| self.inputs.blame(index, error))?;
        match (result, overruled) {
            (Attempt::Judged(pass), Some(Overruled { failure: Attempt::Judged(failure), recurs_warm })) => {
                self.follow_up(*failure, recurs_warm, *pass, runner)
            }
            (result, _) => Ok(result),
        }
    }

    /// Settles what to make of a warm failure, after a pass in a new process.
    fn follow_up(
        &self,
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
        // It comes and goes warm too, so the warm start is not its cause.
        if !recurs_warm && !failure.judgement.run.exit.is_over_a_limit() {
            return Ok(Attempt::Judged(Box::new(failure)));
        }
        let start = Instant::now();
        for _ in (0..FOLLOW_UP_RUNS).take_while(|_| start.elapsed() < FOLLOW_UP_TIME) {
            let again = Trial::run(self.solution, self.task, pass.origin.clone(), pass.case.clone(), runner)?;
            if again.has_failed() {
                return Ok(Attempt::Judged(Box::new(again)));
            }
        }
        Ok(Attempt::Unconfirmed(Box::new(failure)))
    }

    fn new_case(&self, index: u64, input: &[u8], runner: &mut Runner) -> Result<Case> {
        self.task.validate(input, runner)?;
        let start = Instant::now();
        let case = self.task.case(input.to_vec(), runner);
        if start.elapsed() > SLOW_ANSWER {
            self.inputs.note_slow(index);
        }
        case
    }

    /// A guess may be invalid, or too much for the reference. With any other input, that stops the run.
    fn skip(&self, error: Error) -> Result<Attempt> {
        match error {
            Error::Helper { .. } | Error::Request(..) if self.inputs.are_guesses() => {
                Ok(Attempt::Skipped(error))
            }
            _ => Err(error),
        }
    }
}

impl Findings {
    /// Says whether the search is over.
    fn add(&mut self, attempt: Attempt) -> ControlFlow<()> {
        match attempt {
            Attempt::Skipped(why) => {
                self.skipped += 1;
                self.first_skip.get_or_insert(why);
            }
            Attempt::Judged(trial) if trial.has_failed() => self.failure = Some(*trial),
            Attempt::Judged(trial) => self.add_pass(&trial),
            Attempt::Unconfirmed(trial) => {
                self.add_pass(&trial);
                self.unconfirmed.get_or_insert(*trial);
            }
        }
        stop_if(self.failure.is_some() || self.passed == 0 && self.skipped >= HOPELESS_SKIPS)
    }

    fn add_pass(&mut self, Trial { case, judgement, .. }: &Trial) {
        self.passed += 1;
        self.inputs.add(InputHash::of(&case.input));
        self.timed_out_once += u64::from(judgement.timed_out_once);
        self.has_output |= !case.expected.trim_ascii().is_empty();
        if let Some(coverage) = &mut self.coverage {
            coverage.add(&case.input);
        }
    }
}
