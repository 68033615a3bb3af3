//! The methods that describe a problem, which every builder has.

use std::fmt::{self, Display};

use crate::base::error::{Error, Result};
use crate::base::events::{Events, Notices};
use crate::base::parallel::Ended;
use crate::base::terms::in_callers_terms;
use crate::problem::{Spec, Task};
use crate::program::{Function, Runnable};

/// A problem as it is being described.
#[derive(Clone, Default)]
pub(super) struct Draft {
    pub(super) spec: Spec,
    /// It is parsed when the work is run, which is where an error can be given.
    pub(super) shape: Option<String>,
}

impl Draft {
    /// Runs a workflow. Its warnings go to stderr, where a test shows them if it fails.
    pub(super) fn run<Report>(
        &self,
        workflow: impl FnOnce(&Task, &dyn Events) -> Result<Ended<Report>>,
    ) -> Result<Report> {
        let spec = Spec { shape: self.shape.as_deref().map(str::parse).transpose()?, ..self.spec.clone() };
        let notices = Notices::default();
        let report =
            Task::new(&spec, &notices).and_then(|task| workflow(&task, &notices)).and_then(Ended::whole);
        notices.all().iter().for_each(|notice| eprintln!("{}", in_callers_terms(notice)));
        report.map_err(Error::in_callers_terms)
    }

    pub(super) fn add_generator<F, Input>(&mut self, generate: F)
    where
        F: Fn(u64) -> Input + Send + Sync + 'static,
        Input: Display,
    {
        let function = Function::generator(Function::name_of::<F>(), move |seed| generate(seed).to_string());
        self.spec.generators.push(Runnable::function(function));
    }

    pub(super) fn set_validator<F: Fn(&str) -> bool + Send + Sync + 'static>(&mut self, is_valid: F) {
        self.spec.validator =
            Some(Runnable::function(Function::validator(Function::name_of::<F>(), is_valid)));
    }
}

impl fmt::Debug for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Problem").field("shape", &self.shape).finish_non_exhaustive()
    }
}

/// Fails a test with a report that has not passed, or with the error that kept it from being made.
#[track_caller]
pub(super) fn assert_passed<Report: Display>(report: Result<Report, Error>, has_passed: fn(&Report) -> bool) {
    match report {
        Ok(report) => assert!(has_passed(&report), "{report}"),
        Err(error) => panic!("{error}{}", crate::base::hint::below(error.hint())),
    }
}

/// The methods that say how an output is checked, for a builder with a field `problem`.
macro_rules! checking_methods {
    () => {
        /// Gives the function or the program whose answers are right.
        pub fn reference(mut self, reference: impl Into<$crate::Runnable>) -> Self {
            self.problem.spec.reference = Some(reference.into());
            self
        }

        /// Gives a function that says whether an input is legal.
        pub fn validator(mut self, is_valid: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
            self.problem.set_validator(is_valid);
            self
        }

        /// Gives a program that reads an input, and exits with 0 or 42 if it is legal.
        pub fn validator_program(mut self, program: impl AsRef<std::ffi::OsStr>) -> Self {
            self.problem.spec.validator = Some($crate::Runnable::program(program));
            self
        }

        /// For a problem with several right answers: gives a function of the input, the output and the reference's
        /// answer, which says whether the output is right.
        pub fn checker(
            mut self,
            is_right: impl Fn(&str, &str, &str) -> bool + Send + Sync + 'static,
        ) -> Self {
            self.problem.spec.checking.checker_function = Some(std::sync::Arc::new(is_right));
            self
        }

        /// Gives a checker in testlib's convention or, in a package, in Kattis's.
        pub fn checker_program(mut self, program: impl AsRef<std::ffi::OsStr>) -> Self {
            self.problem.spec.checking.checker = Some($crate::Runnable::program(program));
            self
        }

        /// Takes numbers within this error, absolute or relative.
        pub fn tolerance(mut self, tolerance: f64) -> Self {
            self.problem.spec.checking.leniency.tolerance = Some(tolerance);
            self
        }

        /// Sets the time for one run.
        pub fn time_limit(mut self, time: std::time::Duration) -> Self {
            self.problem.spec.programs.time_limit = Some(time);
            self
        }

        /// Lets a program under test read and write in this file or folder, besides its scratch folder.
        pub fn allow(mut self, path: impl Into<std::path::PathBuf>) -> Self {
            self.problem.spec.sandbox.allowed.push(path.into());
            self
        }

        /// Lets a program under test do whatever its user can. A function always may.
        pub fn no_sandbox(mut self) -> Self {
            self.problem.spec.sandbox.is_off = true;
            self
        }
    };
}
pub(super) use checking_methods;

/// The methods that say where new inputs come from, for a builder with a field `problem`.
macro_rules! input_methods {
    () => {
        /// Describes the legal inputs by the text of a [`Shape`](crate::shape::Shape), or by one that has been parsed.
        pub fn shape(mut self, shape: impl std::fmt::Display) -> Self {
            self.problem.shape = Some(shape.to_string());
            self
        }

        /// Gives a shape file, or example inputs to learn a shape from: a file, a folder or a package.
        pub fn examples(mut self, path: impl Into<std::path::PathBuf>) -> Self {
            self.problem.spec.examples.push(path.into());
            self
        }

        /// Gives a file with the problem's statement, from which the shape is read. It needs the feature `formats`.
        pub fn statement(mut self, path: impl Into<std::path::PathBuf>) -> Self {
            self.problem.spec.statement = Some(path.into());
            self
        }

        /// Adds a function that makes an input from a seed.
        pub fn generator<Input: std::fmt::Display>(
            mut self,
            generate: impl Fn(u64) -> Input + Send + Sync + 'static,
        ) -> Self {
            self.problem.add_generator(generate);
            self
        }

        /// Adds a program that prints an input, given a seed as its last argument.
        pub fn generator_program(mut self, program: impl AsRef<std::ffi::OsStr>) -> Self {
            self.problem.spec.generators.push($crate::Runnable::program(program));
            self
        }

        /// Sets the number from which all the inputs follow. It is 1 by default.
        pub fn seed(mut self, seed: u64) -> Self {
            self.problem.spec.seed = $crate::base::seed::Seed(seed);
            self
        }
    };
}
pub(super) use input_methods;
