//! Tables about suites and the faults that they expose.

use crate::base::io::row::Row;
use crate::base::io::text::grouped;
use crate::base::named::description;
use crate::base::render::table::Table;
use crate::base::seed::Seed;
use crate::games::coins::faults::Fault;
use crate::games::coins::suite::{SuiteCase, WITNESSES};
use crate::mutation::cover::Score;

pub(crate) fn manifest(suite: &[SuiteCase], seed: Seed, count: u64) -> Vec<Row> {
    let row = |case: &SuiteCase| {
        Row::default()
            .value("case", &case.name)
            .value("family", case.family)
            .value("size", case.board.size())
            .value("answer", case.answer)
            .value("depth", case.board.depth())
            .value(
                "faults",
                case.exposed.iter().map(|fault| Fault::ALL[fault].name()).collect::<Vec<_>>().join(" "),
            )
            .value("seed", seed)
            .value("count", count)
    };
    suite.iter().map(row).collect()
}

pub(crate) fn score_rows(score: &Score, suite: &str) -> Vec<Row> {
    let row = |&fault| {
        Row::default()
            .value("fault", fault)
            .value("boards", score.cases_exposing(fault))
            .value("description", description(fault))
            .text("suite", suite)
    };
    Fault::ALL.iter().map(row).collect()
}

pub(crate) fn score_table(scores: &[(&str, &Score)]) -> Table {
    let mut table = Table::new(["", "boards", "faults exposed", &format!("by {WITNESSES} boards or more")]);
    for (name, score) in scores {
        let of_all = |boards| format!("{} of {}", score.faults_with(boards), Fault::ALL.len());
        table.row([(*name).to_owned(), grouped(score.cases), of_all(1), of_all(WITNESSES)]);
    }
    table
}

/// The faults that no board exposes, if there are any.
pub(crate) fn missed(score: &Score) -> Option<Table> {
    let mut table = Table::new(["missed", "a solver that"]).text_in([1]);
    let missed = Fault::ALL.iter().filter(|&&fault| score.cases_exposing(fault) == 0);
    missed.for_each(|&fault| table.row([fault.name(), description(fault)]));
    (score.faults_with(1) < Fault::ALL.len()).then_some(table)
}
