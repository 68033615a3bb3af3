use std::path::PathBuf;

use super::boards::{BoardFlags, RECIPE_FLAGS};
use crate::base::error::Result;
use crate::base::io::row::{CsvText, Row};
use crate::base::io::text::counted;
use crate::base::parallel::{Completion, Ended};
use crate::cli::Status;
use crate::cli::console::{long_run, partial_label};
use crate::cli::experiment::ExperimentFlags;
use crate::cli::flags::LimitFlag;
use crate::cli::output::Output;
use crate::games::coins::experiments::census::{Counting, census_table, sweep_table};
use crate::games::coins::experiments::settings::BoardSettings;
use crate::games::coins::screens::boards::board_row;
use crate::games::coins::source::{Batch, Source};

/// Show how the answers are distributed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab coins stats --walls 0.1,0.3,0.5 --count 1M --csv answers.csv")]
pub(in crate::cli) struct Stats {
    /// Files of boards, or `-` for stdin [default: 100,000 generated boards]
    #[arg(value_name = "FILE", conflicts_with_all = RECIPE_FLAGS, conflicts_with = "count")]
    files: Vec<PathBuf>,
    /// Write a CSV row for each board instead, to --csv or to stdout
    #[arg(long, conflicts_with = "resume")]
    per_board: bool,
    #[command(flatten)]
    boards: BoardFlags,
    #[command(flatten)]
    limit: LimitFlag,
    #[command(flatten)]
    experiment: ExperimentFlags,
}

impl Stats {
    pub(super) fn run(mut self) -> Result<Status> {
        if self.per_board {
            self.experiment.csv.csv.get_or_insert_with(|| "-".into());
        }
        let mut output = self.experiment.csv.open_beside(&self.files)?;
        let sources = self.boards.sweep(&self.files, 100_000)?;
        if self.per_board { self.list(&sources, &mut output) } else { self.count(sources, &mut output) }
    }

    fn count(&self, sources: Vec<Source>, output: &mut Output) -> Result<Status> {
        let sweep: Vec<_> =
            sources.into_iter().map(|source| Counting { problem: self.limit.problem(), source }).collect();
        let finished = self.experiment.run(&sweep, "Solving boards", output)?;

        let (boards, limit) = (counted(finished.results.cases(), "board"), self.limit.limit);
        let (shard, partial) = (finished.shard_label(), finished.partial_label());
        match &finished.results.series[..] {
            [only] => output.say(format_args!(
                "{boards} ({}, limit {limit}{shard}){partial}\n{}",
                sweep[0].source,
                census_table(&only.tally)
            ))?,
            all => output
                .say(format_args!("{boards} in all (limit {limit}{shard}){partial}\n{}", sweep_table(all)))?,
        }
        finished.status()
    }

    fn list(&self, sources: &[Source], output: &mut Output) -> Result<Status> {
        let (shard, problem) = (self.experiment.shard, self.limit.problem());
        let bar = long_run("Solving boards", sources.iter().map(|source| source.count(shard)).sum());
        let mut listed = Ended { done: 0, ending: Ok(Completion::Complete) };
        for source in sources {
            let settings = BoardSettings::of(source, self.limit.limit).row();
            // Rows are written out by the workers: as values they would take ten times the memory.
            let write = |batch: &Batch| {
                let rows: Vec<Row> = batch
                    .iter()
                    .map(|(index, board)| board_row(&problem, *index, board).and(&settings))
                    .collect();
                Ok((CsvText::of(&rows), rows.len() as u64))
            };
            listed.ending = source.for_each(shard, 0, write, |(text, rows)| {
                output.append_text(&text)?;
                bar.inc(rows);
                listed.done += rows;
                Ok(())
            });
            if listed.completion() == Completion::Partial {
                break;
            }
        }
        drop(bar);
        let saved = output.save(&[], &listed.ending);
        output.say(format_args!(
            "{} listed{}",
            counted(listed.done, "board"),
            partial_label(listed.completion())
        ))?;
        let completion = listed.ending?;
        saved.map(|()| Status::of(true, completion))
    }
}
