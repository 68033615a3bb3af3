//! `solverlab suite` and `solverlab score`, and the work that they share.

mod package;
mod score;
mod suite;

use std::ffi::OsString;
use std::path::Path;

use clap::Args;

pub(super) use score::Score;
pub(super) use suite::Suite;

use super::console::{long_run, note, spinner};
use super::flags::{SeedFlag, positive_count};
use super::problem::{Material, Pace, ProblemFlags};
use super::programs::{Named, explained};
use super::shapes::GENERATED_EXAMPLES;
use crate::error::{Result, bad_request};
use crate::harness::parallel;
use crate::io::row::csv;
use crate::io::text::{counted, printable};
use crate::io::whole_folder::WholeFolder;
use crate::judge::cover;
use crate::judge::mutation::choose::Choice;
use crate::judge::mutation::pool::Pool;
use crate::judge::mutation::suspects::Suspects;
use crate::judge::package::Package;
use crate::judge::suite::layout::{Format, NamedCase, numbered};
use crate::judge::{Readiness, Task};
use crate::program::{BuildOptions, Editable, Program, Runner, programs_in};
use crate::report::mutants::{fault_rows, manifest_row};
use crate::shape::{Reach, Shape};

/// Every suite of ours has a file of this name, and no other command writes one.
const LANDMARK: &str = "mutants.csv";

#[derive(Args)]
struct FaultFlags {
    /// Known wrong solutions, or folders of them; a package's own are taken too
    #[arg(long, value_name = "PROGRAM", num_args = 1..)]
    wrong: Vec<OsString>,
    /// The most mutants to try
    #[arg(long, value_name = "N", default_value = "150", value_parser = positive_count)]
    mutants: u64,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    problem: ProblemFlags,
}

/// A problem, the faults to expose, and cases to expose them with.
struct Lab {
    task: Task,
    material: Material,
    reference: Program,
    suspects: Suspects,
    pool: Pool,
    shape: Option<Shape>,
}

impl FaultFlags {
    fn lab(&self) -> Result<Lab> {
        let material = self.problem.material()?;
        let mut task = Task::new(self.problem.limits(&material));
        let reference = self.problem.apply(&mut task, &material, self.seed.seed, Pace::OfASolution)?;
        if task.interactor.is_some() {
            return Err(bad_request!("interactive problems are not supported here"));
        }
        let reference = reference.ok_or_else(|| bad_request!("give the right solution with --ref"))?;
        let mut suspects = self.mutants_of(&reference)?;
        self.add_wrong_solutions(&mut suspects, material.package())?;
        if suspects.all.is_empty() {
            note(
                "warning: there is no mutant and no --wrong solution, so nothing shows how strong the cases are.",
            );
        }
        if !self.problem.fresh {
            suspects.warm_up();
        }
        Ok(Lab { task, material, reference, suspects, pool: Pool::default(), shape: None })
    }

    fn mutants_of(&self, reference: &Program) -> Result<Suspects> {
        let building = spinner("Building");
        let editable = Editable::of(reference, self.problem.programs.helper_options()?)
            .map_err(|error| explained(error, &reference.name))?;
        let Some((editable, unedited)) = editable.filter(|(editable, _)| Suspects::supports(editable)) else {
            note(format_args!(
                "warning: mutants are made only of one C, C++, Python or Java source file, which {} is not.",
                printable(&reference.name)
            ));
            return Ok(Suspects::default());
        };
        drop(building);
        let bar = long_run("Mutants built", None);
        Suspects::mutants_of(&editable, unedited, self.mutants as usize, self.seed.seed, &|built| {
            bar.inc(built)
        })
    }

    fn add_wrong_solutions(&self, suspects: &mut Suspects, package: Option<&Package>) -> Result<()> {
        let _building = spinner("Building");
        let mut given: Vec<(OsString, String)> = Vec::new();
        for name in &self.wrong {
            let names = if Path::new(name).is_dir() {
                programs_in(Path::new(name))?.programs.into_iter().map(OsString::from).collect()
            } else {
                vec![name.clone()]
            };
            given.extend(names.into_iter().map(|name| (name.clone(), name.to_string_lossy().into_owned())));
        }
        let own = given.len();
        let jury = package.map(Package::solutions).transpose()?.unwrap_or_default();
        given.extend(
            jury.into_iter()
                .filter(|solution| solution.promise.is_of_failure())
                .map(|solution| (solution.path.into(), solution.name)),
        );

        let named: Vec<Named<'_>> =
            given.iter().map(|(given, name)| Named::Program { given, name: name.clone() }).collect();
        let options = BuildOptions {
            allows_older_standards: true,
            added_files: package.and_then(Package::included),
            ..self.problem.programs.options()?
        };
        for (at, submission) in self.problem.programs.build_each(&named, &options)?.into_iter().enumerate() {
            let why = match submission.readiness {
                Readiness::Ready(solution) => {
                    suspects.add_wrong(*solution);
                    continue;
                }
                Readiness::DoesNotCompile(error) => format!("{} {error}", printable(&submission.name)),
                Readiness::NotRun(why) => why,
            };
            if at < own {
                return Err(bad_request!("{why}"));
            }
            note(format_args!(
                "warning: a solution is left out, as {}",
                why.lines().next().unwrap_or_default()
            ));
        }
        Ok(())
    }
}

