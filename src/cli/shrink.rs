//! `solverlab shrink`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Status;
use super::built_in::Need;
use super::console::look;
use super::flags::SeedFlag;
use super::problem::InputFlags;
use super::reproduce::{self, OutFlag, Typed};
use super::verb::{JsonFlag, Verb};
use crate::base::error::{Result, error};
use crate::problem::read_input;
use crate::program::{Runnable, is_source};
use crate::workflow::next_steps::NextSteps;
use crate::workflow::{shrink, stress};

/// Shrink a failing input that you have
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab shrink sol.cpp big.in --ref brute.py")]
pub(super) struct Shrink {
    /// A source file, an executable, or either with arguments in quotes
    program: OsString,
    /// The input on which it fails; for a crash, no --ref is needed
    input: PathBuf,
    #[command(flatten)]
    out: OutFlag,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    json: JsonFlag,
    #[command(flatten)]
    inputs: InputFlags,
}

impl Shrink {
    pub(super) fn run(self, typed: &[OsString]) -> Result<Status> {
        if is_source(&self.input) && !is_source(Path::new(&self.program)) {
            return Err(error!(Usage, "the program comes first, and then the input"));
        }
        let mut spec = self.inputs.spec(self.seed.seed)?;
        spec.input = Some(read_input(&self.input)?);
        self.inputs.problem.choice().apply(&mut spec, Need::Inputs, &[])?;
        spec.solution = Some(Runnable::program(&self.program));
        let verb = Verb::start("shrink", &spec, &self.json, &[])?;
        verb.task.guard().reads([&self.input])?;

        let out = &self.out.out;
        let input_name = self.input.to_string_lossy().into_owned();
        let options = shrink::Options {
            solution: Runnable::program(&self.program),
            input_name,
            input_file: Some(self.input.clone()),
            out: Some(out.clone()),
        };
        let ended = shrink::run(&verb.task, &options, &verb.terminal)?;

        let program = Typed::Program(&self.program);
        let mut steps = NextSteps::default();
        if let Some(found) = &ended.done.counterexample {
            steps = reproduce::next_steps(found, &program, &verb.task, &self.inputs.problem, out, typed);
        }
        let screen = stress::screen::of_shrink(&ended.done, &steps, look());
        let outcome = ended.done.outcome();
        verb.finish(ended, outcome, &screen, Ok(()))
    }
}
