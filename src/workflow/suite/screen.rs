//! The report of `suite` and `score`, as text.

use std::fmt;

use super::{FaultResult, Points, SuiteReport};
use crate::base::io::text::{clipped, counted, grouped, printable};
use crate::base::render::screen::Screen;
use crate::base::render::table::{Table, percent};
use crate::base::render::units::allowance_text;
use crate::mutation::WITNESSES;
use crate::mutation::faults::Change;
use crate::mutation::rating::{RatingColumn, ratings_table};
use crate::problem::writer::MANIFEST;
use crate::workflow::next_steps::NextSteps;

/// How much of a line of source is shown.
const LINE_CHARS: usize = 150;

/// Of the lines that no case reaches. The JSON report has them all.
const RANGES_SHOWN: usize = 12;

pub(crate) fn screen(report: &SuiteReport, steps: &NextSteps) -> Screen {
    let mut screen = Screen::default();
    let is_new_suite = report.plain.is_some();
    if let Some(written) = report.written.as_ref().filter(|_| is_new_suite) {
        screen.say(format_args!(
            "Wrote {} to {} ({}, seed {}); {} says what each exposes.",
            counted(written.cases, "case"),
            printable(&written.folder),
            written.layout,
            report.seed,
            written.layout.path_of(MANIFEST)
        ));
    }
    show_ratings(&mut screen, report);
    show_gaps(&mut screen, report);
    show_points(&mut screen, report);
    show_missed(&mut screen, report);

    let catchable = report.faults.iter().filter(|fault| fault.cases == 0 && fault.can_be_caught).count();
    match &report.written {
        _ if is_new_suite && catchable > 0 => screen.advise("A greater --count would expose more."),
        _ if is_new_suite => {}
        None if report.missed() > 0 => screen.advise("\nTo seek cases that expose more, add --out DIR."),
        None => {}
        Some(written) if written.cases == 0 => {
            screen.tell("\nNo case was found that exposes more, so nothing is written.")
        }
        Some(written) => screen.tell(format_args!(
            "\nWrote {} to {}, for {}.",
            counted(written.cases, "case"),
            printable(&written.folder),
            counted(catchable, "more fault")
        )),
    }
    if report.written.is_some() && !report.to_do.is_empty() {
        screen.say(format_args!("\nThe package still needs from you:\n  {}", report.to_do.join("\n  ")));
    }
    show_gate(&mut screen, report);
    show_doubts(&mut screen, report, steps);
    screen
}

impl fmt::Display for SuiteReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        screen(self, &NextSteps::default()).fmt(f)
    }
}

fn show_ratings(screen: &mut Screen, report: &SuiteReport) {
    let mutants = report.faults.iter().filter(|fault| fault.change.is_some()).count();
    let mut columns = Vec::from(RatingColumn::pair("mutants", mutants, WITNESSES));
    columns.push(RatingColumn {
        heading: "wrong solutions exposed".to_owned(),
        faults: report.faults.len() - mutants,
    });
    let mut suites = Vec::new();
    for rating in [&report.suite].into_iter().chain(report.plain.iter().filter(|plain| plain.cases > 0)) {
        let exposed = vec![rating.mutants_caught, rating.mutants_caught_twice, rating.wrong_solutions_caught];
        suites.push((&*rating.name, rating.cases as u64, exposed));
    }
    screen.say(ratings_table(&columns, &suites));

    let tried = mutants + report.unviable + report.unrated;
    if tried < report.edits && !report.is_cut_short {
        let edits = grouped(report.edits as u64);
        screen
            .advise(format_args!("Of {edits} possible mutants, {tried} were tried; --mutants raises that."));
    }
}

