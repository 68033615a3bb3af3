//! Runs a solver on input after input, and keeps those on which it takes longest.

use std::time::Duration;

use super::proposal::{Allowance, Observation, Proposal, Search};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Completion, Ended, Progress, stop_if};
use crate::problem::{Case, Judgement, Solution, Task, Verdict};
use crate::program::{Precision, Runner, Starts};

/// A run this short is mostly noise, so it is made several times, and the least time counts.
const SHORT_RUN: Duration = Duration::from_millis(3);
const SHORT_RUNS: usize = 3;

pub(crate) struct Timed {
    pub(crate) case: Case,
    pub(crate) judgement: Judgement,
    pub(crate) description: String,
}

#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) tried: u64,
    /// The slowest first, and no two made alike.
    pub(crate) slowest: Vec<Timed>,
    /// The first on which it crashed, or passed a limit other than that of time.
    pub(crate) crash: Option<Timed>,
    pub(crate) skipped: u64,
    /// Why the first input that could not be used could not.
    pub(crate) first_skip: Option<Error>,
}

pub(crate) struct Slowest<'a> {
    pub(crate) solution: &'a Solution,
    /// It should take any output.
    pub(crate) task: &'a Task,
    pub(crate) allowance: Allowance,
    /// How many of the slowest are kept.
    pub(crate) kept: usize,
}

impl Slowest<'_> {
    /// It ends at the first input that is over the time limit.
    pub(crate) fn run(&self, search: &mut dyn Search<'_>, progress: Progress<'_>) -> Ended<Findings> {
        let mut findings = Findings::default();
        let ending = self.allowance.spend(
            search,
            |_, proposal, observation, runner| match self.attempt(proposal, observation, runner) {
                Err(why) if why.spoils_one_input() => Ok(Err(why)),
                timed => timed.map(Ok),
            },
            |attempt| {
                progress(1);
                findings.add(attempt);
                findings.slowest.truncate(self.kept);
                stop_if(findings.slowest.first().is_some_and(Timed::is_out_of_time))
            },
        );
        Ended { done: findings, ending }
    }

    /// As [`run`](Self::run), but the times that it gives are those of new processes.
    pub(crate) fn run_and_confirm(
        &self,
        search: &mut dyn Search<'_>,
        progress: Progress<'_>,
    ) -> Ended<Findings> {
        let mut ended = self.run(search, progress);
        if !matches!(ended.ending, Ok(Completion::Complete)) {
            return ended;
        }
        let confirmed = self.confirm(&mut ended.done);
        Ended::of(ended.done, confirmed)
    }

    fn attempt(
        &self,
        proposal: &Proposal<'_>,
        observation: &mut Observation,
        runner: &mut Runner,
    ) -> Result<Timed> {
        let input = (proposal.make)(runner)?;
        runner.with_starts(Starts::Warm, |runner| self.task.validate(&input, runner))?;
        let case = self.task.case(input, proposal.provenance, runner)?;
        let judge = |runner: &mut Runner| self.least_of_short_runs(&case, Precision::Quick, runner);
        let judgement = self
            .solution
            .executor
            .confirmed(runner, judge, |judgement| judgement.verdict != Verdict::Accepted)?
            .result;
        observation.time = Some(judgement.run.time);
        Ok(Timed { case, judgement, description: proposal.description.clone() })
    }

    fn least_of_short_runs(
        &self,
        case: &Case,
        precision: Precision,
        runner: &mut Runner,
    ) -> Result<Judgement> {
        let mut best = self.task.judge(self.solution, case, runner, precision)?;
        for _ in 1..if best.run.time < SHORT_RUN { SHORT_RUNS } else { 1 } {
            let again = self.task.judge(self.solution, case, runner, precision)?;
            best = std::cmp::min_by_key(best, again, |judgement| judgement.run.time);
        }
        Ok(best)
    }

    /// Runs each again in a new process, with nothing beside it and under the meter. Those for which no time is left are dropped.
    fn confirm(&self, findings: &mut Findings) -> Result<()> {
        let mut confirmed = 0;
        for timed in &mut findings.slowest {
            if confirmed > 0 && self.task.timer.is_up() {
                break;
            }
            if !timed.is_out_of_time() {
                timed.judgement =
                    self.least_of_short_runs(&timed.case, Precision::Exact, &mut Runner::default())?;
            }
            confirmed += 1;
        }
        findings.slowest.truncate(confirmed);
        findings.sort();
        Ok(())
    }
}

impl Timed {
    pub(crate) fn is_out_of_time(&self) -> bool {
        self.judgement.verdict == Verdict::TimeLimit
    }
}

impl Findings {
    fn add(&mut self, attempt: Result<Timed>) {
        let timed = match attempt {
            Ok(timed) => timed,
            Err(why) => {
                self.skipped += 1;
                self.first_skip.get_or_insert(why);
                return;
            }
        };
        self.tried += 1;
        if ![Verdict::Accepted, Verdict::TimeLimit].contains(&timed.judgement.verdict) {
            self.crash.get_or_insert(timed);
            return;
        }
        self.slowest.push(timed);
        self.sort();
        let mut seen = std::collections::HashSet::new();
        self.slowest.retain(|timed| seen.insert(timed.description.clone()));
    }

    fn sort(&mut self) {
        self.slowest
            .sort_by_key(|timed| std::cmp::Reverse((timed.is_out_of_time(), timed.judgement.run.time)));
    }
}
