//! The reports of `stress` and `shrink`, as text.

use std::fmt;

use super::{Extent, StressReport, Unconfirmed};
use crate::base::error::Result;
use crate::base::hint::Hint;
use crate::base::io::text::{counted, printable};
use crate::base::outcome::Outcome;
use crate::base::parallel::Completion;
use crate::base::render::screen::{Look, Screen, partial_label};
use crate::base::render::units::milliseconds;
use crate::base::terms::in_callers_terms;
use crate::problem::failure::text;
use crate::problem::{Doubt, ValidationGap, Verdict};
use crate::program::CompileError;
use crate::search::minimize::Shrinking;
use crate::workflow::counterexample::{Counterexample, Edits};
use crate::workflow::next_steps::NextSteps;
use crate::workflow::shrink::ShrinkReport;

pub(crate) fn of_stress(
    report: &StressReport,
    ending: &Result<Completion>,
    steps: &NextSteps,
    look: Look,
) -> Screen {
    let mut screen = Screen::default();
    let name = printable(&report.solution);
    match (&report.compile_error, &report.counterexample, ending) {
        (Some(error), ..) => screen.say(does_not_compile(&name, error, look)),
        (_, Some(found), _) => show_counterexample(&mut screen, &name, found, steps, look),
        (.., Ok(completion)) => show_pass(&mut screen, report, *completion, look),
        (.., Err(_)) => {
            screen.say(format_args!(
                "{name} passed {}, and was judged no further.",
                counted(report.passed, "case")
            ));
        }
    }
    if let Some(Unconfirmed { failure, files }) = &report.sanitizer_report {
        screen.say(
            "\nA sanitizer reports undefined behaviour on this input. What that does may differ on a judge.",
        );
        screen.say(text::details(failure, ""));
        NextSteps::default().show(&mut screen, &failure.doubts, files.as_ref());
    }
    screen.hint(report.hint());
    screen
}

pub(crate) fn of_shrink(report: &ShrinkReport, steps: &NextSteps, look: Look) -> Screen {
    let mut screen = Screen::default();
    let name = printable(&report.solution);
    match (&report.compile_error, &report.counterexample) {
        (Some(error), _) => screen.say(does_not_compile(&name, error, look)),
        (_, Some(found)) => show_counterexample(&mut screen, &name, found, steps, look),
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
        of_stress(self, &Ok(Completion::Complete), &NextSteps::default(), Look::PLAIN).fmt(f)
    }
}

impl fmt::Display for ShrinkReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        of_shrink(self, &NextSteps::default(), Look::PLAIN).fmt(f)
    }
}

fn does_not_compile(name: &str, error: &CompileError, look: Look) -> String {
    format!("{}: {name} {}", look.bad("CE"), error.with_hint_below())
}

fn show_pass(screen: &mut Screen, report: &StressReport, completion: Completion, look: Look) {
    let (heading, verb) = match report.outcome() {
        Outcome::Passed if report.is_unchecked => (look.good("No crash"), "ran"),
        Outcome::Passed => (look.good("No failure"), "passed"),
        _ => (look.doubtful("Undecided"), "got through"),
    };
    screen.say(format_args!(
        "{heading}: {} {verb} {} in {:.2} s (seed {}), on {}{}",
        printable(&report.solution),
        counted(report.passed, "case"),
        report.seconds,
        report.seed,
        report.distinct_inputs,
        partial_label(completion)
    ));
    if let Some(shortfall) = &report.shortfall {
        screen.advise(shortfall);
    }
    if report.is_unchecked {
        screen.advise("With no --ref and no --checker, their outputs were not checked: only a crash or a limit could show.");
    }
    if report.given_passed > 0 {
        screen.say(format_args!("Before those, it passed {}.", counted(report.given_passed, "given case")));
    }
    if let Some(Unconfirmed { failure, files }) = &report.unconfirmed {
        screen.say("\nThis went wrong once when it was started warm, and then never again. The warm start may be the cause, or");
        screen.advise("a rare fault: run again with --fresh.");
        screen.say(text::details(failure, ""));
        NextSteps::default().show(screen, &[], files.as_ref());
    }
    if let Some(coverage) = &report.coverage {
        screen.say(coverage);
    }
    show_extent(screen, &report.extent, if report.is_unchecked { "run" } else { "compared" });
    match report.extent.sanitized.filter(|_| report.sanitizer_report.is_none()) {
        Some(0) => screen.say("No input was run with sanitizers: that build failed, or took too long."),
        Some(clean) => screen.say(format_args!("Sanitizers found nothing on {}.", counted(clean, "input"))),
        None => {}
    }
    if let Some(why) = &report.first_skip {
        screen.say(format_args!(
            "Skipped {} made from the shape; the first, as {why}",
            counted(report.skipped, "input")
        ));
    }
    if let Some(file) = &report.reference_crash {
        screen.say(format_args!(
            "The smallest on which the reference crashed may be illegal, and is saved as {}.",
            printable(file)
        ));
    }
    if report.timed_out_once > 0 {
        screen.say(text::time_varies(report.timed_out_once));
    }
}

