//! `solverlab shape`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Status;
use super::console::{note, print, print_raw};
use super::evidence::{Evidence, GENERATED_EXAMPLES, read_shape};
use super::flags::{SeedFlag, positive_count};
use super::inputs::{open_suite, read_input};
use super::output::{Destination, FINISHED};
use super::paths::refuse_overlap;
use super::programs::ProgramFlags;
use crate::error::{Context, Result, bad_request};
use crate::interrupt;
use crate::io::decode::decode;
use crate::io::text::{counted, shown};
use crate::io::walk::files_below;
use crate::io::whole_file::WholeFile;
use crate::problem::suite::{Answers, Suite};
use crate::problem::{Inputs, SeededGenerator, Task};
use crate::program::{Program, Runner};
use crate::search::shaped::{Extremes, Uniform};
use crate::shape::Shape;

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
}

impl Command {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Self::Learn(command) => command.run(),
            Self::Gen(command) => command.run(),
            Self::Check(command) => command.run(),
        }
    }
}

/// Write a shape from example inputs, or from a generator's
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab shape learn --gen gen.py --out problem.shape")]
pub(super) struct Learn {
    /// Inputs, or folders, zips or packages of them
    #[arg(value_name = "EXAMPLE", required_unless_present = "generator")]
    examples: Vec<PathBuf>,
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
        let mut inputs: Vec<PathBuf> =
            self.examples.iter().flat_map(|path| files_below(path)).flatten().collect();
        inputs
            .extend(self.generator.iter().chain(&self.validator).flat_map(|name| Program::files_named(name)));
        refuse_overlap(&[("--out", self.out.as_deref())], &inputs)?;
        let mut out = Destination::open(self.out.as_deref().unwrap_or(Path::new("-")))?;
        let (mut evidence, mut task) = (Evidence::default(), Task::new(self.programs.limits()));
        for path in &self.examples {
            evidence.add_path(path)?;
            if evidence.written.is_some() {
                return Err(bad_request!("{} is a shape already, and no example", shown(path)));
            }
        }
        if let Some(name) = &self.validator {
            task.validators.push(self.programs.build_helper("validator", name, task.limits)?);
        }
        if let Some(name) = &self.generator {
            let helper = self.programs.build_helper("generator", name, task.limits)?;
            task.inputs = Some(Box::new(SeededGenerator { helper, seed: self.seed.seed, size: None }));
            evidence.add_generated(&task, self.count)?;
        }
        out.append(evidence.text_of(&evidence.needed_shape(&task)?).as_bytes())?;
        out.commit(FINISHED)?;
        if let Some(caution) = evidence.caution() {
            note(format_args!("note: {caution}."));
        }
        Ok(Status::AllHeld)
    }
}

/// Make inputs of a shape
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab shape gen problem.shape --count 100 --out inputs")]
pub(super) struct Gen {
    /// A shape file, or examples to learn one from
    #[arg(value_name = "SHAPE", required_unless_present = "flagged")]
    shape: Option<PathBuf>,
    /// The same, as other commands take it
    #[arg(long = "shape", value_name = "PATH", conflicts_with = "shape")]
    flagged: Option<PathBuf>,
    /// How many. One has uniform values and the greatest sizes; more follow the series that `stress` tries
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
        text.split_once('=').ok_or_else(|| bad_request!("give a name and a count, such as n=1000"))?;
    Ok((name.trim().to_owned(), crate::io::number::parse_count(value)?))
}

impl Gen {
    fn run(self) -> Result<Status> {
        let (mut evidence, task) = (Evidence::default(), Task::new(ProgramFlags::USUAL_LIMITS));
        self.shape.iter().chain(&self.flagged).try_for_each(|path| evidence.add_path(path))?;
        let shape = self
            .set
            .iter()
            .try_fold(evidence.needed_shape(&task)?, |shape, (name, value)| shape.with_fixed(name, *value))?;
        let inputs: Box<dyn Inputs> = if self.count == 1 {
            Box::new(Uniform(shape, self.seed.seed))
        } else {
            Box::new(Extremes::new(shape, self.seed.seed))
        };
        let path = |folder: &PathBuf, index: u64| folder.join(format!("{}.in", index + 1));
        if let Some(folder) = &self.out {
            std::fs::create_dir_all(folder).cannot("write", folder)?;
        }
        for index in 0..self.count {
            interrupt::check()?;
            let input = inputs.input(index, &mut Runner::default())?;
            match self.out.as_ref().map(|folder| path(folder, index)) {
                // An answer beside it would no longer be its answer.
                Some(path) if path.exists() && read_input(&path)? != input => {
                    return Err(bad_request!(
                        "{} is there already, and differs; choose another folder",
                        shown(&path)
                    ));
                }
                Some(path) => WholeFile::create(&path)?.finish(&input)?,
                None => print_raw(&input)?,
            }
        }
        Ok(Status::AllHeld)
    }
}

/// Say where inputs depart from a shape
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab shape check problem.shape tests")]
pub(super) struct Check {
    /// The shape file, unless --shape gives it, and then inputs or folders of them [default: stdin]
    #[arg(value_name = "PATH", required_unless_present = "shape")]
    paths: Vec<PathBuf>,
    /// The shape file, as other commands take it
    #[arg(long, value_name = "PATH")]
    shape: Option<PathBuf>,
}

impl Check {
    fn run(mut self) -> Result<Status> {
        let shape = read_shape(&self.shape.unwrap_or_else(|| self.paths.remove(0)))?;
        if self.paths.is_empty() {
            self.paths.push("-".into());
        }
        let (mut checked, mut misfits) = (0u64, 0u64);
        for path in &self.paths {
            let suite = Suite::holds_many(path).then(|| open_suite(path, Answers::Optional)).transpose()?;
            let in_suite = suite
                .iter()
                .flat_map(|suite| &suite.entries)
                .filter_map(|entry| entry.files().first().copied());
            for file in in_suite.chain(suite.is_none().then_some(path)) {
                checked += 1;
                misfits += u64::from(!fits(&shape, file)?);
            }
        }
        print(format_args!("Checked {}: {} fit the shape.", counted(checked, "input"), checked - misfits))?;
        Ok(if misfits == 0 { Status::AllHeld } else { Status::FoundFault })
    }
}

/// Prints why not.
fn fits(shape: &Shape, file: &Path) -> Result<bool> {
    let Err(misfit) = shape.check(&decode(&read_input(file)?)) else { return Ok(true) };
    print(misfit.in_file(&shown(file))).map(|()| false)
}
