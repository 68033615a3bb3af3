//! `coins stats`: how the answers are distributed.

use std::collections::{BTreeMap, BTreeSet};

use super::settings::BoardSettings;
use crate::base::error::Result;
use crate::base::io::text::grouped;
use crate::base::parallel::Completion;
use crate::base::render::table::{Table, bar, percent};
use crate::base::stats::share;
use crate::games::coins::source::{Batch, Source};
use crate::games::coins::{Answer, DEFAULT_SOLVER, TwoCoins};
use crate::runs::columns::{Columns, decimals};
use crate::runs::shard::Shard;
use crate::runs::{Experiment, Series, Sink, Tally, each_under_its_settings};

pub(crate) struct Counting {
    pub(crate) problem: TwoCoins,
    pub(crate) source: Source,
}

/// How many boards have each answer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Census(pub(crate) BTreeMap<Answer, u64>);

pub(crate) struct AnswerCount {
    answer: Answer,
    boards: u64,
    share: f64,
}

impl Default for AnswerCount {
    fn default() -> Self {
        Self { answer: Answer(None), boards: 0, share: 0.0 }
    }
}

impl Census {
    pub(crate) fn share(&self, answer: Answer) -> f64 {
        share(self.0.get(&answer).copied().unwrap_or(0), self.cases())
    }
}

impl Experiment for Counting {
    type Tally = Census;

    fn settings(&self) -> BoardSettings {
        BoardSettings::of(&self.source, self.problem.limit)
    }

    fn skip(&self, shard: Shard, done: &Census, completion: Completion) -> Result<()> {
        self.source.skip(shard, done.cases(), completion)
    }

    fn run(&self, shard: Shard, done: &Census, sink: Sink<'_, Census>) -> Result<Completion> {
        let count = |batch: &Batch| {
            let mut answers: Vec<Answer> =
                batch.iter().map(|(_, board)| DEFAULT_SOLVER.solve(&self.problem, board).answer()).collect();
            answers.sort_unstable();
            Ok(Census(answers.chunk_by(Answer::eq).map(|same| (same[0], same.len() as u64)).collect()))
        };
        self.source.for_each(shard, done.cases(), count, sink)
    }
}

impl Tally for Census {
    const COMMAND: &'static str = "coins stats";
    const SIGNATURE: &'static str = "share";

    type Settings = BoardSettings;
    type Entry = AnswerCount;

    fn columns(settings: &mut BoardSettings, entry: &mut AnswerCount, columns: &mut Columns<'_>) {
        columns.key("answer", &mut entry.answer);
        columns.field("boards", &mut entry.boards);
        columns.derived("share", || decimals(entry.share, 8));
        settings.columns(columns);
        columns.shard();
        columns.status();
    }

    /// With no boards there is still one row, so that a merge sees the shard.
    fn entries(&self, _: usize) -> Vec<AnswerCount> {
        if self.0.is_empty() {
            return vec![AnswerCount::default()];
        }
        self.0
            .iter()
            .map(|(&answer, &boards)| AnswerCount { answer, boards, share: self.share(answer) })
            .collect()
    }

    fn from_entries(entries: Vec<AnswerCount>) -> Result<Self, String> {
        Ok(Self(
            entries
                .iter()
                .filter(|entry| entry.boards > 0)
                .map(|entry| (entry.answer, entry.boards))
                .collect(),
        ))
    }

    fn text(series: &[Series<Self>]) -> String {
        each_under_its_settings(series, |series| census_table(&series.tally).to_string())
    }

    fn add(&mut self, other: Self) {
        for (answer, boards) in other.0 {
            *self.0.entry(answer).or_default() += boards;
        }
    }

    fn cases(&self) -> u64 {
        self.0.values().sum()
    }

    fn cases_due(&self, settings: &BoardSettings, shard: Shard) -> Option<u64> {
        settings.boards_in(shard)
    }
}

pub(crate) fn census_table(census: &Census) -> Table {
    let mut table = Table::new(["answer", "boards", "share", ""]).text_in([3]);
    let most = census.0.values().copied().max().unwrap_or(0);
    for (answer, &boards) in &census.0 {
        table.row([
            answer.to_string(),
            grouped(boards),
            percent(share(boards, census.cases()), 3),
            bar(boards, most),
        ]);
    }
    table
}

/// Shares of each answer, with a column for each chance of a wall.
pub(crate) fn sweep_table(sweep: &[Series<Census>]) -> Table {
    let walls = sweep.iter().map(|series| series.settings.walls.unwrap_or(0.0).to_string());
    let mut table = Table::new(["answer \\ walls".to_owned()].into_iter().chain(walls));
    let answers: BTreeSet<Answer> = sweep.iter().flat_map(|series| series.tally.0.keys().copied()).collect();
    for answer in answers {
        let shares = sweep.iter().map(|series| percent(series.tally.share(answer), 2));
        table.row([answer.to_string()].into_iter().chain(shares));
    }
    table
}
