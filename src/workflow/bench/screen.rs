//! The report of `bench`, as text.

use super::{BenchReport, Wrong};
use crate::base::io::text::printable;
use crate::base::parallel::Completion;
use crate::base::render::screen::{Look, Screen, partial_label};
use crate::base::render::units::allowance_text;
use crate::bench::gate::TooSlow;
use crate::bench::text::{changes_table, group_text, growth_lines, warnings};

pub(crate) fn screen(report: &BenchReport, completion: Completion, look: Look) -> Screen {
    let mut screen = Screen::default();
    screen.say(report.groups.iter().map(group_text).collect::<Vec<_>>().join("\n\n"));
    if completion == Completion::Partial {
        screen.say(format_args!("\nLater groups were not timed.{}", partial_label(completion)));
    }
    for growth in &report.growth {
        let name =
            if growth.name.is_empty() { String::new() } else { format!(" on {}", printable(&growth.name)) };
        screen.tell(format_args!("\nGrowth{name}:\n  {}", growth_lines(growth).join("\n  ")));
    }
    for warning in warnings(&report.groups) {
        screen.aside(format_args!("warning: {warning}."));
    }
    for wrong in &report.wrong {
        show_wrong(&mut screen, wrong, report.trusts_contestants, look);
    }
    if let Some(changes) = report.changes.as_ref().filter(|changes| !changes.is_empty()) {
        screen.tell(format_args!("\nSince the saved run:\n{}", changes_table(changes)));
    }
    if let Some(allowed) = report.max_slowdown {
        let percent = allowance_text(allowed);
        for TooSlow { group, solver } in &report.too_slow {
            screen.tell(format_args!(
                "{}: {} is shown to be more than {percent} slower in {}.",
                look.bad("Too slow"),
                printable(solver),
                printable(group)
            ));
        }
        if report.has_passed() {
            screen.say(format_args!("\nNo interval shows a slowdown of more than {percent}."));
        }
    }
    screen.hint(report.hint);
    screen
}

fn show_wrong(screen: &mut Screen, wrong: &Wrong, trusts_contestants: bool, look: Look) {
    let heading = look.bad(format_args!("{} is wrong", printable(&wrong.solver)));
    let what = match &wrong.failure {
        Some(failure) => failure.to_string(),
        None => printable(wrong.reason.as_deref().unwrap_or_default()).into_owned(),
    };
    screen.tell(format_args!(
        "\n{heading} on case {} of {}: {what}",
        printable(&wrong.case),
        printable(&wrong.group)
    ));
    if let Some(files) = &wrong.files {
        screen.tell(format_args!("The input is saved as {}.", printable(&files.input)));
    }
    if trusts_contestants && wrong.failure.as_ref().is_some_and(|failure| failure.difference.is_some()) {
        screen.tell(
            "The expected output is only that of the first contestant to answer, which may be the wrong one; \
             --ref or --checker settles it.",
        );
    }
}
