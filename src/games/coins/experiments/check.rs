//! `coins check`: whether the solvers agree.

use std::borrow::Cow;
use std::time::Duration;

use super::settings::BoardSettings;
use crate::base::cross_check::{CheckReport, Disagreement, SolverTally};
use crate::base::error::Result;
use crate::base::io::text::{grouped, printable};
use crate::base::parallel::Completion;
use crate::base::render::table::Table;
use crate::base::solver::Solver;
use crate::base::stats::share;
use crate::games::coins::source::{Batch, Source};
use crate::games::coins::{Board, TwoCoins};
use crate::runs::columns::{Columns, Fixed};
use crate::runs::shard::Shard;
use crate::runs::{Experiment, Series, Sink, Tally, each_under_its_settings};

/// The table's version.
const FORMAT: u64 = 2;

pub(crate) struct CrossCheck<'a> {
    pub(crate) problem: TwoCoins,
    pub(crate) solvers: &'a [&'a dyn Solver<TwoCoins>],
    pub(crate) source: Source,
}

#[derive(Clone, Default)]
pub(crate) struct CheckTally {
    pub(crate) boards: u64,
    pub(crate) solvers: Vec<SolverTally>,
    /// The first. It has no replies if it was read from a table.
    pub(crate) disagreement: Option<Disagreement<Board>>,
}

#[derive(Default)]
pub(crate) struct SolverEntry {
    solver: SolverTally,
    boards: u64,
    ns_per_board: Fixed<1>,
    /// The first disagreement: its board's number from 1, and the board with `/` for a line end.
    first_mismatch: Option<u64>,
    first_mismatch_board: Option<String>,
}

impl CheckTally {
    pub(crate) fn nanoseconds_a_board(&self, solver: &SolverTally) -> f64 {
        solver.time.as_nanos() as f64 / self.boards.max(1) as f64
    }
}

impl From<CheckReport<Board>> for CheckTally {
    fn from(report: CheckReport<Board>) -> Self {
        Self { boards: report.cases, solvers: report.solvers, disagreement: report.disagreement }
    }
}

impl Experiment for CrossCheck<'_> {
    type Tally = CheckTally;

    fn settings(&self) -> BoardSettings {
        BoardSettings::of(&self.source, self.problem.limit)
    }

    fn empty_tally(&self) -> CheckTally {
        CheckReport::empty(self.solvers).into()
    }

    fn skip(&self, shard: Shard, done: &CheckTally, completion: Completion) -> Result<()> {
        self.source.skip(shard, done.boards, completion)
    }

    fn run(&self, shard: Shard, done: &CheckTally, sink: Sink<'_, CheckTally>) -> Result<Completion> {
        let check = |batch: &Batch| Ok(CheckReport::of_batch(&self.problem, self.solvers, batch).into());
        self.source.for_each(shard, done.boards, check, sink)
    }

    /// Shrinks the disagreement. One from an earlier run's table is tried again first, for its replies.
    fn conclude(&self, tally: &mut CheckTally) -> Result<()> {
        let Some(first) = &mut tally.disagreement else { return Ok(()) };
        if first.replies.is_empty() {
            let again =
                CheckReport::of_batch(&self.problem, self.solvers, &[(first.index, first.original.clone())]);
            let Some(again) = again.disagreement else { return Ok(()) };
            *first = again;
        }
        first.shrink(&self.problem, self.solvers)
    }
}

impl Tally for CheckTally {
    const COMMAND: &'static str = "coins check";
    const SIGNATURE: &'static str = "mismatches";

    type Settings = BoardSettings;
    type Entry = SolverEntry;

    fn columns(settings: &mut BoardSettings, entry: &mut SolverEntry, columns: &mut Columns<'_>) {
        columns.key("solver", &mut entry.solver.name);
        columns.field("boards", &mut entry.boards);
        columns.field("mismatches", &mut entry.solver.mismatches);
        columns.field("states", &mut entry.solver.states);
        columns.field("ns_per_board", &mut entry.ns_per_board);
        settings.columns(columns);
        columns.shard();
        columns.status();
        columns.field("first_mismatch", &mut entry.first_mismatch);
        columns.field("first_mismatch_board", &mut entry.first_mismatch_board);
        columns.format(FORMAT);
    }

