//! `solverlab shrink`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Status;
use super::console::{GOOD, print};
use super::counterexample::{Handover, OutFlag, build};
use super::flags::SeedFlag;
use super::inputs::read_input;
use super::problem::{Pace, ProblemFlags};
use super::programs::Named;
use crate::coins::{self, Board, TwoCoins};
use crate::error::{Result, bad_request};
use crate::io::text::{printable, shown};
use crate::problem::{Checker, Task, Verdict};
use crate::program::{Precision, Runner, is_source};
use crate::search::stress::JudgedCase;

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
    problem: ProblemFlags,
}

impl Shrink {
    pub(super) fn run(self) -> Result<Status> {
        if is_source(&self.input) && !is_source(Path::new(&self.program)) {
            return Err(bad_request!("the program comes first, and then the input"));
        }
        let (input, material) = (read_input(&self.input)?, self.problem.material()?);
        let Some(solution) = build(Named::program(&self.program), &self.problem, &material)? else {
            return Ok(Status::FoundFault);
        };
        let limits = self.problem.limits(&material);
        let is_described = self.problem.can_check()
            || self.problem.has_examples()
            || self.problem.generator.is_some()
            || self.problem.validator.is_some();
        let is_board = !is_described && Board::from_bytes(&input).is_ok();
        let mut task =
            if is_board { coins::task::task(TwoCoins::default(), limits) } else { Task::new(limits) };
        self.problem.apply(&mut task, &material, self.seed.seed, Pace::OfABruteForce)?;
        let checks_output = task.reference.is_some() || !task.needs_answers();
        if !checks_output {
            task.checker = Checker::Anything;
        }
        self.out.prepare()?;

        let (runner, name, file) =
            (&mut Runner::fresh(), printable(&solution.program.name), shown(&self.input));
        let input = task.format.cleaned_input(input)?;
        task.validate(&input, runner)?;
        let case = task.case(input, runner)?;
        let judgement = task.judge(&solution, &case, runner, Precision::Quick)?;
        if judgement.verdict == Verdict::Accepted {
            if !checks_output {
                return Err(bad_request!(
                    "{name} does not crash on {file}; to shrink a wrong answer, give --ref or --checker"
                ));
            }
            print(format_args!(
                "{GOOD}No failure{GOOD:#}: {name} is right on {file}, so there is nothing to shrink."
            ))?;
            return Ok(Status::AllHeld);
        }
        let handover = Handover {
            solution: &solution,
            named: Named::program(&self.program),
            problem: &self.problem,
            out: &self.out,
            count: 0,
            place: &|_| file.clone(),
            rerun: None,
        };
        handover.deliver(task, material, JudgedCase { index: 0, case, judgement })
    }
}