impl Lab {
    /// Adds new cases to the pool, of which `plain` are ordinary ones.
    fn make_cases(&mut self, flags: &FaultFlags, plain: u64) -> Result<()> {
        let evidence = &mut self.material.evidence;
        self.shape = if self.task.inputs.is_some() {
            evidence.add_generated(&self.task, GENERATED_EXAMPLES)?;
            evidence.shape(&self.task, Reach::BothWays)?
        } else {
            Some(evidence.needed_shape(&self.task)?)
        };
        self.pool.largest_example = evidence.largest_example();
        let bar = long_run("Cases made", None);
        self.pool.add_new(&self.task, self.shape.as_ref(), plain, flags.seed.seed, &|made| bar.inc(made))?;
        drop(bar);
        if self.pool.candidates.is_empty() {
            note("None of the inputs that were made could be used.");
            return Err(self
                .pool
                .first_skip
                .take()
                .unwrap_or_else(|| bad_request!("no input keeps all the rules of the shape")));
        }
        if self.shape.is_none() {
            note(
                "warning: no shape fits the generator's inputs, so no extremes were made; write one, and give it with --shape.",
            );
        } else if self.task.validators.is_empty() && evidence.written.is_none() {
            note(
                "warning: some cases come from a learned shape, and there is no --validator, so read them against the statement.",
            );
        }
        Ok(())
    }

    fn calibrate(&mut self) -> Result<()> {
        let _timing = spinner("Timing the reference");
        let failed = self.suspects.calibrate(&mut self.pool, &self.task)?;
        if failed > 0 {
            note(format_args!(
                "warning: the reference itself fails {}, where no mutant is tried. Is an answer wrong, or does it need --checker?",
                counted(failed, "case")
            ));
        }
        Ok(())
    }

    fn search(&mut self) -> Result<()> {
        let bar = long_run("Seeking cases that expose each fault", Some(self.suspects.all.len() as u64));
        self.suspects.search(&mut self.pool, &self.task, &|done| bar.inc(done))
    }

    fn rate(&mut self, groups: &[&[usize]]) -> Result<()> {
        let bar = long_run("Scoring", Some(self.suspects.all.len() as u64));
        self.suspects.rate(&mut self.pool, &self.task, groups, &|done| bar.inc(done))
    }

    fn score(&self, places: impl IntoIterator<Item = usize>) -> cover::Score {
        places.into_iter().map(|at| &self.pool.candidates[at].exposed).collect()
    }

    /// Adds the chosen cases and their tables. Each is validated and answered again, in fresh processes.
    fn lay_out(
        &self,
        choices: &[Choice],
        format: Format,
        settings: &str,
        flags: &FaultFlags,
        folder: &mut WholeFolder,
    ) -> Result<()> {
        let (_checking, mut cases, mut rows) = (spinner("Checking the cases"), Vec::new(), Vec::new());
        let (task, candidates) = (&self.task, &self.pool.candidates);
        let answer = |(number, (at, label)): (usize, &Choice)| {
            let (input, runner) = (candidates[*at].entry.load(task)?.input, &mut Runner::fresh());
            task.objection(&input, runner)?.map_or(Ok(()), Err)?;
            Ok((
                *at,
                NamedCase {
                    name: numbered(number, choices.len(), label),
                    case: task.case(input, runner)?,
                    is_sample: false,
                },
            ))
        };
        parallel::for_each((1..).zip(choices), answer, |(at, named)| {
            rows.push(manifest_row(&named.name, &candidates[at], &self.suspects, flags.seed.seed));
            cases.push(named);
            Ok(())
        })?;
        if let Some(sample) = cases.iter_mut().find(|named| named.case.input.len() >= 12) {
            sample.is_sample = true;
        }
        format.lay_out(&cases, settings, folder);
        let beside_manifest = |name| format.manifest().replace("manifest.csv", name);
        folder.add(format.manifest(), csv(&rows));
        folder.add(
            beside_manifest(LANDMARK),
            csv(&fault_rows(&self.suspects, &self.score(choices.iter().map(|choice| choice.0)))),
        );
        if let Some(shape) = self.shape.as_ref().filter(|_| self.material.evidence.written.is_none()) {
            folder.add(beside_manifest("learned.shape"), self.material.evidence.text_of(shape));
        }
        crate::interrupt::check()
    }
}
