//! Tries a solver on the cases that the user gave, before any new input.

use super::{Origin, Trial};
use crate::base::error::Result;
use crate::base::events::Events;
use crate::base::notice::Notice;
use crate::base::parallel::{self, Ended, stop_if};
use crate::problem::{Entry, Solution, Task, on_case};
use crate::program::Runner;

#[derive(Default)]
pub(crate) struct GivenResults {
    pub(crate) passed: u64,
    pub(crate) failure: Option<Trial>,
}

/// Stops at the first failure. A case that cannot be used is named, and passed over.
pub(crate) fn try_cases(
    solution: &Solution,
    task: &Task,
    entries: &[Entry],
    events: &dyn Events,
) -> Result<GivenResults> {
    let mut results = GivenResults::default();
    let ending = parallel::until(
        entries.iter(),
        |runner, entry| {
            try_case(solution, task, entry, events, runner).map_err(|error| on_case(error, &entry.name))
        },
        |trial| {
            match trial {
                Some(trial) if trial.has_failed() => results.failure = Some(trial),
                Some(_) => results.passed += 1,
                None => {}
            }
            Ok(stop_if(results.failure.is_some()))
        },
    );
    Ended { done: results, ending }.whole()
}

fn try_case(
    solution: &Solution,
    task: &Task,
    entry: &Entry,
    events: &dyn Events,
    runner: &mut Runner,
) -> Result<Option<Trial>> {
    let mut case = task.load(entry)?;
    // A package's own validators take other flags for each group, and its cases are trusted.
    if task.spec.validator.is_some() && !task.is_valid(&case.input)? {
        events.notice(Notice::CaseIsInvalid { case: entry.name.clone() });
        return Ok(None);
    }
    if !case.has_answer {
        case = match task.answered(case, runner) {
            Err(why) if why.is_helper() => {
                events.notice(Notice::CaseLeftOut { case: entry.name.clone(), why: why.summary() });
                return Ok(None);
            }
            answered => answered?,
        };
    }
    let trial = Trial::run(solution, task, Origin::Given(format!("case {}", entry.name)), case, runner)?;
    if trial.judgement.difference.is_some() && task.reference_agrees(&trial.case, &trial.judgement.run.stdout)
    {
        let suite = task.suite.as_ref().map(|suite| suite.path.clone()).unwrap_or_default();
        events.notice(Notice::ReferenceMissesExample { case: entry.name.clone(), suite });
        return Ok(None);
    }
    Ok(Some(trial))
}
