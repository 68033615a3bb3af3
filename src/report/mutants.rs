//! Tables about a suite and the mutants that it exposes.

use super::table::Table;
use crate::harness::Seed;
use crate::io::row::Row;
use crate::io::text::{clipped, counted, grouped, printable};
use crate::mutation::WITNESSES;
use crate::mutation::cover::Score;
use crate::mutation::pool::Candidate;
use crate::mutation::suspects::{Change, Suspects};

/// The version of the manifest, and of the table of faults.
const FORMAT: u64 = 1;

pub(crate) fn manifest_row(name: &str, candidate: &Candidate, suspects: &Suspects, seed: Seed) -> Row {
    let faults: Vec<&str> = candidate.exposed.iter().map(|fault| &*suspects.all[fault].name).collect();
    Row::default()
        .value("case", name)
        .value("kind", &candidate.entry.name)
        .value("bytes", candidate.bytes)
        .text("faults", &faults.join(" "))
        .value("seed", seed)
        .value("format", FORMAT)
}

pub(crate) fn fault_rows(suspects: &Suspects, score: &Score) -> Vec<Row> {
    let mut rows = Vec::new();
    for (fault, suspect) in suspects.all.iter().enumerate() {
        let change = suspect.change.as_ref();
        let row = Row::default().text("fault", &suspect.name).value("cases", score.cases_exposing(fault));
        rows.push(
            row.optional("line", change.map(|change| change.line))
                .text("before", change.map_or("", |change| &change.before))
                .text("after", change.map_or("", |change| &change.after))
                .value("format", FORMAT),
        );
    }
    rows
}

pub(crate) fn score_table(suspects: &Suspects, scores: &[(&str, &Score)]) -> String {
    let (mutants, wrong): (Vec<usize>, Vec<usize>) =
        (0..suspects.all.len()).partition(|&fault| suspects.all[fault].change.is_some());
    let twice = format!("by {WITNESSES} cases or more");
    let mut columns = vec![
        ("mutants exposed", &mutants, 1),
        (&twice, &mutants, WITNESSES),
        ("wrong solutions exposed", &wrong, 1),
    ];
    columns.retain(|(_, faults, _)| !faults.is_empty());
    let mut table = Table::new(["", "cases"].into_iter().chain(columns.iter().map(|(title, ..)| *title)));
    for (name, score) in scores {
        let shares = columns.iter().map(|(_, faults, cases)| {
            format!(
                "{} of {}",
                faults.iter().filter(|&&fault| score.cases_exposing(fault) >= *cases).count(),
                faults.len()
            )
        });
        table.row([(*name).to_owned(), grouped(score.cases)].into_iter().chain(shares));
    }
    if suspects.edits_tried == suspects.edits {
        return table.to_string();
    }
    format!(
        "{table}\nThe mutants are those that build of {} edits, drawn from {}.",
        suspects.edits_tried,
        grouped(suspects.edits as u64)
    )
}

/// What `score` misses. `in_pool` tells which of those some other case is known to expose.
pub(crate) fn survivors(suspects: &Suspects, score: &Score, in_pool: &Score) -> Option<String> {
    let (mut text, mut count, mut last_line) = (String::new(), 0u64, 0);
    let mut caveat = "";
    for (fault, suspect) in
        suspects.all.iter().enumerate().filter(|&(fault, _)| score.cases_exposing(fault) == 0)
    {
        let mark = if in_pool.cases_exposing(fault) > 0 {
            "  (not equivalent: an input outside the suite exposes it)"
        } else {
            ""
        };
        count += 1;
        let Some(Change { line, before, after }) = &suspect.change else {
            text += &format!("\n  {} passes every case of the suite", printable(&suspect.name));
            continue;
        };
        caveat = " A mutant may be equivalent: then no valid input can expose it.";
        if std::mem::replace(&mut last_line, *line) != *line {
            text += &format!("\n  line {line}: {}", clipped(before, 150));
        }
        text += &format!(
            "\n  {:>width$} {}{mark}",
            "to:",
            clipped(after, 150),
            width = format!("line {line}:").len()
        );
    }
    (count > 0).then(|| format!("\n{} not exposed.{caveat}{text}", counted(count, "fault")))
}
