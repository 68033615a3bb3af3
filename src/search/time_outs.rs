//! Tells a hang, which is worth shrinking, from a program that is slow on any large input.

use std::time::Duration;

use super::Trial;
use super::reduce::halves;
use crate::base::error::Result;
use crate::problem::{Provenance, Simplifier, Solution, Task, Verdict};
use crate::program::{Limits, Runner};

/// What a program gets for a small input, beyond its start-up, while a hang is shrunk.
const SHORT_LIMIT: Duration = Duration::from_millis(50);

/// Work that is at most cubic leaves half of an input more than this share of the time.
const SHARE_OF_A_HALF: f64 = 0.05;

/// Whether halving the input again and again ends the time-out with a run that is still slow.
pub(super) fn is_slow_by_size(
    solution: &Solution,
    task: &Task,
    simplifier: &dyn Simplifier,
    failure: &Trial,
) -> Result<bool> {
    /// Each costs a whole time limit. A program that is slow by size is seldom more than 64 times too slow.
    const MAX_HALVINGS: usize = 3;
    let task = &task.without_checking();
    let slow = task
        .limits
        .time
        .mul_f64(SHARE_OF_A_HALF)
        .max(SHORT_LIMIT + solution.executor.startup().typical_time());
    let mut input = failure.case.input.clone();
    for _ in (0..MAX_HALVINGS).take_while(|_| !task.timer.is_up()) {
        let Some(half) = halves(&input, simplifier).next() else { break };
        let runner = &mut Runner::default();
        let trial = Trial::run(
            solution,
            task,
            failure.origin.clone(),
            task.case(half, Provenance::Shape, runner)?,
            runner,
        )?;
        if trial.judgement.verdict != Verdict::TimeLimit {
            return Ok(trial.judgement.run.time > slow);
        }
        input = trial.case.input;
    }
    Ok(false)
}

pub(super) fn with_short_limit(task: &Task, solution: &Solution) -> Task {
    let mut task = task.clone();
    task.limits = Limits {
        time: task.limits.time.min(SHORT_LIMIT + solution.executor.startup().typical_time()),
        ..task.limits
    };
    task
}
