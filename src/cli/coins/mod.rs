//! `solverlab coins …`

mod boards;
mod check;
mod generate;
mod hardest;
mod score;
mod solve;
mod stats;
mod suite;
mod validate;

use super::{App, Status};
use crate::base::error::Result;
pub(super) use boards::{BoardFlags, RECIPE_FLAGS, depth, probability};
pub(super) use check::disagreement_text;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Gen(generate::Generate),
    Solve(solve::Solve),
    Check(check::Check),
    Stats(stats::Stats),
    Validate(validate::Validate),
    Suite(suite::Suite),
    Score(score::Score),
    Hardest(hardest::Hardest),
}

impl Command {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        match self {
            Self::Gen(command) => command.run(app),
            Self::Solve(command) => command.run(app),
            Self::Check(command) => command.run(app),
            Self::Stats(command) => command.run(),
            Self::Validate(command) => command.run(),
            Self::Suite(command) => command.run(),
            Self::Score(command) => command.run(),
            Self::Hardest(command) => command.run(),
        }
    }
}
