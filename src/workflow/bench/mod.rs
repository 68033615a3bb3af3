//! Measures solvers against the first, on groups of cases: by their times, or by the scores of their outputs.

pub(crate) mod by_score;
pub(crate) mod by_time;
mod page;
mod plan;
mod promotion;
mod report;

use rayon::prelude::*;

use crate::base::error::Result;
use crate::base::events::{Events, Stage};
use crate::problem::{Role, Solution, Task};
use crate::program::Runnable;
pub(crate) use plan::{CaseOptions, Plan, each_or_none, refuse_too_many_groups};
pub(crate) use promotion::Promotion;
pub(crate) use report::{BenchReport, Findings, Wrong};

/// A comparison needs every contestant, so one that cannot be built is an error.
fn build_all(task: &Task, programs: &[Runnable], events: &dyn Events) -> Result<Vec<Solution>> {
    let _building = events.begin(Stage::Building, None);
    let built =
        programs.par_iter().map(|program| task.builder.build(program, Role::UnderTest).map(Solution::new));
    let solutions: Vec<Solution> = built.collect::<Result<_>>()?;
    task.builder.refuse_idle_flags(solutions.iter().filter_map(|solution| solution.executor.program()))?;
    task.builder.report_to(events);
    Ok(solutions)
}
