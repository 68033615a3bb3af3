//! Tables of programs' results over a suite.

use std::collections::HashSet;

use super::{CaseResult, JudgeReport, Scorecard, overall};
use crate::base::io::row::Row;
use crate::base::io::text::ending_of;
use crate::base::named::description;
use crate::base::render::table::Table;
use crate::base::render::units::{megabytes, milliseconds};
use crate::problem::Verdict;

/// However narrow the terminal, a name keeps this many characters.
const SHORTEST_NAME: usize = 12;

pub(crate) struct Verdicts<'a>(pub(crate) &'a JudgeReport);

impl Verdicts<'_> {
    /// A row for each program and case. `status` is the column of that name.
    pub(crate) fn case_rows(&self, status: &Row) -> Vec<Row> {
        let row = |card: &Scorecard, result: &CaseResult| {
            Row::default()
                .text("solution", &card.name)
                .text("case", &self.0.cases[result.case].name)
                .value("verdict", result.label())
                .real("time_ms", result.time_ms, 1)
                .value("memory_kb", result.memory_kb)
                .and(&limit_columns(card))
                .and(status)
                .text("group", self.0.cases[result.case].group.as_deref().unwrap_or_default())
        };
        self.0
            .solutions
            .iter()
            .flat_map(|card| card.results.iter().map(move |result| row(card, result)))
            .collect()
    }

    /// A row for each program.
    pub(crate) fn program_rows(&self, status: &Row) -> Vec<Row> {
        let row = |card: &Scorecard| {
            Row::default()
                .text("solution", &card.name)
                .value("verdict", card.label())
                .value("accepted", card.accepted())
                .value("cases", card.results.len())
                .value("distinct_inputs", card.distinct_inputs.count)
                .real("time_ms", card.longest_time_ms(), 1)
                .value("memory_kb", card.max_memory_kb())
                .text("first_failure", self.first_failure(card))
                .optional(
                    "promise",
                    card.expectation.as_ref().and_then(|expectation| expectation.verdicts.as_ref()),
                )
                .optional("promise_is", card.expectation.as_ref().map(|expectation| expectation.is))
                .text("note", card.not_run.as_ref().map_or("", |not_run| &not_run.reason))
                .and(&limit_columns(card))
                .and(status)
                .optional("points", card.points)
                .text("program", card.program().unwrap_or_default())
        };
        self.0.solutions.iter().map(row).collect()
    }

    fn first_failure(&self, card: &Scorecard) -> &str {
        card.first_failed_case().map_or("", |case| &self.0.cases[case].name)
    }

    /// A row for each case and a column for each program, with the worst of each at the foot.
    pub(crate) fn by_case(&self) -> Table {
        let cell = |verdict: Option<Verdict>, label: &str, time, memory_kb| match verdict {
            None | Some(Verdict::CompileError) => label.to_owned(),
            _ => format!("{label:3} {:>7} {:>8}", milliseconds(time), megabytes(memory_kb)),
        };
        let names = self.0.solutions.iter().map(|card| card.name.as_str());
        let mut table = Table::new(["case"].into_iter().chain(names)).text_in(1..=self.0.solutions.len());
        let mut rest: Vec<_> = self.0.solutions.iter().map(|card| card.results.iter().peekable()).collect();
        for (index, entry) in self.0.cases.iter().enumerate() {
            let results: Vec<_> =
                rest.iter_mut().map(|results| results.next_if(|result| result.case == index)).collect();
            if results.iter().any(Option::is_some) {
                let cells = results.iter().map(|result| {
                    result
                        .map(|result| {
                            cell(Some(result.verdict), result.label(), result.time_ms, result.memory_kb)
                        })
                        .unwrap_or_default()
                });
                table.row([entry.name.clone()].into_iter().chain(cells));
            }
        }
        let worst = |card: &Scorecard| {
            cell(card.verdict(), card.label(), card.longest_time_ms(), card.max_memory_kb())
        };
        table.row(["(overall)".to_owned()].into_iter().chain(self.0.solutions.iter().map(worst)));
        table
    }

    /// A row for each program. Names lose their start, if need be, so that it fits in `width`.
    pub(crate) fn by_program(&self, width: usize) -> Table {
        let last = if self.0.has_expectations() { "expected" } else { "first failure" };
        let has_points = self.0.solutions.iter().any(|card| card.points.is_some());
        fitted(width, |most| {
            let headings = ["program", "verdict", "accepted", "time", "memory"]
                .into_iter()
                .chain(has_points.then_some("points"));
            let mut table = Table::new(headings.chain([last])).text_in([1, 5 + usize::from(has_points)]);
            for card in &self.0.solutions {
                let figures = match card.verdict() {
                    None | Some(Verdict::CompileError) => Default::default(),
                    Some(_) => [
                        format!("{}/{}", card.accepted(), card.results.len()),
                        milliseconds(card.longest_time_ms()),
                        megabytes(card.max_memory_kb()),
                    ],
                };
                let last = match &card.expectation {
                    Some(expectation) => {
                        format!("{}: {}", expectation.text().unwrap_or("-"), description(expectation.is))
                    }
                    None => ending_of(self.first_failure(card), most),
                };
                let start = [ending_of(&card.name, most), card.label().to_owned()];
                let points =
                    has_points.then(|| card.points.map(|points| points.to_string()).unwrap_or_default());
                table.row(start.into_iter().chain(figures).chain(points).chain([last]));
            }
            table
        })
    }

    /// A row for each student.
    pub(crate) fn by_student(&self, width: usize) -> Table {
        fitted(width, |most| {
            let headings = ["student", "program", "verdict", "accepted", "time", "points", "first failure"];
            let mut table = Table::new(headings).text_in([1, 2, 6]);
            for card in &self.0.solutions {
                let has_run = card.verdict().is_some_and(|verdict| verdict != Verdict::CompileError);
                let if_run = |figure: String| if has_run { figure } else { String::new() };
                table.row([
                    ending_of(&card.name, most),
                    ending_of(
                        card.program().filter(|program| !card.name.ends_with(program)).unwrap_or_default(),
                        most,
                    ),
                    card.label().to_owned(),
                    if_run(format!("{}/{}", card.accepted(), card.results.len())),
                    if_run(milliseconds(card.longest_time_ms())),
                    card.points.map(|points| points.to_string()).unwrap_or_default(),
                    ending_of(self.first_failure(card), most),
                ]);
            }
            table
        })
    }

    /// Each program's verdict on each group, in as many tables as it takes to fit in `width`.
    pub(crate) fn by_group(&self, width: usize) -> Vec<Table> {
        let mut groups: Vec<&str> = self.0.cases.iter().filter_map(|entry| entry.group.as_deref()).collect();
        let mut seen = HashSet::new();
        groups.retain(|group| seen.insert(*group));
        let table_of = |groups: &[&str], most: usize| {
            let headings =
                groups.iter().map(|group| ending_of(group.strip_prefix("secret/").unwrap_or(group), most));
            let mut table =
                Table::new(["by group".to_owned()].into_iter().chain(headings)).text_in(1..=groups.len());
            for card in self.0.solutions.iter().filter(|card| card.verdict().is_some()) {
                let verdict = |group: &&str| {
                    overall(
                        card.results
                            .iter()
                            .filter(|result| self.0.cases[result.case].group.as_deref() == Some(group)),
                    )
                };
                let cells =
                    groups.iter().map(|group| verdict(group).map_or("", CaseResult::label).to_owned());
                table.row([ending_of(&card.name, most)].into_iter().chain(cells));
            }
            table
        };
        let fits =
            |count: &usize| groups.chunks(*count).all(|groups| table_of(groups, width / 2).width() <= width);
        let count = (2..=groups.len().min(20)).rev().find(fits).unwrap_or(1);
        groups.chunks(count).map(|groups| fitted(width, |most| table_of(groups, most))).collect()
    }
}

fn limit_columns(card: &Scorecard) -> Row {
    Row::default().value("time_limit_ms", card.time_limit_ms).value("memory_limit_kb", card.memory_limit_kb)
}

/// The table with the longest names that fit in `width`.
fn fitted(width: usize, table_with_names_of: impl Fn(usize) -> Table) -> Table {
    let mut tables = (SHORTEST_NAME..=width).rev().step_by(2).map(&table_with_names_of);
    tables.find(|table| table.width() <= width).unwrap_or_else(|| table_with_names_of(SHORTEST_NAME))
}
