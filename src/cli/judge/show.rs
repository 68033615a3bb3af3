//! Prints `judge`'s results.

use crate::cli::console::{BAD, GOOD, partial_label, width};
use crate::cli::output::Output;
use crate::error::Result;
use crate::harness::parallel::Completion;
use crate::io::text::{counted, printable, shown};
use crate::problem::package::Keeping;
use crate::problem::scorecard::{Failure, Scorecard};
use crate::problem::suite::Suite;
use crate::problem::{Readiness, Task, Verdict};
use crate::report::verdicts::Verdicts;
use crate::report::{advice, failure};

/// With more programs than this, each gets only a row.
const MOST_EXPLAINED: usize = 4;

/// Says whether all held.
pub(super) fn show(
    verdicts: &Verdicts<'_>,
    task: &Task,
    suite: &Suite,
    completion: Completion,
    output: &Output,
) -> Result<bool> {
    let Verdicts { cards, promises, .. } = *verdicts;
    let is_few = promises.is_empty() && cards.len() <= MOST_EXPLAINED;
    let has_runs = cards.iter().any(|card| card.submission.solution().is_some() && !card.results.is_empty());
    let by_case =
        Some(verdicts.by_case()).filter(|table| is_few && (cards.len() == 1 || table.width() <= width()));
    match by_case {
        Some(table) if has_runs => output.say(table)?,
        Some(_) => {}
        None => output.say(verdicts.by_program(width()))?,
    }
    for table in verdicts.by_group(width()).into_iter().filter(|_| has_runs) {
        output.say(format_args!("\n{table}"))?;
    }
    let mut last_advice = "";
    for (at, why) in cards.iter().filter_map(|card| card.not_run.as_deref()).enumerate() {
        // The same advice is given once.
        let (cause, advice) = why.split_once("; ").unwrap_or((why, ""));
        let why = if std::mem::replace(&mut last_advice, advice) == advice { cause } else { why };
        output.tell(format_args!("{}Not run: {why}", if at == 0 { "\n" } else { "" }))?;
    }
    if !promises.is_empty() {
        return show_promises(verdicts, task, suite, completion, output);
    }

    let is_accepted = |card: &Scorecard<'_>| card.verdict() == Some(Verdict::Accepted);
    if is_few {
        cards.iter().try_for_each(|card| explain(card, task, suite, output))?;
        output.say("")?;
        cards.iter().try_for_each(|card| sum_up(card, completion, output))?;
    } else {
        let (accepted, inputs) = (
            cards.iter().filter(|card| is_accepted(card)).count(),
            cards.iter().map(Scorecard::inputs).max_by_key(|inputs| inputs.count()),
        );
        output.say(format_args!(
            "\n{accepted} of {} accepted, on {}.{}",
            counted(cards.len(), "program"),
            inputs.unwrap_or_default(),
            partial_label(completion)
        ))?;
        if accepted < cards.len() {
            output.say("Judge one by itself to see how it fails.")?;
        }
    }
    Ok(cards.iter().all(is_accepted))
}

fn show_promises(
    verdicts: &Verdicts<'_>,
    task: &Task,
    suite: &Suite,
    completion: Completion,
    output: &Output,
) -> Result<bool> {
    if completion == Completion::Partial {
        return output
            .say(format_args!("\nThe promises are not settled.{}", partial_label(completion)))
            .map(|()| false);
    }
    let (mut kept, mut broken, mut unchecked) = (0, 0, 0);
    for (card, promise) in verdicts.cards.iter().zip(verdicts.promises) {
        let name = printable(&card.submission.name);
        match promise.keeping(card) {
            Keeping::Kept => kept += 1,
            Keeping::Broken => {
                broken += 1;
                output.tell(format_args!(
                    "\n{BAD}Broken promise{BAD:#}: {name} should get {promise}, under a limit of {:?}.",
                    card.limits.time
                ))?;
                explain(card, task, suite, output)?;
            }
            Keeping::Unchecked(why) => {
                unchecked += 1;
                if card.not_run.is_none() {
                    output.say(format_args!("\nUnchecked: {name}, as {why}."))?;
                }
            }
        }
    }
    let inputs =
        verdicts.cards.iter().map(Scorecard::inputs).max_by_key(|inputs| inputs.count()).unwrap_or_default();
    output.say(format_args!(
        "\nPromises: {kept} kept, {broken} broken and {unchecked} unchecked, on {inputs}."
    ))?;
    // A run that could check nothing has shown nothing.
    Ok(broken == 0 && kept > 0)
}

fn sum_up(card: &Scorecard<'_>, completion: Completion, output: &Output) -> Result<()> {
    let Some(verdict) = card.verdict() else { return Ok(()) };
    let (style, inputs) = if verdict == Verdict::Accepted {
        (GOOD, format!(" ({})", card.inputs()))
    } else {
        (BAD, String::new())
    };
    let (name, accepted, cases) = (printable(&card.submission.name), card.accepted(), card.results.len());
    output.say(format_args!(
        "{style}{verdict}{style:#} {name}: {accepted} of {cases} accepted{}{inputs}",
        partial_label(completion)
    ))?;
    match card.results.iter().filter(|result| result.timed_out_once).count() {
        0 => Ok(()),
        count => output.say(format_args!(
            "  The time varies between runs: on {} it ran out once, and not when run again alone.",
            counted(count, "case")
        )),
    }
}

/// Shows a program's compile error or first failure.
fn explain(card: &Scorecard<'_>, task: &Task, suite: &Suite, output: &Output) -> Result<()> {
    let name = printable(&card.submission.name);
    if let Readiness::DoesNotCompile(error) = &card.submission.readiness {
        return output.tell(format_args!("\n{name} {}", advice::compile_error_with_hint(error)));
    }
    let (Some(solution), Some(Failure { place, case, judgement })) =
        (card.submission.solution(), &card.first_failure)
    else {
        return Ok(());
    };
    output.say(format_args!(
        "\n{name} first fails on {}: {}",
        printable(&suite.entries[*place].name),
        failure::headline(judgement)
    ))?;
    output.say(failure::details(&solution.program, case, judgement, ""))?;
    if let Some(hint) = advice::for_failure(&solution.program, judgement, card.limits) {
        output.say(format_args!("Hint: {hint}."))?;
    }
    if judgement.difference.is_none() {
        return Ok(());
    }
    if task.reference_agrees(&case.input, &judgement.run.stdout) {
        output.say("Hint: the reference gives the program's answer, so the answer file may be wrong.")?;
    } else if let Some(checker) = &suite.unused_checker {
        output.say(format_args!(
            "Hint: only tokens were compared; if {} is this problem's checker, give it with --checker.",
            shown(checker)
        ))?;
    }
    Ok(())
}
