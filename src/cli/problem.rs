//! The flags that describe a problem of the user's own, and the task that they come to.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use super::checking::{CheckFlags, reference};
use super::console::{note, spinner};
use super::evidence::Evidence;
use super::inputs::open_suite;
use super::programs::ProgramFlags;
use crate::error::{Error, Result, bad_request};
use crate::harness::Seed;
use crate::io::text::{printable, shown};
use crate::problem::package::Package;
use crate::problem::suite::{Answers, Suite};
use crate::problem::{Helper, SeededGenerator, Task};
use crate::program::{Limits, Program, Runner};

/// The reference is tried on so many examples, of at most this size.
const SAMPLES_TRIED: usize = 5;
const SAMPLE_BYTES: u64 = 500;

#[derive(Args)]
#[command(next_help_heading = "Another problem")]
pub(super) struct ProblemFlags {
    /// A program whose answers are right
    #[arg(long = "ref", value_name = "PROGRAM")]
    pub(super) reference: Option<OsString>,
    /// A program that prints one input, given a seed as its last argument
    #[arg(long = "gen", value_name = "PROGRAM")]
    pub(super) generator: Option<OsString>,
    /// A shape file, or example inputs (a file or a folder) to learn one from
    #[arg(long, value_name = "PATH")]
    pub(super) shape: Option<PathBuf>,
    /// A program that reads an input, and exits with 0 or 42 if it is valid
    #[arg(long, value_name = "PROGRAM")]
    pub(super) validator: Option<OsString>,
    /// Cases to learn from; a package also supplies the validator, the reference and the checker
    #[arg(long, value_name = "PATH")]
    pub(super) suite: Option<PathBuf>,
    /// Start a new process for every case, where Python, Java, C and C++ would start warm
    #[arg(long, help_heading = "Programs")]
    pub(super) fresh: bool,
    #[command(flatten)]
    pub(super) checking: CheckFlags,
    #[command(flatten)]
    pub(super) programs: ProgramFlags,
}

/// What the flags name, once it has been read.
pub(super) struct Material {
    pub(super) suite: Option<Suite>,
    pub(super) evidence: Evidence,
}

/// How long the reference may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// Far longer than a solution.
    OfABruteForce,
    /// Inputs are to grow until it cannot keep up, which must not take long to find out.
    OfASolution,
}

impl Material {
    pub(super) fn package(&self) -> Option<&Package> {
        self.suite.as_ref()?.package.as_ref()
    }
}

impl ProblemFlags {
    pub(super) fn has_examples(&self) -> bool {
        self.shape.is_some() || self.suite.is_some()
    }

    /// Inputs from a shape grow without end, so there the reference gets no more time than a solution.
    pub(super) fn pace(&self) -> Pace {
        if self.has_examples() && self.generator.is_none() { Pace::OfASolution } else { Pace::OfABruteForce }
    }

    pub(super) fn can_check(&self) -> bool {
        self.reference.is_some() || self.checking.has_jury()
    }

