//! The reports of `stress` and `shrink`, as text.

use std::fmt;

use super::{Extent, StressReport, Unconfirmed};
use crate::base::error::Result;
use crate::base::io::text::{counted, printable};
use crate::base::parallel::Completion;
use crate::base::render::screen::{Look, Screen, partial_label};
use crate::base::render::units::milliseconds;
use crate::problem::failure::text;
use crate::problem::{ValidationGap, Verdict};
use crate::program::CompileError;
use crate::search::minimize::Shrinking;
use crate::workflow::counterexample::{Counterexample, Edits};
use crate::workflow::out_folder::SavedFiles;
use crate::workflow::shrink::ShrinkReport;

/// `commands` reproduce a saved counterexample.
pub(crate) fn of_stress(
    report: &StressReport,
    ending: &Result<Completion>,
    commands: &[String],
    look: Look,
) -> Screen {
    let mut screen = Screen::default();
    let name = printable(&report.solution);
    match (&report.compile_error, &report.counterexample, ending) {
        (Some(error), ..) => screen.say(does_not_compile(&name, error, look)),
        (_, Some(found), _) => show_counterexample(&mut screen, &name, found, commands, look),
        (.., Ok(completion)) => show_pass(&mut screen, report, *completion, look),
        (.., Err(_)) => {
            screen.say(format_args!(
                "{name} passed {}, and was judged no further.",
                counted(report.passed, "case")
            ));
        }
    }
    screen.hint(report.hint);
    screen
}

pub(crate) fn of_shrink(report: &ShrinkReport, commands: &[String], look: Look) -> Screen {
    let mut screen = Screen::default();
    let name = printable(&report.solution);
    match (&report.compile_error, &report.counterexample) {
        (Some(error), _) => screen.say(does_not_compile(&name, error, look)),
        (_, Some(found)) => show_counterexample(&mut screen, &name, found, commands, look),
        _ => screen.say(format_args!(
            "{}: {name} is right on {}, so there is nothing to shrink.",
            look.good("No failure"),
            printable(&report.input)
        )),
    }
    screen
}

impl fmt::Display for StressReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        of_stress(self, &Ok(Completion::Complete), &[], Look::PLAIN).fmt(f)
    }
}

impl fmt::Display for ShrinkReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        of_shrink(self, &[], Look::PLAIN).fmt(f)
    }
}

fn does_not_compile(name: &str, error: &CompileError, look: Look) -> String {
    format!("{}: {name} {}", look.bad("CE"), error.with_hint_below())
}

fn show_pass(screen: &mut Screen, report: &StressReport, completion: Completion, look: Look) {
    screen.say(format_args!(
        "{}: {} passed {} in {:.2} s (seed {}), on {}{}",
        if report.unconfirmed.is_some() { look.bad("Unconfirmed failure") } else { look.good("No failure") },
        printable(&report.solution),
        counted(report.passed, "case"),
        report.seconds,
        report.seed,
        report.distinct_inputs,
        partial_label(completion)
    ));
    if report.given_passed > 0 {
        screen.say(format_args!(
            "Before those, it passed the suite's {}.",
            counted(report.given_passed, "case")
        ));
    }
    if let Some(Unconfirmed { failure, files }) = &report.unconfirmed {
        screen.say("\nIt failed this case when started warm, and then never in a new process. The warm start may be the cause, or");
        screen.say("a rare fault: run again with --fresh.");
        screen.say(format_args!("\n{}\n{}", text::headline(failure), text::details(failure, "")));
        if let Some(files) = files {
            show_files(screen, files, &[]);
        }
    }
    if let Some(coverage) = &report.coverage {
        screen.say(coverage);
    }
    show_extent(screen, &report.extent);
    if let Some(why) = &report.first_skip {
        screen.say(format_args!(
            "Skipped {} made from the shape; the first, as {why}",
            counted(report.skipped, "input")
        ));
    }
    if report.timed_out_once > 0 {
        screen.say(text::time_varies(report.timed_out_once));
    }
}

fn show_extent(screen: &mut Screen, extent: &Extent) {
    /// More than this many are only counted.
    const LINES_LISTED: usize = 15;
    if let Some(largest) = &extent.largest_compared {
        screen.say(format_args!(
            "The largest input compared: {largest}. The slowest run took {}.",
            milliseconds(extent.slowest_ms)
        ));
    }
    if let Some(largest) = &extent.largest_uncompared {
        let inputs = counted(extent.uncompared, "input");
        screen.say(format_args!("The reference was too slow for {inputs}, up to {largest}; only a crash or a time-out could show there."));
    }
    let lines: Vec<String> = extent.unreached_lines.iter().take(LINES_LISTED).map(u32::to_string).collect();
    let traced = counted(extent.traced, "small input");
    match extent.unreached_lines.len() {
        _ if extent.traced == 0 => {}
        0 => screen.say(format_args!("The {traced} that were traced reached every branch.")),
        count @ ..=LINES_LISTED => screen.say(format_args!(
            "None of the {traced} that were traced reached line{} {}.",
            if count > 1 { "s" } else { "" },
            lines.join(", ")
        )),
        count => screen.say(format_args!(
            "None of the {traced} that were traced reached {count} lines, of which the first are {}.",
            lines.join(", ")
        )),
    }
}