/// What the score does not cover.
fn show_gaps(screen: &mut Screen, report: &SuiteReport) {
    let runs = report.unreached_lines.chunk_by(|line, next| line + 1 == *next);
    let run_text = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let mut runs: Vec<String> = runs.map(run_text).collect();
    if runs.len() > RANGES_SHOWN {
        runs.splice(RANGES_SHOWN - 1..runs.len() - 1, ["…".to_owned()]);
    }
    if !runs.is_empty() {
        let (noun, verb) =
            if report.unreached_lines.len() == 1 { ("line", "it has") } else { ("lines", "they have") };
        screen.tell(format_args!(
            "No case that was traced reaches {noun} {} of the reference, so {verb} no mutants.",
            runs.join(", ")
        ));
    }
    report.left_out.iter().for_each(|line| screen.tell(line));
    if report.is_cut_short {
        let unrated = format!(" {} could not be rated.", counted(report.unrated, "mutant"));
        let unrated = if report.unrated > 0 { &*unrated } else { "" };
        screen.advise(format_args!(
            "The time ran out, so this is the best so far; a greater --time would do more.{unrated}"
        ));
    }
}

fn show_doubts(screen: &mut Screen, report: &SuiteReport, steps: &NextSteps) {
    if let Some(sentence) = &report.needs_checker {
        screen.advise(format_args!(
            "\nUndecided: without --checker, these cases fail other right answers too. The statement says: {}",
            printable(sentence)
        ));
    }
    if !report.doubts.is_empty() {
        screen.tell("\nUndecided: some of the cases are not known to be legal.");
        steps.ask(screen, &report.doubts, "every case", "");
    }
}

/// The verdict of `--min-score`.
fn show_gate(screen: &mut Screen, report: &SuiteReport) {
    let Some((score, least)) = report.mutation_score().zip(report.min_score) else { return };
    let relation = if report.reaches_min_score() { "reaches" } else { "is below" };
    screen.tell(format_args!(
        "\nThe score of {} {relation} the {} that was asked for.",
        percent(score, 1),
        allowance_text(least)
    ));
}

fn show_points(screen: &mut Screen, report: &SuiteReport) {
    if report.points.is_empty() {
        return;
    }
    let subtasks = (1..).zip(&report.subtasks).map(|(number, points)| format!("subtask {number} ({points})"));
    let header: Vec<String> =
        [String::new()].into_iter().chain(subtasks).chain(["points", ""].map(String::from)).collect();
    let mut table = Table::new(&header).text_in([header.len() - 1]);
    for Points { solution, verdicts, points, due } in &report.points {
        let remark = match due {
            Some(due) if points > due => format!("should get {due}, but no case was found that fails it"),
            Some(due) if points < due => format!("was meant to get {due}"),
            Some(_) => "as meant".to_owned(),
            None => String::new(),
        };
        let verdicts = verdicts.iter().map(ToString::to_string);
        table.row([solution.clone()].into_iter().chain(verdicts).chain([points.to_string(), remark]));
    }
    screen.say(format_args!("\n{table}"));
}

fn show_missed(screen: &mut Screen, report: &SuiteReport) {
    let missed: Vec<&FaultResult> = report.faults.iter().filter(|fault| fault.cases == 0).collect();
    if missed.is_empty() {
        return;
    }
    let has_mutant = missed.iter().any(|fault| fault.change.is_some());
    let caveat =
        if has_mutant { " A mutant may be equivalent: then no valid input can expose it." } else { "" };
    screen.say(format_args!("\n{} not exposed.{caveat}", counted(missed.len(), "fault")));
    let mut last_line = 0;
    for fault in missed {
        let Some(Change { line, before, after }) = &fault.change else {
            screen.say(format_args!("  {} passes every case of the suite", printable(&fault.name)));
            continue;
        };
        let label = format!("line {line}:");
        if std::mem::replace(&mut last_line, *line) != *line {
            screen.say(format_args!("  {label} {}", clipped(before, LINE_CHARS)));
        }
        let mark = if fault.can_be_caught {
            "  (not equivalent: an input outside the suite exposes it)"
        } else {
            ""
        };
        screen.say(format_args!(
            "  {:>width$} {}{mark}",
            "to:",
            clipped(after, LINE_CHARS),
            width = label.len()
        ));
    }
}
