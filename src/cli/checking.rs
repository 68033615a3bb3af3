//! The flags that say how an output is checked.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::flags::choice;
use super::programs::ProgramFlags;
use crate::error::{Result, bad_request};
use crate::problem::compare::{Comparison, Leniency};
use crate::problem::package::Package;
use crate::problem::suite::Answers;
use crate::problem::{Checker, Convention, Helper, Interactor, Reference, Task};
use crate::program::Program;

#[derive(Args)]
#[command(next_help_heading = "Checking", group(ArgGroup::new("jury").multiple(true)))]
pub(super) struct CheckFlags {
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
    /// How those two are called [default: testlib; in a package, kattis]
    #[arg(long, value_name = "NAME", value_parser = choice::<Convention>(), requires = "jury")]
    convention: Option<Convention>,
}

fn tolerance(text: &str) -> Result<f64> {
    let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0);
    value.ok_or_else(|| bad_request!("a tolerance is a number from 0 up, such as 1e-6 or 0.001"))
}

impl CheckFlags {
    /// Whether a checker or an interactor was given, which may need no answers.
    pub(super) fn has_jury(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// Whether a suite must bring its own answers.
    pub(super) fn answers(&self, has_reference: bool) -> Answers {
        if has_reference || self.has_jury() { Answers::Optional } else { Answers::Required }
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.checker.iter().chain(&self.interactor).flat_map(|name| Program::files_named(name)).collect()
    }

    /// Gives `task` the checking that the flags ask for, or else the package's.
    pub(super) fn apply(
        &self,
        task: &mut Task,
        programs: &ProgramFlags,
        package: Option<&Package>,
    ) -> Result<()> {
        let limits = task.limits;
        let build = |role, name: &OsStr| programs.build_helper(role, name, limits);
        let convention = self.convention.unwrap_or(if package.is_some() {
            Convention::Kattis
        } else {
            Convention::Testlib
        });
        let usual = if package.is_some() { Comparison::KATTIS } else { Comparison::default() };
        task.checker = Checker::Tokens {
            usual,
            leniency: Leniency { tolerance: self.tolerance, ignores_case: self.ignore_case },
        };

        if let Some(package) = package.filter(|package| !package.validators.is_empty()) {
            if self.tolerance.is_some() || self.ignore_case {
                return Err(bad_request!(
                    "this package has its own validator, so --tolerance and --ignore-case would have no effect"
                ));
            }
            if package.is_interactive && self.interactor.is_none() {
                let helper = build("interactor", package.validators[0].as_os_str())?;
                task.interactor = Some(Interactor { helper, convention: Convention::Kattis });
            } else if !self.has_jury() {
                let helpers = package.validators.iter().map(|path| build("checker", path.as_os_str()));
                task.checker = Checker::Programs(helpers.collect::<Result<_>>()?, Convention::Kattis);
            }
        }
        if let Some(name) = &self.interactor {
            task.interactor = Some(Interactor { helper: build("interactor", name)?, convention });
        }
        if let Some(name) = &self.checker {
            if task.interactor.as_ref().is_some_and(|interactor| interactor.convention == Convention::Kattis)
            {
                return Err(bad_request!(
                    "in the kattis convention the interactor decides alone, so --checker would have no effect"
                ));
            }
            task.checker = Checker::Programs(vec![build("checker", name)?], convention);
        }
        Ok(())
    }

    /// These flags as they would be typed.
    pub(super) fn words(&self) -> Vec<String> {
        let words = [
            self.tolerance.map(|tolerance| format!("--tolerance={tolerance:e}")),
            self.ignore_case.then(|| "--ignore-case".to_owned()),
            self.checker.as_ref().map(|name| format!("--checker={}", name.display())),
            self.interactor.as_ref().map(|name| format!("--interactor={}", name.display())),
            self.convention.map(|convention| format!("--convention={convention}")),
        ];
        words.into_iter().flatten().collect()
    }
}

/// A program as the reference of `task`, whose interactor it must talk to if there is one.
pub(super) fn reference(helper: Helper, task: &Task) -> Box<dyn Reference> {
    match &task.interactor {
        Some(interactor) => Box::new(interactor.with_reference(helper)),
        None => Box::new(helper),
    }
}
