use std::path::PathBuf;

use super::boards::{BoardFlags, RECIPE_FLAGS};
use crate::base::cross_check::Disagreement;
use crate::base::error::Result;
use crate::base::io::text::counted;
use crate::cli::console::{command_line, look};
use crate::cli::experiment::ExperimentFlags;
use crate::cli::flags::LimitFlag;
use crate::cli::{App, Status};
use crate::games::coins::experiments::check::{CrossCheck, check_table};
use crate::games::coins::screens::boards;
use crate::games::coins::{Board, Limit};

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
    experiment: ExperimentFlags,
}

impl Check {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        self.boards.refuse_none()?;
        let mut output = self.experiment.csv.open_beside(&self.files)?;
        let (solvers, source) = (app.all_solvers(), self.boards.source(&self.files, 100_000)?);
        let check = [CrossCheck { problem: self.limit.problem(), solvers: &solvers, source }];
        let finished = self.experiment.run(&check, "Checking boards", &mut output)?;

        let (tally, limit) = (&finished.results.series[0].tally, self.limit.limit);
        let (boards, shard, partial) =
            (counted(tally.boards, "board"), finished.shard_label(), finished.partial_label());
        output.say(format_args!("{boards} ({}, limit {limit}{shard}){partial}", check[0].source))?;
        output.say(check_table(tally))?;
        output.say(
            "These times include keeping each result, and any slowing by other workers; `bench` has neither.",
        )?;
        if let Some(disagreement) = &tally.disagreement {
            output.tell(disagreement_text(disagreement, limit))?;
        } else if finished.results.holds() {
            output.say(look().good("All solvers agree") + ", and every press sequence replays.")?;
        }
        finished.status()
    }
}

pub(in crate::cli) fn disagreement_text(disagreement: &Disagreement<Board>, limit: Limit) -> String {
    let check = command_line(["coins", "check", "-", "--limit", &limit.to_string()]);
    boards::disagreement_text(disagreement, &check, look())
}