    fn entries(&self, _: usize) -> Vec<SolverEntry> {
        let first = self.disagreement.as_ref();
        let entry = |solver: &SolverTally| SolverEntry {
            solver: solver.clone(),
            boards: self.boards,
            ns_per_board: Fixed(self.nanoseconds_a_board(solver)),
            first_mismatch: first.map(|first| first.index + 1),
            first_mismatch_board: first.map(|first| first.original.to_string().trim_end().replace('\n', "/")),
        };
        self.solvers.iter().map(entry).collect()
    }

    fn from_entries(entries: Vec<SolverEntry>) -> Result<Self, String> {
        let mut tally = Self { boards: entries[0].boards, ..Self::default() };
        for entry in entries {
            if entry.boards != tally.boards {
                return Err("the solvers' rows differ in boards".to_owned());
            }
            let time = Duration::try_from_secs_f64(entry.ns_per_board.0 * entry.boards as f64 / 1e9).ok();
            let time = time.filter(|time| time.as_secs() < 1 << 40).ok_or("ns_per_board is out of range")?;
            tally.solvers.push(SolverTally { time, ..entry.solver });
            if let (Some(number), Some(board)) = (entry.first_mismatch, entry.first_mismatch_board) {
                let board: Board =
                    board.replace('/', "\n").parse().map_err(|_| "first_mismatch_board is not a board")?;
                let index = number.saturating_sub(1);
                tally.disagreement =
                    Some(Disagreement { index, original: board.clone(), shrunk: board, replies: Vec::new() });
            }
        }
        Ok(tally)
    }

    fn text(series: &[Series<Self>]) -> String {
        each_under_its_settings(series, |series| check_table(&series.tally).to_string())
    }

    fn add(&mut self, other: Self) {
        self.boards += other.boards;
        for more in &other.solvers {
            // By name, since a spreadsheet may have sorted the rows.
            if let Some(solver) =
                self.solvers.iter_mut().find(|solver| stored_name(solver) == stored_name(more))
            {
                solver.absorb(more);
            }
        }
        let both = [self.disagreement.take(), other.disagreement];
        self.disagreement = both.into_iter().flatten().min_by_key(|disagreement| disagreement.index);
    }

    fn cases(&self) -> u64 {
        self.boards
    }

    fn cases_due(&self, settings: &BoardSettings, shard: Shard) -> Option<u64> {
        settings.boards_in(shard)
    }

    fn missing_from(&self, other: &Self) -> Option<String> {
        let missing = self
            .solvers
            .iter()
            .map(stored_name)
            .find(|ours| !other.solvers.iter().any(|theirs| stored_name(theirs) == *ours))?;
        Some(format!("the solver {missing}"))
    }

    fn holds(&self) -> bool {
        self.solvers.iter().all(|solver| solver.mismatches == 0)
    }
}

/// A solver's name as a table gives it back.
fn stored_name(solver: &SolverTally) -> Cow<'_, str> {
    printable(solver.name.trim())
}

pub(crate) fn check_table(check: &CheckTally) -> Table {
    let (tallies, boards) = (&check.solvers, check.boards);
    let baseline = tallies.first().map_or("", |tally| &tally.name);
    let mut table =
        Table::new(["solver", "mismatches", "states/board", "ns/board", &format!("speed vs {baseline}")]);
    for tally in tallies {
        table.row([
            tally.name.clone(),
            grouped(tally.mismatches),
            format!("{:.1}", share(tally.states, boards)),
            grouped(check.nanoseconds_a_board(tally).round() as u64),
            format!("{:.1}x", tallies[0].time.as_secs_f64() / tally.time.as_secs_f64().max(1e-9)),
        ]);
    }
    table
}
