//! The report of `judge`, as text.

use std::fmt;

use super::verdicts::Verdicts;
use super::{ExpectationState, JudgeReport, Longest, Margin, Scorecard};
use crate::base::hint::{self, Hint};
use crate::base::io::text::{counted, printable};
use crate::base::parallel::Completion;
use crate::base::render::screen::{Look, Screen, partial_label};
use crate::base::render::units::milliseconds;
use crate::problem::distinct::DistinctCount;
use crate::problem::failure::text;
use crate::problem::{Failure, Student, Verdict};

/// With more programs than this, each gets only a row.
const MAX_EXPLAINED: usize = 4;

pub(crate) fn screen(report: &JudgeReport, completion: Completion, look: Look) -> Screen {
    let mut screen = Screen::default();
    let cards = &report.solutions;
    let is_few = !report.has_expectations() && cards.len() <= MAX_EXPLAINED;
    let has_judge_error = cards.iter().any(|card| card.has_judge_error);
    let partial = if has_judge_error { " [partial: a judge error]" } else { partial_label(completion) };
    show_tables(&mut screen, report, is_few, look.width);
    show_not_run(&mut screen, cards);
    show_choices(&mut screen, cards);
    if report.has_expectations() && completion == Completion::Partial {
        screen.say(format_args!("\nThe expected verdicts are not settled.{partial}"));
    } else if report.has_expectations() {
        show_expectations(&mut screen, report, look);
    } else if is_few {
        cards.iter().for_each(|card| explain(&mut screen, report, card));
        screen.say("");
        cards.iter().for_each(|card| sum_up(&mut screen, card, report.full_points, partial, look));
    } else {
        let accepted = cards.iter().filter(|card| card.verdict == Some(Verdict::Accepted)).count();
        let programs = counted(cards.len(), if report.is_of_a_class() { "student" } else { "program" });
        let inputs = max_inputs(cards);
        screen.say(format_args!("\n{accepted} of {programs} accepted, on {inputs}.{partial}"));
        if accepted < cards.len() && report.is_of_a_class() {
            screen.advise("To see how one fails, read its --feedback page, or judge it by itself.");
        } else if accepted < cards.len() {
            screen.say("Judge one by itself to see how it fails.");
        }
        show_excuses(&mut screen, cards);
    }
    if let Some(worth) = report.full_credit {
        screen.tell(format_args!("The checker gives no points for a plain `ok`, so that counts as {worth}."));
    }
    screen
}

impl fmt::Display for JudgeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        screen(self, Completion::Complete, Look::PLAIN).fmt(f)
    }
}

fn max_inputs(cards: &[Scorecard]) -> DistinctCount {
    cards.iter().map(|card| card.distinct_inputs).max().unwrap_or_default()
}

fn show_tables(screen: &mut Screen, report: &JudgeReport, is_few: bool, width: usize) {
    let verdicts = Verdicts(report);
    let has_runs =
        report.solutions.iter().any(|card| card.compile_error.is_none() && !card.results.is_empty());
    let by_case = (is_few && !report.is_of_a_class()).then(|| verdicts.by_case());
    match by_case.filter(|table| report.solutions.len() == 1 || table.width() <= width) {
        Some(table) if has_runs => screen.say(table),
        Some(_) => {}
        None if report.is_of_a_class() => screen.say(verdicts.by_student(width)),
        None => screen.say(verdicts.by_program(width)),
    }
    if has_runs {
        verdicts.by_group(width).iter().for_each(|table| screen.say(format_args!("\n{table}")));
    }
}

fn show_not_run(screen: &mut Screen, cards: &[Scorecard]) {
    let mut hints_given = Vec::new();
    for (at, not_run) in cards.iter().filter_map(|card| card.not_run.as_ref()).enumerate() {
        let new_hint = not_run.hint.filter(|hint| !hints_given.contains(hint));
        hints_given.extend(new_hint);
        let gap = if at == 0 { "\n" } else { "" };
        screen.tell(format_args!("{gap}Not run: {}{}", not_run.reason, hint::below(new_hint)));
    }
}

/// Names the programs that were passed over, where a student sent several.
fn show_choices(screen: &mut Screen, cards: &[Scorecard]) {
    let mut gap = "\n";
    for card in cards {
        let Some(Student { program: Some(program), passed_over, .. }) = &card.student else { continue };
        if let [first, rest @ ..] = &passed_over[..] {
            let more = if rest.is_empty() { String::new() } else { format!(" or {} more", rest.len()) };
            let [name, program, first] = [&card.name, program, first].map(|text| printable(text));
            screen.tell(format_args!(
                "{}{name}: {program} was judged, and not {first}{more}.",
                std::mem::take(&mut gap)
            ));
        }
    }
}

