//! `solverlab stress`

use std::ffi::OsString;
use std::time::Duration;

use super::Status;
use super::built_in::{Choice, Need};
use super::coins::{BoardFlags, RECIPE_FLAGS};
use super::console::look;
use super::problem::InputFlags;
use super::reproduce::{self, OutFlag, Typed};
use super::units::duration;
use super::verb::{JsonFlag, Verb};
use crate::base::error::Result;
use crate::games::coins::Limit;
use crate::program::Runnable;
use crate::workflow::next_steps::NextSteps;
use crate::workflow::stress;

/// Find the smallest input that breaks a program
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab stress sol.cpp --ref brute.py --statement problem.txt\n  solverlab stress fast.cpp --ref slow.cpp --gen gen.py",
group(clap::ArgGroup::new("source").args(["generator", "shape", "statement", "suite"]).multiple(true).conflicts_with_all(RECIPE_FLAGS))
)]
pub(super) struct Stress {
    /// A source file, an executable, or either with arguments in quotes
    #[arg(value_name = "PROGRAM", required_unless_present = "command", conflicts_with = "command")]
    file: Option<OsString>,
    /// A command to test instead, after `--`
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    out: OutFlag,
    /// Time for all but building [default: 10s to look, but not within the built-in suite; none with --count]
    #[arg(long, value_name = "S", value_parser = duration)]
    time: Option<Duration>,
    /// Presses allowed in Two Coins, or `none` [default: 10]
    #[arg(long, help_heading = "Two Coins boards")]
    limit: Option<Limit>,
    #[command(flatten)]
    boards: BoardFlags,
    #[command(flatten)]
    json: JsonFlag,
    #[command(flatten)]
    inputs: InputFlags,
}

impl Stress {
    /// `typed` is the command line, after the name of the program.
    pub(super) fn run(self, typed: &[OsString]) -> Result<Status> {
        self.boards.refuse_none()?;
        let (solution, program) = match &self.file {
            Some(file) => (Runnable::program(file), Typed::Program(file)),
            None => (Runnable::command(self.command.clone()), Typed::Command(&self.command)),
        };
        let mut spec = self.inputs.spec(self.boards.seed.seed)?;
        let choice = Choice {
            limit: self.limit,
            recipe: self.boards.chosen_recipe()?,
            ..self.inputs.problem.choice()
        };
        let need = if spec.reference.is_some() { Need::Inputs } else { Need::InputsAndReference };
        choice.apply(&mut spec, need, std::slice::from_ref(&solution))?;
        spec.solution = self.file.as_ref().map(Runnable::program);
        let verb = Verb::start("stress", &spec, &self.json, &[])?;

        let out = &self.out.out;
        let options =
            stress::Options { solution, count: self.boards.count, time: self.time, out: Some(out.clone()) };
        let ended = stress::run(&verb.task, &options, &verb.terminal)?;

        let mut steps = NextSteps::default();
        if let Some(found) = &ended.done.counterexample {
            steps = reproduce::next_steps(found, &program, &verb.task, &self.inputs.problem, out, typed);
            if steps.settle.is_empty() {
                steps.reproduce.push(reproduce::with_flag(typed, "--seed", &spec.seed.to_string()));
            }
        }
        let screen = stress::screen::of_stress(&ended.done, &ended.ending, &steps, look());
        let outcome = ended.done.outcome();
        verb.finish(ended, outcome, &screen, Ok(()))
    }
}