    /// The user's files that these flags name, apart from the suite.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let programs = self.reference.iter().chain(&self.generator).chain(&self.validator);
        let names = programs.map(OsString::as_os_str).chain(self.shape.iter().map(|path| path.as_os_str()));
        names.flat_map(Program::files_named).chain(self.checking.files()).collect()
    }

    pub(super) fn warm_up(&self, program: &mut Program) {
        if !self.fresh {
            program.warm_up();
        }
    }

    /// The suite, or a package that was given as the shape.
    pub(super) fn cases(&self) -> Option<&Path> {
        self.suite.as_deref().or(self.shape.as_deref().filter(|path| Package::is_at(path)))
    }

    pub(super) fn material(&self) -> Result<Material> {
        let cases = self.cases();
        let suite = cases.map(|path| open_suite(path, Answers::Optional)).transpose()?;
        let mut evidence = Evidence::default();
        if let Some(path) = self.shape.as_deref().filter(|&path| Some(path) != cases) {
            evidence.add_path(path)?;
        }
        if let Some(suite) = suite.as_ref().filter(|_| evidence.written.is_none()) {
            evidence.add_suite(suite)?;
        }
        Ok(Material { suite, evidence })
    }

    pub(super) fn limits(&self, material: &Material) -> Limits {
        self.programs.limits_in(material.package())
    }

    /// Gives `task` each part that the flags or a package supply, and returns the program that is the reference.
    pub(super) fn apply(
        &self,
        task: &mut Task,
        material: &Material,
        seed: Seed,
        pace: Pace,
    ) -> Result<Option<Program>> {
        let (_building, limits) = (spinner("Building"), task.limits);
        self.checking.apply(task, &self.programs, material.package())?;
        if let Some(name) = &self.generator {
            let mut helper = self.programs.build_helper("generator", name, limits)?;
            self.warm_up(&mut helper.program);
            task.inputs = Some(Box::new(SeededGenerator { helper, seed, size: None }));
        }
        if let Some(name) = &self.validator {
            task.validators.push(self.programs.build_helper("validator", name, limits)?);
        }
        let mut answerer = self
            .reference
            .as_ref()
            .map(|name| self.programs.build_reference(name, material.package(), limits))
            .transpose()?;
        if let (Some(package), Some(suite)) = (material.package(), &material.suite) {
            // The last group is usually the one with no added constraints.
            let last = &suite.entries[suite.entries.len() - 1];
            let last_case = last.load(task)?;
            task.setup = last_case.setup;
            if self.validator.is_none() {
                let flags = package.input_validator_flags(last.files()[0])?;
                self.add_validators_of(package, &flags, &last_case.input, task)?;
            }
            if answerer.is_none() && !package.is_interactive {
                answerer = Some(self.accepted_solution(package, limits)?);
            }
        }
        let program = answerer.as_ref().map(|helper| helper.program.clone());
        if let Some(mut helper) = answerer {
            if pace == Pace::OfASolution {
                helper.limits.time = limits.time.max(ProgramFlags::USUAL_LIMITS.time);
            }
            self.warm_up(&mut helper.program);
            task.reference = Some(reference(helper, task));
        }
        self.warn_of_wrong_reference(task)?;
        if !self.fresh {
            task.warm_up();
        }
        Ok(program)
    }

    /// A brute force may be wrong too, which the answers to small examples would show.
    fn warn_of_wrong_reference(&self, task: &Task) -> Result<()> {
        if self.reference.is_none() || task.interactor.is_some() {
            return Ok(());
        }
        let runner = &mut Runner::fresh();
        for path in self.suite.iter().chain(&self.shape).filter(|path| Suite::holds_many(path)) {
            let suite = Suite::open(path, Answers::Optional)?;
            let is_small = |file: &&PathBuf| file.metadata().is_ok_and(|file| file.len() <= SAMPLE_BYTES);
            let samples = suite.entries.iter().filter(|entry| entry.files().iter().all(is_small));
            for entry in samples.take(SAMPLES_TRIED) {
                let sample = entry.load(task)?;
                // A reference that fails outright is reported when it is needed.
                let Ok(answered) = task.case(sample.input.clone(), runner) else { break };
                if sample.has_answer && !task.accepts(&sample, &answered.expected, runner)? {
                    note(format_args!(
                        "warning: the reference does not give the answer of case {} in {}. Either it is wrong, or the problem needs --checker or --tolerance.",
                        printable(&entry.name),
                        shown(path)
                    ));
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn add_validators_of(
        &self,
        package: &Package,
        flags: &[OsString],
        valid: &[u8],
        task: &mut Task,
    ) -> Result<()> {
        for path in package.input_validators()? {
            let validator = self.programs.build_helper("validator", path.as_os_str(), task.limits);
            let tried = validator.and_then(|mut validator| {
                validator.program.add_arguments(flags);
                validator.objection(valid, &mut Runner::default())?.map_or(Ok(validator), Err)
            });
            match tried {
                Err(error @ (Error::Request(_) | Error::Helper { .. })) => {
                    let why = error.to_string();
                    note(format_args!(
                        "warning: a validator of the package is left out, as {}",
                        why.lines().next().unwrap_or_default()
                    ));
                }
                other => task.validators.push(other?),
            }
        }
        Ok(())
    }

    /// The first that can be built, taking C and C++ first, as they are the fastest.
    fn accepted_solution(&self, package: &Package, limits: Limits) -> Result<Helper> {
        let mut solutions = package.solutions()?;
        solutions.retain(|solution| solution.name.starts_with("accepted/"));
        solutions.sort_by_key(|solution| {
            !solution.path.extension().is_some_and(|extension| extension.as_encoded_bytes().starts_with(b"c"))
        });
        for solution in solutions {
            if let Ok(helper) =
                self.programs.build_reference(solution.path.as_os_str(), Some(package), limits)
            {
                note(format_args!("The reference is {}.", printable(&solution.name)));
                return Ok(helper);
            }
        }
        Err(bad_request!("the package has no accepted solution that can be built; give one with --ref"))
    }
}