fn show_counterexample(
    screen: &mut Screen,
    name: &str,
    found: &Counterexample,
    commands: &[String],
    look: Look,
) {
    screen.say(format_args!(
        "{name} fails on {}, {}. {}",
        printable(&found.found_at),
        found.first_size,
        reduction(found)
    ));
    screen.say(format_args!("\n{}", look.bad(text::headline(&found.failure))));
    let remark = found.explanation.as_ref().map(|why| format!("  ({why})")).unwrap_or_default();
    screen.say(text::details(&found.failure, &remark));
    if let Some(other) = &found.other_result {
        let results = text::contrast(&found.failure, other).join(", and also ");
        if found.failure.verdict == Verdict::TimeLimit || other.verdict == Verdict::TimeLimit {
            screen.say(format_args!("\nThe time varies between runs: on this input it gave {results}."));
        } else {
            screen.say(format_args!("\nThe answer varies between runs: on this input it gave {results}."));
            screen.say("Look for a read outside an array or an unset variable; for C and C++, --sanitize finds the first.");
        }
    }
    if found.passed_over_flaky {
        screen.say("\nThis input fails every time. An earlier one failed only now and then, so there may be a second fault.");
    }
    if let Some(hint) = found.failure.hint {
        screen.say(hint.line());
    }
    if let Some(edits) = found.edits {
        screen.say(format_args!("\n{}", edits_text(edits, found)));
    }
    if let Some(doubts) = found.statement.as_ref().filter(|_| !found.is_validated) {
        doubts.lines().iter().for_each(|line| screen.say(line));
    }
    match found.validation_gap {
        Some(ValidationGap::SkippedValidator) => screen
            .say("A validator of the package was skipped and has not seen this input, so it may be illegal."),
        Some(ValidationGap::LaxValidator) => {
            screen.say("The validator accepts rubbish, so this input may be illegal.")
        }
        None => {}
    }
    if let Some(files) = &found.files {
        show_files(screen, files, commands);
    }
}

/// What became of the failure that was first met.
fn reduction(found: &Counterexample) -> String {
    let size = &found.size;
    let is_smaller = *size != found.first_size;
    match found.shrinking {
        Shrinking::Minimal if is_smaller => format!("Shrunk to {size}."),
        Shrinking::Minimal if found.has_shrunk => "Simplified, at the same size.".to_owned(),
        Shrinking::Minimal => "Shrinking found no smaller one.".to_owned(),
        Shrinking::OutOfBudget if found.has_shrunk => {
            format!("Shrunk to {size}, as far as the budget allowed.")
        }
        Shrinking::OutOfBudget => "Shrinking found no smaller one within its budget.".to_owned(),
        Shrinking::OtherInputs => {
            format!(
                "The smallest failing input met has {size}, from {}.",
                found.source.as_deref().unwrap_or_default()
            )
        }
        Shrinking::SlowBySize => "It is slow because it is large, so it was not shrunk.".to_owned(),
        Shrinking::Impossible => "It could not be shrunk.".to_owned(),
    }
}

fn edits_text(edits: Edits, found: &Counterexample) -> &'static str {
    match edits {
        Edits::Shape if found.is_validated => {
            "Edits kept the shape of the input, and the validator accepts the result."
        }
        Edits::Shape if found.statement.is_some() => {
            "The input keeps all that was understood of the statement."
        }
        Edits::Shape if found.validation_gap.is_some() => "Edits kept the shape of the input.",
        Edits::Shape => {
            "Edits kept the shape of the input. There was no --validator, so read the result against the statement."
        }
        Edits::Text => {
            "No shape fits, so lines and words were dropped and lowered as far as the validator allowed."
        }
        Edits::None if found.shrinking == Shrinking::OtherInputs => {
            "No shape fits, so only other seeds were tried. Give --shape or --validator to shrink further."
        }
        Edits::None => "No shape fits, so no edit is safe. Give --shape or --validator.",
    }
}

fn show_files(screen: &mut Screen, files: &SavedFiles, commands: &[String]) {
    screen.say("");
    if let Some(first) = &files.first_failure {
        screen.say(format_args!("The first failing input is kept as {}.", printable(first)));
    }
    let answer =
        files.answer.as_ref().map(|answer| format!(" and {}", printable(answer))).unwrap_or_default();
    let reproduce = if commands.is_empty() {
        String::new()
    } else {
        format!(" To reproduce:\n  {}", commands.join("\n  "))
    };
    screen.say(format_args!("Saved {}{answer}.{reproduce}", printable(&files.input)));
}
