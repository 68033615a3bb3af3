//! Describes a counterexample.

use super::{advice, failure};
use crate::problem::compare::tokens;
use crate::problem::{Task, Verdict};
use crate::search::reduce::{Counterexample, Method};
use crate::search::stress::{JudgedCase, Stress};

/// What became of a failure that was first met at `first_size`.
pub(crate) fn reduction(task: &Task, first_size: &str, found: &Counterexample) -> String {
    let size = task.format.size(&found.failure.case.input);
    match found.method {
        Method::Edits { is_minimal: true } if size == first_size => {
            "Shrinking found no smaller one.".to_owned()
        }
        Method::Edits { is_minimal: true } => format!("Shrunk to {size}."),
        Method::Edits { is_minimal: false } if size == first_size => {
            "Shrinking found no smaller one within its budget.".to_owned()
        }
        Method::Edits { is_minimal: false } => format!("Shrunk to {size}, as far as the budget allowed."),
        Method::Nothing => "It could not be shrunk.".to_owned(),
        Method::OtherInputs => {
            let origin = task.inputs().map(|inputs| inputs.origin(found.failure.index)).unwrap_or_default();
            format!("The smallest failing input met has {size}, from {origin}.")
        }
    }
}

/// The case, what the program did, and what may explain it.
pub(crate) fn account(
    stress: &Stress<'_>,
    Counterexample { failure, other_result, passed_over_unsteady, .. }: &Counterexample,
) -> String {
    let why = stress.task.reference.as_ref().and_then(|reference| reference.explain(&failure.case.input));
    let remark = why.map(|why| format!("  ({why})")).unwrap_or_default();
    let mut text = failure::details(&stress.solution.program, &failure.case, &failure.judgement, &remark);
    if let Some(other) = other_result {
        let results = failure::contrast(&failure.judgement, other).join(", and also ");
        if [&failure.judgement, other].iter().any(|judgement| judgement.verdict == Verdict::TimeLimit) {
            text += &format!("\n\nThe time varies between runs: on this input it gave {results}.");
        } else {
            text += &format!("\n\nThe answer varies between runs: on this input it gave {results}.");
            text += "\nLook for a read outside an array or an unset variable; for C and C++, --sanitize finds the first.";
        }
    }
    if *passed_over_unsteady {
        text += "\n\nThis input fails every time. An earlier one failed only now and then, so there may be a second fault.";
    }
    if stress.task.needs_answers() && failure.case.expected.trim_ascii().is_empty() {
        text += "\nHint: the reference printed nothing, so the fault may be its own.";
    } else if let Some(hint) =
        advice::for_failure(&stress.solution.program, &failure.judgement, stress.task.limits)
    {
        text += &format!("\nHint: {hint}.");
    } else if is_of_the_same_form(failure) {
        text += "\nHint: if several answers can be right, give --checker.";
    }
    text
}

/// Whether a rejected output has as many tokens as the answer, and several, as another right one might.
fn is_of_the_same_form(JudgedCase { case, judgement, .. }: &JudgedCase) -> bool {
    let (wanted, given) = (tokens(&case.expected).count(), tokens(&judgement.run.stdout).count());
    judgement.difference.is_some() && wanted > 1 && wanted == given
}
