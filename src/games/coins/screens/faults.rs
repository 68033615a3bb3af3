//! Tables about suites and the faults that they expose.

use crate::base::io::row::Row;
use crate::base::named::description;
use crate::base::render::table::Table;
use crate::base::seed::Seed;
use crate::games::coins::faults::Fault;
use crate::games::coins::suite::{SuiteCase, WITNESSES};
use crate::mutation::cover::Score;
use crate::mutation::rating::{RatingColumn, ratings_table};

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

/// The suites side by side, and then the faults that the first one misses.
pub(crate) fn ratings(suites: &[(&str, &Score)]) -> String {
    let rating = |&(name, score): &(_, &Score)| {
        (name, score.cases, vec![score.faults_with(1), score.faults_with(WITNESSES)])
    };
    let columns = RatingColumn::pair("faults", Fault::ALL.len(), WITNESSES);
    let table = ratings_table(&columns, &suites.iter().map(rating).collect::<Vec<_>>());

    let score = suites[0].1;
    if score.faults_with(1) == Fault::ALL.len() {
        return table.to_string();
    }
    let mut missed = Table::new(["missed", "a solver that"]).text_in([1]);
    for &fault in Fault::ALL.iter().filter(|&&fault| score.cases_exposing(fault) == 0) {
        missed.row([fault.name(), description(fault)]);
    }
    format!("{table}\n\n{missed}")
}
