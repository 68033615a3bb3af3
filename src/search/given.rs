//! Tries a solver on the cases that the user gave, before any new input.

use super::{Origin, Trial};
use crate::base::error::Result;
use crate::base::events::Events;
use crate::base::notice::Notice;
use crate::base::outcome::Outcome;
use crate::base::parallel::{self, Ended, stop_if};
use crate::problem::{Doubt, Entry, Solution, Task, on_case, titled};
use crate::program::Runner;

#[derive(Default)]
pub(crate) struct GivenResults {
    pub(crate) passed: u64,
    /// Those that came after a certain failure, or after the time was up.
    pub(crate) untried: u64,
    /// The first that is certain, or else the first.
    pub(crate) failure: Option<Trial>,
}

/// Stops at the first certain failure. A case that cannot be used is named, and passed over.
pub(crate) fn try_cases(
    solution: &Solution,
    task: &Task,
    entries: &[Entry],
    events: &dyn Events,
) -> Result<GivenResults> {
    let mut results = GivenResults { untried: entries.len() as u64, ..GivenResults::default() };
    let ending = parallel::until(
        entries.iter().enumerate().take_while(|&(index, _)| index == 0 || !task.timer.is_up()),
        |runner, (_, entry)| {
            try_case(solution, task, entry, events, runner).map_err(|error| on_case(error, &entry.name))
        },
        |trial| {
            results.untried -= 1;
            let Some(trial) = trial else { return Ok(stop_if(false)) };
            let outcome = trial.outcome(task);
            match outcome {
                Outcome::Passed => results.passed += 1,
                Outcome::Undecided => drop(results.failure.get_or_insert(trial)),
                Outcome::Failed => results.failure = Some(trial),
            }
            Ok(stop_if(outcome == Outcome::Failed))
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
    let unchecked = (!case.has_answer && !task.can_check_new_inputs()).then(|| task.without_checking());
    let task = unchecked.as_ref().unwrap_or(task);
    if !case.has_answer {
        case = match task.answered(case, runner) {
            Err(why) if why.is_helper() => {
                events.notice(Notice::CaseLeftOut { case: entry.name.clone(), why: why.summary() });
                return Ok(None);
            }
            answered => answered?,
        };
    }
    let trial = Trial::run(solution, task, Origin::Given(titled(&entry.name)), case, runner)?;
    // Where the stored answer is only one of several, the reference's is as good.
    let is_another = matches!(trial.judgement.doubt.as_deref(), Some(Doubt::SeveralAnswers(_)));
    let is_the_references = is_another && task.reference_agrees(&trial.case, &trial.judgement.run.stdout);
    Ok((!is_the_references).then_some(trial))
}
