//! `solverlab bingo …`

mod deals;
mod exact;
mod extra_file;
mod generate;
mod play;
mod players;
mod replay;
mod review;
mod round_robin;
mod rules;
mod sim;
mod solve;

use super::{App, Status};
use crate::base::error::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Gen(generate::Generate),
    Sim(sim::Sim),
    Replay(replay::Replay),
    Exact(exact::Exact),
    Solve(solve::Solve),
    Deals(deals::Deals),
    Review(review::Review),
    Match(round_robin::Match),
    Play(play::Play),
}

impl Command {
    pub(super) fn run(self, app: &App) -> Result<Status> {
        match self {
            Self::Gen(command) => command.run(app),
            Self::Sim(command) => command.run(app),
            Self::Replay(command) => command.run(),
            Self::Exact(command) => command.run(app),
            Self::Solve(command) => command.run(app),
            Self::Deals(command) => command.run(),
            Self::Review(command) => command.run(),
            Self::Match(command) => command.run(app),
            Self::Play(command) => command.run(app),
        }
    }
}
