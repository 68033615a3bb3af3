//! The report of `worst`, as text.

use super::{SlowInput, WorstReport};
use crate::base::io::text::{counted, printable};
use crate::base::parallel::Completion;
use crate::base::render::screen::{Look, Screen, partial_label};
use crate::base::render::table::Table;
use crate::base::render::units::{megabytes, milliseconds};
use crate::problem::Verdict;
use crate::workflow::next_steps::NextSteps;

pub(crate) fn screen(report: &WorstReport, completion: Completion, steps: &NextSteps, look: Look) -> Screen {
    let mut screen = Screen::default();
    let name = printable(&report.solution);
    if let Some(error) = &report.compile_error {
        screen.say(format_args!("{}: {name} {}", look.bad("CE"), error.with_hint_below()));
        return screen;
    }
    let search = format!(
        "{} in {:.1} s (seed {}){}",
        counted(report.tried, "input"),
        report.seconds,
        report.seed,
        partial_label(completion)
    );
    let limit = milliseconds(report.time_limit_ms);
    let undecided = look.doubtful("Undecided");
    if report.is_out_of_time() {
        screen.say(format_args!(
            "{}: {name} is over the limit of {limit}, after {search}.",
            if report.slowest[0].doubts.is_empty() { look.bad("Too slow") } else { undecided.clone() }
        ));
    } else {
        screen.say(format_args!(
            "{}: {name} kept within {limit} on {search}. A slower input may exist.",
            if report.shortfall.is_none() { look.good("In time") } else { undecided.clone() }
        ));
        report.shortfall.iter().for_each(|shortfall| screen.tell(shortfall));
    }
    let mut table = Table::new(["time", "memory", "size", "how it is made"]).text_in([2, 3]);
    for input in &report.slowest {
        table.row([
            time(input, &limit),
            megabytes(input.memory_kb),
            input.size.clone(),
            printable(&input.description).into_owned(),
        ]);
    }
    if let Some(file) = report.slowest.first().and_then(|input| input.file.as_ref()) {
        screen.say(format_args!("\n{table}\n\nSaved the slowest as {}.", printable(file)));
    }
    if let Some(SlowInput { verdict, size, file: Some(file), doubts, .. }) = &report.crash {
        let (heading, what) = if doubts.is_empty() {
            (look.bad(verdict), "also fails")
        } else {
            (undecided, "does not end normally")
        };
        screen.say(format_args!(
            "{heading}: it {what} on an input of {size}, which is saved as {}.",
            printable(file)
        ));
    }
    steps.ask(&mut screen, report.doubts(), "this input", "");
    screen
}

/// A run that is out of time may have been stopped.
fn time(input: &SlowInput, limit: &str) -> String {
    if input.verdict == Verdict::TimeLimit { format!("over {limit}") } else { milliseconds(input.time_ms) }
}
