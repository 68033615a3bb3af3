//! Tables and descriptions of other people's programs' results.

use std::time::Duration;

use super::table::Table;
use crate::io::row::Row;
use crate::io::text::{clipped, counted, safe_lines};
use crate::judge::scorecard::{CaseResult, Scorecard};
use crate::judge::suite::Entry;
use crate::judge::{Case, Judgement, Verdict, tokens};
use crate::program::Limits;

const LINES_SHOWN: usize = 30;
const STDERR_LINES_SHOWN: usize = 12;

pub(crate) fn rows(names: &[&str], suite: &[Entry], cards: &[Scorecard], limits: Limits) -> Vec<Row> {
    let row = |name: &str, entry: &Entry, result: &CaseResult| {
        Row::default()
            .text("solution", name)
            .text("case", &entry.name)
            .value("verdict", result.verdict)
            .real("time_ms", result.time.as_secs_f64() * 1000.0, 1)
            .value("memory_kb", result.memory_kb)
            .value("time_limit_ms", limits.time.as_millis())
            .value("memory_limit_kb", limits.memory_kb)
    };
    names
        .iter()
        .zip(cards)
        .flat_map(|(name, card)| {
            suite.iter().zip(&card.results).map(move |(entry, result)| row(name, entry, result))
        })
        .collect()
}

fn cost(time: Duration, memory_kb: u64) -> [String; 2] {
    [format!("{} ms", time.as_millis()), format!("{:.1} MB", memory_kb as f64 / 1024.0)]
}

/// A row for each case and a column for each program, with the worst of each at the foot.
pub(crate) fn table(names: &[&str], suite: &[Entry], cards: &[Scorecard]) -> Table {
    let cell = |result: &CaseResult| {
        let [time, memory] = cost(result.time, result.memory_kb);
        if result.verdict == Verdict::CompileError {
            "CE".to_owned()
        } else {
            format!("{:3} {time:>7} {memory:>8}", result.verdict)
        }
    };
    let mut table = Table::new(["case"].iter().chain(names)).text_in(1..=names.len());
    for (at, entry) in suite.iter().enumerate().take(cards[0].results.len()) {
        table.row(
            [entry.name.clone()]
                .into_iter()
                .chain(cards.iter().map(|card| card.results.get(at).map(cell).unwrap_or_default())),
        );
    }
    let worst = |card: &Scorecard| {
        let (time, memory_kb) = (
            card.results.iter().map(|result| result.time).max()?,
            card.results.iter().map(|result| result.memory_kb).max()?,
        );
        Some(cell(&CaseResult { verdict: card.verdict(), time, memory_kb }))
    };
    table.row(
        ["(overall)".to_owned()].into_iter().chain(cards.iter().map(|card| worst(card).unwrap_or_default())),
    );
    table
}

/// Such as `WA (wrong answer), 1 ms, 0.7 MB`.
pub(crate) fn headline(Judgement { verdict, run }: &Judgement) -> String {
    let cause = if *verdict == Verdict::RuntimeError { format!(": {}", run.exit) } else { String::new() };
    format!(
        "{verdict} ({}{cause}), {}",
        crate::named::description(*verdict),
        cost(run.time, run.memory_kb).join(", ")
    )
}

/// The input, both outputs and the end of stderr. `remark` follows the expected output.
pub(crate) fn details(case: &Case, Judgement { verdict, run }: &Judgement, remark: &str) -> String {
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
pub(crate) fn outcome(judgement: &Judgement) -> String {
    match judgement.verdict {
        Verdict::Accepted => "the right answer".to_owned(),
        Verdict::WrongAnswer => {
            format!("'{}'", clipped(String::from_utf8_lossy(&judgement.run.stdout).trim(), 40))
        }
        _ => judgement.run.exit.to_string(),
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
