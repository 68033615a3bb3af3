//! `solverlab worst`

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::Status;
use super::built_in::{Choice, Need};
use super::console::look;
use super::flags::SeedFlag;
use super::problem::InputFlags;
use super::reproduce::settling;
use super::units::duration;
use super::verb::{JsonFlag, Verb};
use crate::base::error::Result;
use crate::games::coins::{Limit, SOLVERS};
use crate::program::Runnable;
use crate::workflow::worst;

/// Find the legal input on which a program is slowest
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab worst sol.cpp --statement problem.txt\n  solverlab worst bfs --limit none"
)]
pub(super) struct Worst {
    /// A source file, an executable, either with arguments in quotes, or a built-in Two Coins solver
    program: OsString,
    /// Where to save worst.in
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Time for all but building; an input over the time limit ends it sooner [default: 30s]
    #[arg(long, value_name = "S", value_parser = duration)]
    time: Option<Duration>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    json: JsonFlag,
    #[command(flatten)]
    inputs: InputFlags,
    /// Presses allowed in Two Coins, or `none`, for a built-in solver [default: 10]
    #[arg(long, help_heading = "Two Coins boards")]
    limit: Option<Limit>,
}

impl Worst {
    pub(super) fn run(self, typed: &[OsString]) -> Result<Status> {
        let solver = SOLVERS.iter().find(|solver| self.program.eq_ignore_ascii_case(solver.name()));
        let mut choice = Choice { limit: self.limit, ..self.inputs.problem.choice() };
        choice.is_named |= solver.is_some();
        let solution = match solver.zip(choice.coins()) {
            Some((&solver, coins)) => Runnable::function(coins.function(solver.name(), solver)),
            None => Runnable::program(&self.program),
        };
        let mut spec = self.inputs.spec(self.seed.seed)?;
        choice.apply(&mut spec, Need::Inputs, std::slice::from_ref(&solution))?;
        let verb = Verb::start("worst", &spec, &self.json, &[])?;

        let options = worst::Options { solution, time: self.time, out: self.out };
        let ended = worst::run(&verb.task, &options, &verb.terminal)?;
        let steps = settling(ended.done.doubts(), typed, &verb.task);
        let screen = worst::screen::screen(&ended.done, ended.completion(), &steps, look());
        let outcome = ended.done.outcome();
        verb.finish(ended, outcome, &screen, Ok(()))
    }
}
