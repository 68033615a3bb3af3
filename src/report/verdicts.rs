//! Tables and descriptions of other people's programs' results.

use std::time::Duration;

use super::grid::Grid;
use super::row::Row;
use crate::harness::judge::{Mark, Scorecard};
use crate::harness::suite::Entry;
use crate::harness::verdict::{Case, Trial, Verdict, tokens};
use crate::io::text::{clipped, counted, safe_lines};
use crate::program::Limits;

const LINES_SHOWN: usize = 30;
const STDERR_LINES_SHOWN: usize = 12;

pub(crate) fn rows(names: &[&str], suite: &[Entry], cards: &[Scorecard], limits: Limits) -> Vec<Row> {
    let row = |name: &str, entry: &Entry, mark: &Mark| {
        Row::default()
            .text("solution", name)
            .text("case", &entry.name)
            .value("verdict", mark.verdict)
            .real("time_ms", mark.time.as_secs_f64() * 1000.0, 1)
            .value("memory_kb", mark.memory_kb)
            .value("time_limit_ms", limits.time.as_millis())
            .value("memory_limit_kb", limits.memory_kb)
    };
    names
        .iter()
        .zip(cards)
        .flat_map(|(name, card)| {
            suite.iter().zip(&card.marks).map(move |(entry, mark)| row(name, entry, mark))
        })
        .collect()
}

fn cost(time: Duration, memory_kb: u64) -> [String; 2] {
    [format!("{} ms", time.as_millis()), format!("{:.1} MB", memory_kb as f64 / 1024.0)]
}

/// A row for each case and a column for each program, with the worst of each at the foot.
pub(crate) fn grid(names: &[&str], suite: &[Entry], cards: &[Scorecard]) -> Grid {
    let cell = |mark: &Mark| {
        let [time, memory] = cost(mark.time, mark.memory_kb);
        if mark.verdict == Verdict::CompileError {
            "CE".to_owned()
        } else {
            format!("{:3} {time:>7} {memory:>8}", mark.verdict)
        }
    };
    let mut grid = Grid::new(["case"].iter().chain(names)).text_in(1..=names.len());
    for (at, entry) in suite.iter().enumerate().take(cards[0].marks.len()) {
        grid.row(
            [entry.name.clone()]
                .into_iter()
                .chain(cards.iter().map(|card| card.marks.get(at).map(cell).unwrap_or_default())),
        );
    }
    let worst = |card: &Scorecard| {
        let (time, memory_kb) = (
            card.marks.iter().map(|mark| mark.time).max()?,
            card.marks.iter().map(|mark| mark.memory_kb).max()?,
        );
        Some(cell(&Mark { verdict: card.verdict(), time, memory_kb }))
    };
    grid.row(
        ["(overall)".to_owned()].into_iter().chain(cards.iter().map(|card| worst(card).unwrap_or_default())),
    );
    grid
}

/// Such as `WA (wrong answer), 1 ms, 0.7 MB`.
pub(crate) fn headline(Trial { verdict, run }: &Trial) -> String {
    let cause = if *verdict == Verdict::RuntimeError { format!(": {}", run.exit) } else { String::new() };
    format!(
        "{verdict} ({}{cause}), {}",
        crate::named::description(*verdict),
        cost(run.time, run.memory_kb).join(", ")
    )
}

/// The input, both outputs and the end of stderr. `remark` follows the expected output.
pub(crate) fn details(case: &Case, Trial { verdict, run }: &Trial, remark: &str) -> String {
    let mut text = format!(
        "{}\n{}{remark}\n{}",
        block("Input:", &case.input),
        block("Expected:", &case.expected),
        block("Got:", &run.stdout)
    );
    let is_long = safe_lines(&case.expected).len() > 1;
    let differs = tokens(&case.expected)
        .zip(tokens(&run.stdout))
        .enumerate()
        .find(|(_, (expected, got))| expected != got);
    if let Some((at, (expected, got))) = differs.filter(|_| is_long && *verdict == Verdict::WrongAnswer) {
        let [expected, got] = [expected, got].map(|token| clipped(&String::from_utf8_lossy(token), 40));
        text += &format!("\nToken {} should be '{expected}', not '{got}'.", at + 1);
    }
    let stderr = safe_lines(&run.stderr);
    // A sanitizer says what matters first, and then goes on for a page.
    let report =
        stderr.iter().position(|line| line.contains("Sanitizer:") || line.contains("runtime error:"));
    let shown = stderr
        .iter()
        .skip(report.unwrap_or(stderr.len().saturating_sub(STDERR_LINES_SHOWN)))
        .take(STDERR_LINES_SHOWN);
    if !stderr.is_empty() {
        text += "\nStderr:";
        shown.for_each(|line| text += &format!("\n  {line}"));
    }
    text
}

/// A result in a word or two.
pub(crate) fn outcome(trial: &Trial) -> String {
    match trial.verdict {
        Verdict::Accepted => "the right answer".to_owned(),
        Verdict::WrongAnswer => {
            format!("'{}'", clipped(String::from_utf8_lossy(&trial.run.stdout).trim(), 40))
        }
        _ => trial.run.exit.to_string(),
    }
}

fn block(label: &str, bytes: &[u8]) -> String {
    let lines = safe_lines(&bytes[..bytes.len().min(1 << 20)]);
    match &lines[..] {
        [] => format!("{label:9} (nothing)"),
        [line] => format!("{label:9} {line}"),
        _ if lines.len() <= LINES_SHOWN => format!("{label}\n  {}", lines.join("\n  ")),
        _ => format!(
            "{label}\n  {}\n  … and more, after {}",
            lines[..LINES_SHOWN].join("\n  "),
            counted(LINES_SHOWN, "line")
        ),
    }
}