fn show_extent(screen: &mut Screen, extent: &Extent, verb: &str) {
    /// More than this many are only counted.
    const LINES_LISTED: usize = 15;
    if let Some(largest) = &extent.largest_compared {
        screen.say(format_args!(
            "The largest input {verb}: {largest}. The slowest run took {}.",
            milliseconds(extent.slowest_ms)
        ));
    }
    if let Some(largest) = &extent.largest_uncompared {
        let inputs = counted(extent.uncompared, "input");
        screen.say(format_args!(
            "The reference was spared {inputs}, up to {largest}; only a crash or a time-out could show there."
        ));
    }
    if !extent.unreached_bounds.is_empty() {
        screen.say(format_args!("No input reached {}.", printable(&extent.unreached_bounds.join(", or "))));
    }
    let lines: Vec<String> = extent.unreached_lines.iter().take(LINES_LISTED).map(u32::to_string).collect();
    let traced = counted(extent.traced, "traced input");
    match extent.unreached_lines.len() {
        _ if extent.traced == 0 => {}
        0 => screen.say(format_args!("The {traced} reached every branch.")),
        count @ ..=LINES_LISTED => screen.say(format_args!(
            "Of {traced}, none reached line{} {}.",
            if count > 1 { "s" } else { "" },
            lines.join(", ")
        )),
        count => screen.say(format_args!(
            "Of {traced}, none reached {count} lines, of which the first are {}.",
            lines.join(", ")
        )),
    }
}

fn show_counterexample(
    screen: &mut Screen,
    name: &str,
    found: &Counterexample,
    steps: &NextSteps,
    look: Look,
) {
    let is_certain = found.failure.outcome() == Outcome::Failed;
    let opening = if is_certain {
        format!("{name} fails")
    } else {
        format!("{}: {name} may be wrong", look.doubtful("Undecided"))
    };
    screen.say(format_args!(
        "{opening} on {}, {}. {}",
        printable(&found.found_at),
        found.first_size,
        reduction(found)
    ));
    let headline = text::headline(&found.failure);
    screen.say(format_args!("\n{}", if is_certain { look.bad(headline) } else { headline }));
    let remark = found.explanation.as_ref().map(|why| format!("  ({why})")).unwrap_or_default();
    screen.say(text::details(&found.failure, &remark));
    if let Some(other) = found.other_result.as_ref().filter(|_| is_certain) {
        let results = text::contrast(&found.failure, other).join(", and also ");
        if found.failure.verdict == Verdict::TimeLimit || other.verdict == Verdict::TimeLimit {
            screen.say(format_args!("\nThe time varies between runs: on this input it gave {results}."));
        } else {
            screen.say(format_args!("\nThe answer varies between runs: on this input it gave {results}."));
            screen.advise("Look for a read outside an array or an unset variable; for C and C++, --sanitize finds the first.");
        }
    }
    if found.passed_over_flaky && is_certain {
        screen.say("\nThis input fails every time. An earlier one failed only now and then, so there may be a second fault.");
    }
    if let Some(line) = found.failure.hint.and_then(Hint::line) {
        screen.say(line);
    }
    if let Some(text) = found.edits.and_then(|edits| edits_text(edits, found)) {
        screen.say(in_callers_terms(format_args!("\n{text}")));
    }
    match found.validation_gap.filter(|_| found.may_be_illegal()) {
        Some(ValidationGap::SkippedValidator) => {
            screen.say("A validator of the package was skipped, and has not seen this input.")
        }
        Some(ValidationGap::LaxValidator) => {
            screen.say("The validator has rejected nothing, not even rubbish.")
        }
        None => {}
    }
    if let Some(doubt) = &found.doubt_about_shrunk {
        screen.say("\nThe first failure was on an input that is known to be legal, so it stands. The shrunk one may not be legal.");
        if let Doubt::StatementHasGaps(gaps) = doubt {
            gaps.lines().iter().for_each(|line| screen.say(line));
        }
    }
    steps.show(screen, &found.failure.doubts, found.files.as_ref());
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
                "The smallest such input has {size}, from {}.",
                found.source.as_deref().unwrap_or_default()
            )
        }
        Shrinking::SlowBySize => {
            "Smaller inputs are slow too, so this is no hang, and it was not shrunk.".to_owned()
        }
        Shrinking::Impossible => "It was not shrunk.".to_owned(),
    }
}

/// Where the input may be illegal, the doubt says all there is.
fn edits_text(edits: Edits, found: &Counterexample) -> Option<&'static str> {
    Some(match edits {
        Edits::Shape if found.is_validated => {
            "Edits kept the shape of the input, and the validator accepts the result."
        }
        Edits::Shape => return None,
        Edits::Text => {
            "No shape fits, so lines and words were dropped and lowered as far as the validator allowed."
        }
        Edits::None if found.shrinking == Shrinking::OtherInputs => {
            "No shape fits, so only other seeds were tried. Give --shape or --validator to shrink further."
        }
        Edits::None => "No shape fits, so no edit is safe. Give --shape or --validator.",
    })
}
