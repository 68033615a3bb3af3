//! One group of cases, with the programs that are scored on it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::kept::Spool;
use super::table::ScoreSettings;
use crate::base::error::{Result, error};
use crate::base::io::checksum::checksum;
use crate::base::io::text::printable;
use crate::base::lock::lock;
use crate::base::parallel::Completion;
use crate::bench::score::{CaseId, Contest, Mark, Played, Racing, Scoreboard, play};
use crate::problem::{Case, Failure, Solution, Task, Verdict, on_case};
use crate::program::{Precision, Runner};
use crate::runs::shard::Shard;
use crate::runs::{Experiment, Sink, Tally};
use crate::workflow::bench::plan::Plan;
use crate::workflow::bench::report::Wrong;

/// So many hexadecimal digits tell the inputs of two runs apart.
const HASH_DIGITS: usize = 12;

/// What all groups share.
pub(super) struct Field {
    pub(super) task: Task,
    solutions: Vec<Solution>,
    pub(super) spool: Option<Spool>,
    racing: Racing,
    /// By contestant, each with its case's index.
    failures: Mutex<BTreeMap<usize, (u64, Wrong)>>,
}

pub(crate) struct ScoredGroup {
    pub(super) field: Arc<Field>,
    pub(super) settings: ScoreSettings,
    pub(super) older_digest: String,
    pub(super) plan: Plan,
    /// How many the run has, itself included.
    pub(super) groups: usize,
}

impl Field {
    pub(super) fn new(task: Task, solutions: Vec<Solution>, spool: Option<Spool>, racing: Racing) -> Self {
        Self { task, solutions, spool, racing, failures: Mutex::default() }
    }

    pub(super) fn first_failures(&self) -> Vec<Wrong> {
        lock(&self.failures).values().map(|(_, failure)| failure.clone()).collect()
    }

    /// Runs end in any order, so the first is that of the least index.
    fn note_failure(&self, contestant: usize, index: u64, failure: Wrong) {
        let mut failures = lock(&self.failures);
        if failures
            .get(&contestant)
            .is_none_or(|(earlier, first)| first.group == failure.group && index < *earlier)
        {
            failures.insert(contestant, (index, failure));
        }
    }
}

impl Experiment for ScoredGroup {
    type Tally = Scoreboard;

    fn settings(&self) -> ScoreSettings {
        self.settings.clone()
    }

    fn older_digest(&self) -> Option<String> {
        Some(self.older_digest.clone())
    }

    fn empty_tally(&self) -> Scoreboard {
        let names = self.field.solutions.iter().map(|solution| solution.executor.name().to_owned());
        Scoreboard::new(self.settings.goal, names)
    }

    fn run(&self, shard: Shard, done: &Scoreboard, sink: Sink<'_, Scoreboard>) -> Result<Completion> {
        // Shards would each drop others, and then not add up.
        let racing = if shard == Shard::WHOLE { self.field.racing } else { Racing::RunAll };
        play(self, done, shard.rest(self.settings.count, done.cases()), racing, self.groups, sink)
    }
}

impl Contest for ScoredGroup {
    /// With its index.
    type Case = (u64, Case);

    fn case(&self, index: u64, runner: &mut Runner) -> Result<(CaseId, Self::Case)> {
        let task = &self.field.task;
        let (name, case) = match &self.plan {
            Plan::Made(inputs) => ((index + 1).to_string(), task.new_case(&**inputs, index, runner)?),
            Plan::Stored(entries) => {
                (entries[index as usize].name.clone(), task.load(&entries[index as usize])?)
            }
        };
        let hash = checksum(&case.input)[..HASH_DIGITS].to_owned();
        Ok((CaseId { name, hash, bytes: case.input.len() as u64 }, (index, case)))
    }

    fn run(
        &self,
        contestant: usize,
        id: &CaseId,
        (index, case): &Self::Case,
        runner: &mut Runner,
    ) -> Result<Played> {
        let (task, solution) = (&self.field.task, &self.field.solutions[contestant]);
        let (group, solver) = (&self.settings.group, solution.executor.name());
        let judgement =
            task.judge(solution, case, runner, Precision::Quick).map_err(|error| on_case(error, &id.name))?;
        if let Some(spool) = &self.field.spool {
            spool.add((group, &id.name), &case.input, contestant, &judgement.run.stdout)?;
        }
        let mark = match (judgement.verdict, judgement.score) {
            (Verdict::Accepted, Some(score)) => Mark::Scored(score.points(1.0)),
            (Verdict::Accepted, None) => {
                let error =
                    error!(Input, "{} got no score on case {}", printable(solver), printable(&id.name));
                return Err(
                    error.with_advice("give --scorer, or have it or its checker print `Score = N` on stderr")
                );
            }
            (verdict, _) => {
                let failure = Failure::new(&solution.executor, case, &judgement, task);
                let first = Wrong {
                    solver: solver.to_owned(),
                    group: group.clone(),
                    case: id.name.clone(),
                    failure: Some(failure),
                    reason: None,
                    files: None,
                };
                self.field.note_failure(contestant, *index, first);
                Mark::Failed(verdict)
            }
        };
        Ok(Played { mark, time: judgement.run.time })
    }
}
