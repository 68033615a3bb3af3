//! `solverlab shape`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Status;
use super::console::{note, print, print_raw};
use super::flags::{SeedFlag, choice, positive_count};
use super::output::{Destination, FINISHED};
use super::programs::ProgramFlags;
use super::terminal::Terminal;
use crate::base::error::{Result, error};
use crate::base::io::lines::Lines;
use crate::base::io::number::parse_count;
use crate::base::io::text::{counted, shown};
use crate::base::parallel::Completion;
use crate::problem::{GENERATED_EXAMPLES, Spec, Task};
use crate::program::Runnable;
use crate::shape::{Export, Shape};
use crate::workflow;

pub(super) const HELP: &str = "\
A shape reads like the input section of a statement:

  n: 1..20_000   m: 1..300_000
  a[n]: -100..100   where sorted(a)
  repeat m where connected(u, v):
      u: 1..n   v: 1..n   where u != v

Example:\n  solverlab shape learn tests --out problem.shape";

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Learn(Learn),
    Gen(Gen),
    Check(Check),
    Export(ExportCommand),
}

impl Command {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Self::Learn(command) => command.run(),
            Self::Gen(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Export(command) => command.run(),
        }
    }
}

/// Write a shape from a statement, from example inputs, or from a generator's
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab shape learn --gen gen.py --out problem.shape")]
pub(super) struct Learn {
    /// Inputs, or folders, zips or packages of them
    #[arg(value_name = "EXAMPLE", required_unless_present_any = ["generator", "statement"])]
    examples: Vec<PathBuf>,
    /// The problem's statement, as saved or pasted
    #[arg(long, value_name = "FILE", conflicts_with = "generator")]
    statement: Option<PathBuf>,
    /// A program that prints one input, given a seed as its last argument
    #[arg(long = "gen", value_name = "PROGRAM")]
    generator: Option<OsString>,
    /// How many of its inputs to learn from
    #[arg(long, value_name = "N", default_value_t = GENERATED_EXAMPLES, value_parser = positive_count, requires = "generator")]
    count: u64,
    /// A program that exits with 0 or 42 on a valid input; the shape is widened as far as it allows
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<OsString>,
    /// Where to write the shape [default: stdout]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    programs: ProgramFlags,
}

impl Learn {
    fn run(self) -> Result<Status> {
        let spec = Spec {
            examples: self.examples,
            statement: self.statement,
            generators: self.generator.iter().map(Runnable::program).collect(),
            validator: self.validator.map(Runnable::program),
            seed: self.seed.seed,
            programs: self.programs.settings()?,
            ..Spec::default()
        };
        let terminal = Terminal::default();
        let task = Task::new(&spec, &terminal)?;
        task.guard().writes(&[("--out", self.out.as_deref())])?;
        let mut out = Destination::open(self.out.as_deref().unwrap_or(Path::new("-")))?;
        let known = workflow::shape::learn(&task, self.count, &terminal)?;
        // On stdout, the shape's comments say as much.
        if self.out.is_some() {
            known.warn_of_few_examples(&terminal);
            task.list_gaps(&terminal);
        }
        out.append(known.text().as_bytes())?;
        out.commit(FINISHED)?;
        Ok(Status::AllHeld)
    }
}

/// Make inputs of a shape
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab shape gen problem.shape --count 100 --out inputs")]
pub(super) struct Gen {
    /// A shape file, or examples to learn one from
    #[arg(value_name = "SHAPE", required_unless_present_any = ["flagged", "statement"])]
    shape: Option<PathBuf>,
    /// The same, as other commands take it
    #[arg(long = "shape", value_name = "PATH", conflicts_with = "shape")]
    flagged: Option<PathBuf>,
    /// The problem's statement, in place of a shape
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// How many. One has uniform values and the greatest sizes; more go from tiny ones through the extremes
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive_count)]
    count: u64,
    /// A folder for 1.in, 2.in and so on [default: stdout]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Fix a count, whatever its range, such as n=1000
    #[arg(long, value_name = "NAME=N", value_delimiter = ',', value_parser = assignment)]
    set: Vec<(String, u64)>,
    #[command(flatten)]
    seed: SeedFlag,
}

