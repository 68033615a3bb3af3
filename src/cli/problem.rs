//! The flags that describe a problem, and the spec that they come to.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::built_in::{BuiltIn, Choice};
use super::flags::choice;
use super::programs::ProgramFlags;
use crate::base::error::{Result, error};
use crate::base::seed::Seed;
use crate::problem::compare::Leniency;
use crate::problem::{Checking, Convention, ProgramSettings, Spec};
use crate::program::{Protocol, Runnable};

/// What every verb takes.
#[derive(Args)]
#[command(next_help_heading = "The problem")]
pub(super) struct ProblemFlags {
    /// A built-in problem. One of its solvers or flags chooses it too
    #[arg(long, value_name = "NAME", value_parser = choice::<BuiltIn>())]
    problem: Option<BuiltIn>,
    /// A program whose answers are right
    #[arg(long = "ref", value_name = "PROGRAM")]
    pub(super) reference: Option<OsString>,
    /// A folder or zip of cases, one input, or a package, which also brings its checker, limits and programs
    #[arg(long, value_name = "PATH")]
    pub(super) suite: Option<PathBuf>,
    /// A program that reads an input, and exits with 0 or 42 if it is valid
    #[arg(long, value_name = "PROGRAM")]
    pub(super) validator: Option<OsString>,
    #[command(flatten)]
    checking: CheckFlags,
    #[command(flatten)]
    programs: ProgramFlags,
    #[command(flatten)]
    protocol: ProtocolFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Programs")]
struct ProtocolFlags {
    /// Solutions read this file, and not stdin
    #[arg(long, value_name = "NAME", value_parser = file_name, conflicts_with = "interactor")]
    input_file: Option<PathBuf>,
    /// Solutions write this file, and not stdout
    #[arg(long, value_name = "NAME", value_parser = file_name, conflicts_with = "interactor")]
    output_file: Option<PathBuf>,
    /// Exit codes that count as a solution's normal end, such as 0,10,20
    #[arg(long, value_name = "CODES", value_delimiter = ',')]
    exit_codes: Vec<i32>,
}

/// What the verbs that make new inputs take.
#[derive(Args)]
#[command(next_help_heading = "The problem")]
pub(super) struct InputFlags {
    /// A program that prints one input, given a seed as its last argument or at {seed}; several take turns
    #[arg(long = "gen", value_name = "PROGRAM")]
    generator: Vec<OsString>,
    /// A shape file, or example inputs (a file, a folder or a package) to learn one from
    #[arg(long, value_name = "PATH")]
    shape: Option<PathBuf>,
    /// The problem's statement, as saved or pasted, or - for stdin; it gives the shape, and its samples are examples
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Start a new process for every case, where most languages would start warm
    #[arg(long, help_heading = "Programs")]
    fresh: bool,
    #[command(flatten)]
    pub(super) problem: ProblemFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Checking", group(ArgGroup::new("jury").multiple(true)))]
struct CheckFlags {
    /// Take numbers within this error, absolute or relative, such as 1e-6
    #[arg(long, value_name = "E", value_parser = tolerance, conflicts_with = "jury")]
    tolerance: Option<f64>,
    /// Take letters in either case
    #[arg(long, conflicts_with = "jury")]
    ignore_case: bool,
    /// A program that decides whether an output is right
    #[arg(long, value_name = "PROGRAM", group = "jury")]
    checker: Option<OsString>,
    /// A program that the solution talks to
    #[arg(long, value_name = "PROGRAM", group = "jury")]
    interactor: Option<OsString>,
    /// A program that is given INPUT OUTPUT, and prints `Score = N`
    #[arg(long, value_name = "PROGRAM", group = "jury", conflicts_with = "checker")]
    scorer: Option<OsString>,
    /// How a checker or an interactor is called [default: testlib; in a package, kattis]
    #[arg(long, value_name = "NAME", value_parser = choice::<Convention>(), requires = "jury")]
    convention: Option<Convention>,
}

fn tolerance(text: &str) -> Result<f64> {
    let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0);
    value.ok_or_else(|| error!(Usage, "a tolerance is a number from 0 up, such as 1e-6 or 0.001"))
}

fn file_name(text: &str) -> Result<PathBuf> {
    let name = PathBuf::from(text);
    if name.file_name() == Some(name.as_os_str()) {
        return Ok(name);
    }
    Err(error!(Usage, "give a file's name with no folder, such as input.txt"))
}

impl ProtocolFlags {
    fn protocol(&self) -> Protocol {
        Protocol {
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            exit_codes: self.exit_codes.clone(),
            ..Protocol::default()
        }
    }

    fn words(&self) -> Vec<String> {
        let input = self.input_file.iter().map(|name| format!("--input-file={}", name.display()));
        let output = self.output_file.iter().map(|name| format!("--output-file={}", name.display()));
        input.chain(output).chain(self.exit_codes.iter().map(|code| format!("--exit-codes={code}"))).collect()
    }
}

impl ProblemFlags {
    pub(super) fn choice(&self) -> Choice {
        Choice { is_named: self.problem.is_some(), ..Choice::default() }
    }

    /// The flags for running and checking a solution, as they would be typed.
    pub(super) fn words(&self) -> Vec<String> {
        [self.programs.words(), self.protocol.words(), self.checking.words()].concat()
    }

    pub(super) fn spec(&self) -> Result<Spec> {
        Ok(Spec {
            reference: self.reference.as_ref().map(Runnable::program),
            validator: self.validator.as_ref().map(Runnable::program),
            suite: self.suite.clone(),
            checking: self.checking.checking(),
            programs: ProgramSettings { protocol: self.protocol.protocol(), ..self.programs.settings()? },
            sandbox: self.programs.sandbox(),
            ..Spec::default()
        })
    }
}

impl InputFlags {
    pub(super) fn spec(&self, seed: Seed) -> Result<Spec> {
        let mut spec = self.problem.spec()?;
        spec.generators = self.generator.iter().map(Runnable::program).collect();
        spec.examples.extend(self.shape.clone());
        spec.programs.is_fresh = self.fresh;
        Ok(Spec { seed, statement: self.statement.clone(), ..spec })
    }
}

impl CheckFlags {
    fn checking(&self) -> Checking {
        Checking {
            leniency: Leniency { tolerance: self.tolerance, ignores_case: self.ignore_case },
            checker: self.checker.as_ref().map(Runnable::program),
            interactor: self.interactor.as_ref().map(Runnable::program),
            convention: self.convention,
            scorer: self.scorer.as_ref().map(Runnable::program),
            ..Checking::default()
        }
    }

    fn words(&self) -> Vec<String> {
        let words = [
            self.tolerance.map(|tolerance| format!("--tolerance={tolerance:e}")),
            self.ignore_case.then(|| "--ignore-case".to_owned()),
            self.checker.as_ref().map(|name| format!("--checker={}", name.display())),
            self.interactor.as_ref().map(|name| format!("--interactor={}", name.display())),
            self.scorer.as_ref().map(|name| format!("--scorer={}", name.display())),
            self.convention.map(|convention| format!("--convention={convention}")),
        ];
        words.into_iter().flatten().collect()
    }
}
