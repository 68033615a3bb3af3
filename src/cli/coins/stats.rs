use std::path::PathBuf;

use super::boards::{BoardFlags, RECIPE_FLAGS};
use crate::cli::Status;
use crate::cli::console::{Output, long_run, partial_label};
use crate::cli::flags::{CsvFlag, LimitFlag, ShardFlag};
use crate::coins::census::census;
use crate::coins::source::{Batch, Source};
use crate::coins::{Board, DEFAULT_SOLVER};
use crate::error::Result;
use crate::harness::parallel::Completion;
use crate::io::row::{CsvText, Row};
use crate::io::text::counted;
use crate::report::coins::{census_rows, census_table, settings, sweep_table};

/// Show how the answers are distributed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab coins stats --walls 0.1,0.3,0.5 --count 1M --csv answers.csv")]
pub(in crate::cli) struct Stats {
    /// Files of boards, or `-` for stdin [default: 100,000 generated boards]
    #[arg(value_name = "FILE", conflicts_with_all = RECIPE_FLAGS, conflicts_with = "count")]
    files: Vec<PathBuf>,
    /// Write a CSV row for each board instead, to --csv or to stdout
    #[arg(long)]
    per_board: bool,
    #[command(flatten)]
    boards: BoardFlags,
    #[command(flatten)]
    limit: LimitFlag,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    csv: CsvFlag,
}

impl Stats {
    pub(super) fn run(mut self) -> Result<Status> {
        if self.per_board {
            self.csv.csv.get_or_insert_with(|| "-".into());
        }
        let mut output = self.csv.open_beside(&self.files)?;
        let sources = self.boards.sweep(&self.files, 100_000)?;
        let completion =
            if self.per_board { self.list(&sources, &mut output) } else { self.count(&sources, &mut output) };
        Ok(Status::of(true, completion?))
    }

    fn count(&self, sources: &[Source], output: &mut Output) -> Result<Completion> {
        let (shard, limit) = (self.shard.shard, self.limit.limit);
        let bar = long_run("Solving boards", sources.iter().map(|source| source.count(shard)).sum());
        let (mut sweep, mut rows, mut completion) = (Vec::new(), Vec::new(), Completion::Complete);
        for source in sources {
            let counts;
            (counts, completion) = census(&self.limit.problem(), source, shard, &|done| bar.inc(done))?;
            rows.extend(census_rows(&counts, &settings(source, limit).part(shard, completion)));
            sweep.push((source.walls(), counts));
        }
        drop(bar);

        output.save(&rows)?;
        let boards = counted(sweep.iter().map(|(_, counts)| counts.boards()).sum::<u64>(), "board");
        let (part, mark) = (self.shard.label(), partial_label(completion));
        match &sweep[..] {
            [(_, counts)] => output.say(format_args!(
                "{boards} ({}, limit {limit}{part}){mark}\n{}",
                sources[0],
                census_table(counts)
            ))?,
            _ => output
                .say(format_args!("{boards} in all (limit {limit}{part}){mark}\n{}", sweep_table(&sweep)))?,
        }
        Ok(completion)
    }

    fn list(&self, sources: &[Source], output: &mut Output) -> Result<Completion> {
        let bar =
            long_run("Solving boards", sources.iter().map(|source| source.count(self.shard.shard)).sum());
        let (mut boards, mut completion) = (0, Completion::Complete);
        for source in sources {
            let settings = settings(source, self.limit.limit);
            // Rows are written out by the workers: as values they would take ten times the memory.
            let write = |batch: &Batch| {
                let rows: Vec<Row> =
                    batch.iter().map(|(index, board)| self.row(*index, board).and(&settings)).collect();
                Ok((CsvText::of(&rows), rows.len() as u64))
            };
            completion = source.for_each(self.shard.shard, write, |(text, rows)| {
                bar.inc(rows);
                boards += rows;
                output.append_text(&text)
            })?;
        }
        drop(bar);
        output.save(&[])?;
        output.say(format_args!("{} listed{}", counted(boards, "board"), partial_label(completion)))?;
        Ok(completion)
    }

    fn row(&self, index: u64, board: &Board) -> Row {
        let solution = DEFAULT_SOLVER.solve(&self.limit.problem(), board);
        Row::default()
            .value("board", index + 1)
            .value("rows", board.size().rows())
            .value("cols", board.size().cols())
            .value("wall_cells", board.layout().walls.count())
            .value("answer", solution.answer())
            .value("moves", solution.letters())
            .value("states", solution.states)
    }
}
