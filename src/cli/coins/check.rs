use std::path::PathBuf;

use super::boards::{BoardFlags, RECIPE_FLAGS};
use crate::cli::console::{BAD, GOOD, command_line, long_run, partial_label};
use crate::cli::flags::{CsvFlag, LimitFlag, ShardFlag};
use crate::cli::{App, Status};
use crate::coins::{Board, Limit, census};
use crate::error::Result;
use crate::harness::{Disagreement, Reply};
use crate::io::text::{counted, printable};
use crate::report::coins::{check_row, check_table, settings};

/// Run all solvers on the same boards, compare their answers and replay their presses
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab coins check --family maze --count 100k --limit none")]
pub(in crate::cli) struct Check {
    /// Files of boards, or `-` for stdin [default: 100,000 generated boards]
    #[arg(value_name = "FILE", conflicts_with_all = RECIPE_FLAGS, conflicts_with = "count")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    boards: BoardFlags,
    #[command(flatten)]
    limit: LimitFlag,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    csv: CsvFlag,
}

impl Check {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        self.boards.refuse_none()?;
        let mut output = self.csv.open_beside(&self.files)?;
        let (source, shard, limit) =
            (self.boards.source(&self.files, 100_000)?, self.shard.shard, self.limit.limit);
        let bar = long_run("Checking boards", source.count(shard));
        let (report, completion) =
            census::check(&self.limit.problem(), &app.all_solvers(), &source, shard, &|done| bar.inc(done))?;
        drop(bar);

        let settings = settings(&source, limit).part(shard, completion);
        output.save(
            &report
                .solvers
                .iter()
                .map(|tally| check_row(tally, report.cases).and(&settings))
                .collect::<Vec<_>>(),
        )?;
        let (boards, part, mark) =
            (counted(report.cases, "board"), self.shard.label(), partial_label(completion));
        output.say(format_args!("{boards} ({source}, limit {limit}{part}){mark}"))?;
        output.say(check_table(&report.solvers, report.cases))?;
        match &report.disagreement {
            Some(disagreement) => output.tell(disagreement_text(disagreement, limit))?,
            None => output
                .say(format_args!("{GOOD}All solvers agree{GOOD:#}, and every press sequence replays."))?,
        }
        Ok(Status::of(report.disagreement.is_none(), completion))
    }
}

pub(in crate::cli) fn disagreement_text(disagreement: &Disagreement<Board>, limit: Limit) -> String {
    let Disagreement { index, original, shrunk, replies } = disagreement;
    let mut text = format!("\n{BAD}The solvers disagree{BAD:#} on board {}:\n{original}", index + 1);
    if shrunk != original {
        text += &format!("\nShrunk to:\n{shrunk}");
    }
    for Reply { solver, answer, is_wrong } in replies {
        let mark = if *is_wrong { "  <- wrong" } else { "" };
        text += &format!("\n  {}: {}{mark}", printable(solver), printable(answer));
    }
    let board = shrunk.to_string().replace('\n', r"\n");
    let check = command_line(["coins", "check", "-", "--limit", &limit.to_string()]);
    format!("{text}\n\nTo reproduce:\n  printf '{board}' | {check}")
}