fn assignment(text: &str) -> Result<(String, u64)> {
    let (name, value) =
        text.split_once('=').ok_or_else(|| error!(Usage, "give a name and a count, such as n=1000"))?;
    Ok((name.trim().to_owned(), parse_count(value)?))
}

impl Gen {
    fn run(self) -> Result<Status> {
        let examples = self.shape.into_iter().chain(self.flagged).collect();
        let terminal = Terminal::default();
        let task = Task::new(
            &Spec { examples, statement: self.statement, seed: self.seed.seed, ..Spec::default() },
            &terminal,
        )?;
        workflow::shape::generate(&task, self.count, &self.set, &terminal, |number, input| {
            match &self.out {
                Some(folder) => workflow::shape::save_input(folder, number, input),
                None => print_raw(input),
            }
        })?;
        Ok(Status::AllHeld)
    }
}

/// Say where inputs depart from a shape
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab shape check problem.shape tests")]
pub(super) struct Check {
    /// The shape file, unless --shape gives it, and then inputs or folders of them [default: stdin]
    #[arg(value_name = "PATH", required_unless_present_any = ["shape", "statement"])]
    paths: Vec<PathBuf>,
    /// The shape file, as other commands take it
    #[arg(long, value_name = "PATH")]
    shape: Option<PathBuf>,
    /// The problem's statement, in place of a shape
    #[arg(long, value_name = "FILE", conflicts_with = "shape")]
    statement: Option<PathBuf>,
}

impl Check {
    fn run(mut self) -> Result<Status> {
        let terminal = Terminal::default();
        let shape = if self.statement.is_some() {
            let task = Task::new(&Spec { statement: self.statement, ..Spec::default() }, &terminal)?;
            task.list_gaps(&terminal);
            workflow::shape::learn(&task, 0, &terminal)?.shape
        } else {
            Shape::parse(Lines::open(&self.shape.unwrap_or_else(|| self.paths.remove(0)))?)?
        };
        if self.paths.is_empty() {
            self.paths.push("-".into());
        }
        let report = workflow::shape::check(&shape, &self.paths, &terminal)?;
        report.errors.iter().try_for_each(print)?;
        let fitting = report.checked - report.errors.len();
        print(format_args!("Checked {}: {fitting} fit the shape.", counted(report.checked, "input")))?;
        Ok(Status::of(report.errors.is_empty(), Completion::Complete))
    }
}

/// Write a validator or a checker in Python, which reads the input and is yours to finish
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab shape export --statement problem.txt --as validator --out validator.py"
)]
pub(super) struct ExportCommand {
    /// A shape file, or examples to learn one from
    #[arg(value_name = "SHAPE", required_unless_present_any = ["generator", "statement"])]
    examples: Vec<PathBuf>,
    /// The problem's statement, in place of a shape
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// A generator, from whose inputs a shape is learned
    #[arg(long = "gen", value_name = "PROGRAM")]
    generator: Option<OsString>,
    /// What the program is for
    #[arg(long = "as", value_name = "KIND", value_parser = choice::<Export>())]
    export: Export,
    /// A new file to write it to [default: stdout]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl ExportCommand {
    fn run(self) -> Result<Status> {
        let generators = self.generator.iter().map(Runnable::program).collect();
        let spec = Spec { examples: self.examples, statement: self.statement, generators, ..Spec::default() };
        let terminal = Terminal::default();
        let task = Task::new(&spec, &terminal)?;
        let (program, marks) = workflow::shape::export(&task, self.export, &terminal)?;
        match self.out.filter(|out| out != Path::new("-")) {
            None => print_raw(program.as_bytes())?,
            Some(out) => {
                workflow::shape::save_program(&out, &program)?;
                note(format_args!("Wrote {}, with {} marked TODO.", shown(&out), counted(marks, "place")));
            }
        }
        Ok(Status::AllHeld)
    }
}
