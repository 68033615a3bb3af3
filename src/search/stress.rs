//! Runs a program on case after case until it fails.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::harness::parallel::{self, Completion, Outcome, stop_if};
use crate::problem::Checker;
use crate::problem::distinct::{DistinctInputs, InputHash};
use crate::problem::{Case, Coverage, Judgement, Solution, Task, Verdict};
use crate::program::{Precision, Runner};

/// A reference that takes longer than this over a guessed input does not keep up.
const SLOW_ANSWER: Duration = Duration::from_secs(1);
/// If this many guessed inputs are all unusable, more will not help.
const HOPELESS_SKIPS: u64 = 200;

pub(crate) struct Stress<'a> {
    pub(crate) solution: &'a Solution,
    pub(crate) task: &'a Task,
    pub(crate) count: u64,
    pub(crate) time: Duration,
    /// How many cases are tried even if the time is up.
    pub(crate) at_least: u64,
}

/// A case, and what the program made of it.
#[derive(Clone)]
pub(crate) struct JudgedCase {
    /// The number of the input from which it came.
    pub(crate) index: u64,
    pub(crate) case: Case,
    pub(crate) judgement: Judgement,
}

/// What a search for a failure met.
#[derive(Default)]
pub(crate) struct Search {
    pub(crate) passed: u64,
    pub(crate) inputs: DistinctInputs,
    /// Cases that were out of time once, and passed when run again.
    pub(crate) timed_out_once: u64,
    /// Guessed inputs that could not be used, and why the first could not.
    pub(crate) skipped: u64,
    pub(crate) first_skip: Option<Error>,
    pub(crate) has_output: bool,
    pub(crate) coverage: Option<Box<dyn Coverage>>,
    pub(crate) failure: Option<JudgedCase>,
}

/// What came of a new input.
enum Drawn {
    Judged(Box<JudgedCase>),
    Skipped(Error),
}

impl Search {
    fn add_pass(&mut self, JudgedCase { case, judgement, .. }: &JudgedCase) {
        self.passed += 1;
        self.inputs.add(InputHash::of(&case.input));
        self.timed_out_once += u64::from(judgement.timed_out_once);
        self.has_output |= !case.expected.trim_ascii().is_empty();
        if let Some(coverage) = &mut self.coverage {
            coverage.add(&case.input);
        }
    }
}

impl Stress<'_> {
    /// Finds the first failing case.
    pub(crate) fn search(&self, progress: parallel::Progress<'_>) -> Outcome<Search> {
        let mut search = Search { coverage: self.task.format.coverage(), ..Search::default() };
        let ending = self.search_into(&mut search, progress);
        Outcome { done: search, ending }
    }

    fn search_into(&self, search: &mut Search, progress: parallel::Progress<'_>) -> Result<Completion> {
        let start = Instant::now();
        parallel::until(
            (0..self.count.min(self.task.inputs()?.count()))
                .take_while(|&index| index < self.at_least || start.elapsed() < self.time),
            |runner, index| self.try_new_input(index, runner),
            |drawn| {
                let judged = match drawn {
                    Drawn::Judged(judged) => *judged,
                    Drawn::Skipped(why) => {
                        search.skipped += 1;
                        search.first_skip.get_or_insert(why);
                        return Ok(stop_if(search.passed == 0 && search.skipped >= HOPELESS_SKIPS));
                    }
                };
                if judged.judgement.verdict != Verdict::Accepted {
                    search.failure = Some(judged);
                    return Ok(ControlFlow::Break(()));
                }
                search.add_pass(&judged);
                progress(1);
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    /// Only a pass is taken from warm starts. Anything else is done again, with all programs started afresh.
    fn try_new_input(&self, index: u64, runner: &mut Runner) -> Result<Drawn> {
        let was_warm = self.solution.program.is_warm() || matches!(self.task.checker, Checker::Programs(..));
        let drawn = self.draw(index, runner);
        let passes = |drawn: &Result<Drawn>| matches!(drawn, Ok(Drawn::Judged(judged)) if judged.judgement.verdict == Verdict::Accepted);
        let confirmed = match &drawn {
            _ if !self.task.is_warm || passes(&drawn) => return drawn,
            Ok(Drawn::Skipped(_)) | Err(Error::Interrupted) => return drawn,
            // A failure that comes and goes must not be lost to a second run, if the first was fresh.
            Ok(Drawn::Judged(judged))
                if !was_warm
                    && self.task.case(judged.case.input.clone(), &mut Runner::fresh())?.expected
                        == judged.case.expected =>
            {
                return drawn;
            }
            // A generator may not give the same input again.
            Ok(Drawn::Judged(judged)) => {
                let again =
                    runner.fresh_if(true, |runner| self.try_input(index, judged.case.input.clone(), runner));
                again.map(|judged| Drawn::Judged(Box::new(judged)))
            }
            Err(_) => runner.fresh_if(true, |runner| self.draw(index, runner)),
        };
        if passes(&confirmed) {
            self.solution.program.cool_down();
        }
        confirmed
    }

    fn draw(&self, index: u64, runner: &mut Runner) -> Result<Drawn> {
        let inputs = self.task.inputs()?;
        let mut make_case = || {
            let input = self.task.input(index, runner)?;
            self.task.validate(&input, runner)?;
            let start = Instant::now();
            let case = self.task.case(input, runner);
            if start.elapsed() > SLOW_ANSWER {
                inputs.note_slow(index);
            }
            case
        };
        match make_case() {
            Ok(case) => {
                let judgement = self.task.judge(self.solution, &case, runner, Precision::Quick)?;
                Ok(Drawn::Judged(Box::new(JudgedCase { index, case, judgement })))
            }
            Err(why @ (Error::Helper { .. } | Error::Request(_))) if inputs.are_guesses() => {
                Ok(Drawn::Skipped(why))
            }
            Err(error) => Err(error),
        }
    }

    pub(super) fn try_input(&self, index: u64, input: Vec<u8>, runner: &mut Runner) -> Result<JudgedCase> {
        let case = self.task.case(input, runner)?;
        let judgement = self.task.judge(self.solution, &case, runner, Precision::Quick)?;
        Ok(JudgedCase { index, case, judgement })
    }
}