/// Where failures are not shown, these causes must be, as the program may be right all the same.
fn show_excuses(screen: &mut Screen, cards: &[Scorecard]) {
    for hint in [Hint::Denied, Hint::Prompts] {
        let has_it =
            |card: &&Scorecard| card.first_failure.as_ref().is_some_and(|failure| failure.hint == Some(hint));
        let names: Vec<&str> = cards.iter().filter(has_it).map(Scorecard::name).collect();
        if !names.is_empty() {
            screen.advise(format_args!("Hint for {}: {hint}.", printable(&names.join(", "))));
        }
    }
}

fn show_expectations(screen: &mut Screen, report: &JudgeReport, look: Look) {
    for card in &report.solutions {
        let Some(expectation) = &card.expectation else { continue };
        let name = printable(&card.name);
        if expectation.is == ExpectationState::Unmet {
            screen.tell(format_args!(
                "\n{}: {name} should get {}, under a limit of {:?}.",
                look.bad("Unexpected verdict"),
                expectation.text().unwrap_or_default(),
                std::time::Duration::from_millis(card.time_limit_ms)
            ));
            explain(screen, report, card);
        } else if let (Some(why), None) = (expectation.why_unchecked, &card.not_run) {
            screen.say(format_args!("\nUnchecked: {name}, as {why}."));
        }
    }
    let [met, unmet, unchecked] =
        [ExpectationState::Met, ExpectationState::Unmet, ExpectationState::Unchecked]
            .map(|is| report.expectations_that_are(is));
    let inputs = max_inputs(&report.solutions);
    screen.say(format_args!(
        "\nExpected verdicts: {met} met, {unmet} not met and {unchecked} unchecked, on {inputs}."
    ));
    report.margin.iter().for_each(|margin| show_margin(screen, margin));
}

fn show_margin(screen: &mut Screen, Margin { slowest_accepted: accepted, fastest_too_slow: slow }: &Margin) {
    let time = |run: &Longest| {
        format!("{}{}", if run.is_lower_bound { "at least " } else { "" }, milliseconds(run.time_ms))
    };
    screen.say(format_args!(
        "The slowest accepted solution, {}, takes {}.",
        printable(&accepted.name),
        time(accepted)
    ));
    screen.say(format_args!(
        "The fastest that should be too slow, {}, takes {}.",
        printable(&slow.name),
        time(slow)
    ));
    if accepted.time_ms < slow.time_ms && !accepted.is_lower_bound {
        let [low, high] = [accepted.time_ms, slow.time_ms].map(milliseconds);
        screen.say(format_args!(
            "Any limit between {low} and {high} parts them, a margin of {:.1}×.",
            slow.time_ms / accepted.time_ms
        ));
    } else {
        screen.say("No limit that was tried parts them.");
    }
}

fn sum_up(screen: &mut Screen, card: &Scorecard, full_points: Option<f64>, partial: &str, look: Look) {
    let Some(verdict) = card.verdict else { return };
    let (word, inputs) = match verdict {
        Verdict::Accepted => (look.good(verdict), format!(" ({})", card.distinct_inputs)),
        _ if card.is_undecided() => (look.doubtful("Undecided"), String::new()),
        _ => (look.bad(verdict), String::new()),
    };
    let points = match (card.points, full_points) {
        (Some(points), Some(full)) => format!("; {points} of {full} points"),
        (Some(1.0), None) => "; 1 point".to_owned(),
        (Some(points), None) => format!("; {points} points"),
        (None, _) => String::new(),
    };
    screen.say(format_args!(
        "{word} {}: {} of {} accepted{partial}{inputs}{points}",
        printable(&card.name),
        card.accepted(),
        card.results.len()
    ));
    let timed_out_once = card.results.iter().filter(|result| result.timed_out_once).count();
    if timed_out_once > 0 {
        screen.say(format_args!("  {}", text::time_varies(timed_out_once as u64)));
    }
}

/// Such as `first fails on 07`, where that is certain.
pub(super) fn fails_on(case: &str, failure: &Failure) -> String {
    let verb = if failure.doubts.is_empty() { "first fails" } else { "may be wrong" };
    format!("{verb} on {}", printable(case))
}

/// Shows a program's compile error or first failure.
fn explain(screen: &mut Screen, report: &JudgeReport, card: &Scorecard) {
    let name = printable(&card.name);
    if let Some(error) = &card.compile_error {
        return screen.tell(format_args!("\n{name} {}", error.with_hint_below()));
    }
    let (Some(case), Some(failure)) = (card.first_failed_case(), &card.first_failure) else { return };
    screen.say(format_args!("\n{name} {}: {failure}", fails_on(&report.cases[case].name, failure)));
    if let (Some(checker), Some(_)) = (&report.unused_checker, &failure.difference) {
        screen.advise(format_args!(
            "Hint: only tokens were compared; if {} is this problem's checker, give it with --checker.",
            printable(checker)
        ));
    }
}
