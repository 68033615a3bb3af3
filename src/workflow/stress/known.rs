//! Tries the inputs that are at hand, before any new one: the samples, the suite, and the last counterexample.

use crate::base::error::{Error, Result};
use crate::base::events::Events;
use crate::base::notice::Notice;
use crate::base::outcome::Outcome;
use crate::problem::{Provenance, Solution, Task};
use crate::program::Runner;
use crate::search::given::try_cases;
use crate::search::{Origin, Trial};
use crate::workflow::out_folder::OutFolder;

#[derive(Default)]
pub(super) struct Known {
    pub(super) passed: u64,
    pub(super) untried: u64,
    pub(super) failure: Option<Trial>,
    /// Set if the reference misses an answer too, and so can serve for nothing.
    pub(super) reference_miss: Option<Error>,
}

/// The solution comes first. It is an error if only the reference misses an answer.
pub(super) fn try_given(solution: &Solution, task: &Task, events: &dyn Events) -> Result<Known> {
    let given = try_cases(solution, task, &task.given_cases()?, events)?;
    let certain = given.failure.as_ref().filter(|trial| trial.outcome(task) == Outcome::Failed);
    let mut reference_miss = task.reference_miss()?;
    if let (None, Some(Trial { origin: Origin::Given(name), case, judgement })) = (&reference_miss, certain)
        && judgement.difference.is_some()
    {
        reference_miss = task.reference_miss_on(case, name)?;
    }
    match reference_miss {
        // Without a statement, nothing says that there is just one right answer.
        Some(miss) if certain.is_none() || task.spec.statement.is_none() => Err(miss),
        _ => {
            Ok(Known { passed: given.passed, untried: given.untried, failure: given.failure, reference_miss })
        }
    }
}

/// After an edit of the solution, the likeliest input to fail is the one that failed before.
pub(super) fn retry(
    solution: &Solution,
    task: &Task,
    out: &OutFolder<'_>,
    events: &dyn Events,
) -> Result<Option<Trial>> {
    let task = &task.clone().with_short_reference_limit();
    let runner = &mut Runner::default();
    let mut trials = Vec::new();
    for (input, provenance) in out.last_counterexamples(&task.checksum_of_inputs().unwrap_or_default()) {
        // One from another problem must not be taken for one of this.
        let Some(provenance) = provenance.or(task.describes(&input).then_some(Provenance::Shape)) else {
            continue;
        };
        if !task.is_valid(&input)? {
            continue;
        }
        // The reference may be too slow for an input that showed a crash or a time-out.
        let (task, case) = match task.case(input.clone(), provenance, runner) {
            Ok(case) => (task.clone(), case),
            Err(_) => (task.without_checking(), task.without_checking().case(input, provenance, runner)?),
        };
        let origin = Origin::Given("the last counterexample".to_owned());
        let trial = Trial::run(solution, &task, origin, case, runner)?;
        if trial.outcome(&task) == Outcome::Failed {
            return Ok(Some(trial));
        }
        trials.push(trial);
    }
    if trials.first().is_some_and(|trial| trial.case.has_answer) && !trials.iter().any(Trial::has_failed) {
        events.notice(Notice::LastCounterexamplePasses);
    }
    Ok(trials.into_iter().find(Trial::has_failed))
}
