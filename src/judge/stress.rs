//! Runs a program on case after case until it fails.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::distinct::{DistinctInputs, InputHash};
use super::{Case, Coverage, Judgement, Solution, Task, Verdict};
use crate::error::Result;
use crate::harness::parallel::{self, Completion, Outcome};
use crate::program::{Precision, Runner};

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
    pub(crate) has_output: bool,
    pub(crate) coverage: Option<Box<dyn Coverage>>,
    pub(crate) failure: Option<JudgedCase>,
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
            |runner, index| {
                let input = self.task.input(index, runner)?;
                self.try_input(index, input, runner)
            },
            |judged| {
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

    pub(super) fn try_input(&self, index: u64, input: Vec<u8>, runner: &mut Runner) -> Result<JudgedCase> {
        let case = self.task.case(input, runner)?;
        let judgement = self.task.judge(self.solution, &case, runner, Precision::Quick)?;
        Ok(JudgedCase { index, case, judgement })
    }
}
