//! `solverlab suite` and `solverlab score`, and the faults that they try to expose.

mod lab;
mod package;
mod score;
mod suite;

use std::ffi::OsString;

use clap::Args;

use lab::Lab;
pub(super) use score::Score;
pub(super) use suite::Suite;

use super::console::{long_run, note, spinner};
use super::flags::{SeedFlag, positive_count};
use super::inputs::program_files;
use super::problem::{Pace, ProblemFlags};
use super::programs::{Named, explained};
use crate::error::{Result, bad_request};
use crate::io::text::printable;
use crate::mutation::pool::Pool;
use crate::mutation::suspects::Suspects;
use crate::problem::package::Package;
use crate::problem::{Readiness, Task};
use crate::program::{Editable, Program};

/// `suite` and `score --out` always write a file of this name, and no other command does.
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

impl FaultFlags {
    fn lab(&self) -> Result<Lab> {
        let material = self.problem.material()?;
        let mut task = Task::new(self.problem.limits(&material));
        let reference = self.problem.apply(&mut task, &material, self.seed.seed, Pace::OfASolution)?;
        if task.interactor.is_some() {
            return Err(bad_request!("interactive problems are not supported here"));
        }
        let reference = reference.ok_or_else(|| bad_request!("give the right solution with --ref"))?;
        let mut suspects = self.mutants_of(&reference, material.package())?;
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

    fn mutants_of(&self, reference: &Program, package: Option<&Package>) -> Result<Suspects> {
        let building = spinner("Building");
        let editable = Editable::of(reference, self.problem.programs.reference_options(package)?)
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
        let with_name = |file: OsString| (file.clone(), file.to_string_lossy().into_owned());
        let mut given: Vec<_> = program_files(&self.wrong)?.into_iter().map(with_name).collect();
        let own = given.len();
        let jury = package.map(Package::solutions).transpose()?.unwrap_or_default();
        given.extend(
            jury.into_iter()
                .filter(|solution| solution.promise.is_of_failure())
                .map(|solution| (solution.path.into(), solution.name)),
        );

        let named: Vec<Named<'_>> =
            given.iter().map(|(given, name)| Named::Program { given, name: name.clone() }).collect();
        let options = self.problem.programs.jury_options(package)?;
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
