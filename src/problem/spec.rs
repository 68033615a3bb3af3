//! All that the user said about a problem, as plain data.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::checker::CheckerFunction;
use super::compare::Leniency;
use super::format::AnyText;
use super::{Convention, Entry, InputEditor, InputFormat, Inputs, Simplifier};
use crate::base::seed::Seed;
use crate::program::{Protocol, Runnable};
use crate::shape::Shape;

#[derive(Clone)]
pub(crate) struct Spec {
    /// The program that will be put under test, if it can be built beside the helpers.
    pub(crate) solution: Option<Runnable>,
    pub(crate) reference: Option<Runnable>,
    pub(crate) generators: Vec<Runnable>,
    pub(crate) validator: Option<Runnable>,
    /// A shape that was written in code.
    pub(crate) shape: Option<Shape>,
    /// Each is a shape file, an example input, or a folder, a zip or a package of examples.
    pub(crate) examples: Vec<PathBuf>,
    /// The problem's statement. It gives the shape unless one is written, and its samples are examples.
    pub(crate) statement: Option<PathBuf>,
    /// Cases, or a package.
    pub(crate) suite: Option<PathBuf>,
    /// The one input that the run is about.
    pub(crate) input: Option<Vec<u8>>,
    pub(crate) seed: Seed,
    pub(crate) checking: Checking,
    pub(crate) programs: ProgramSettings,
    pub(crate) sandbox: SandboxSettings,

    // What a problem that is written in Rust may bring
    pub(crate) format: Arc<dyn InputFormat>,
    /// These are judged if there is no suite.
    pub(crate) cases: Vec<Entry>,
    /// These are tried if there is no generator, in place of a shape's.
    pub(crate) inputs: Option<Arc<dyn Inputs>>,
    pub(crate) simplifier: Option<Arc<dyn Simplifier>>,
    pub(crate) editor: Option<Arc<dyn InputEditor>>,
}

/// How an output is checked.
#[derive(Clone, Default)]
pub(crate) struct Checking {
    pub(crate) leniency: Leniency,
    pub(crate) checker: Option<Runnable>,
    pub(crate) checker_function: Option<CheckerFunction>,
    pub(crate) interactor: Option<Runnable>,
    /// How the checker and the interactor are called.
    pub(crate) convention: Option<Convention>,
    /// A checker in AtCoder's convention, whichever the interactor has.
    pub(crate) scorer: Option<Runnable>,
    /// Whether outputs are better or worse, so that right ones may differ, and each must have a score.
    pub(crate) is_by_score: bool,
    /// Whether such a score may be zero or less. Otherwise that marks a failure.
    pub(crate) allows_zero: bool,
}

/// How programs are built and run. What is not set is the package's, or else the default.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ProgramSettings {
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit_kb: Option<u64>,
    pub(crate) compile_time_limit: Option<Duration>,
    /// Folders of headers or modules, for every program.
    pub(crate) include: Vec<PathBuf>,
    /// Whether every run has a new process.
    pub(crate) is_fresh: bool,

    /// For solutions, the reference among them.
    pub(crate) protocol: Protocol,

    // Only for the programs under test
    pub(crate) compiler: Option<PathBuf>,
    pub(crate) flags: Option<Vec<String>>,
    pub(crate) added_flags: Vec<String>,
    pub(crate) sanitize: bool,
}

/// How the user has loosened the sandbox.
#[derive(Clone, Debug, Default)]
pub(crate) struct SandboxSettings {
    /// Programs may read and write these too.
    pub(crate) allowed: Vec<PathBuf>,
    pub(crate) is_off: bool,
}

impl Default for Spec {
    fn default() -> Self {
        Self {
            solution: None,
            reference: None,
            generators: Vec::new(),
            validator: None,
            shape: None,
            examples: Vec::new(),
            statement: None,
            suite: None,
            input: None,
            seed: Seed(1),
            checking: Checking::default(),
            programs: ProgramSettings::default(),
            sandbox: SandboxSettings::default(),
            format: Arc::new(AnyText),
            cases: Vec::new(),
            inputs: None,
            simplifier: None,
            editor: None,
        }
    }
}

impl Spec {
    /// Whether it says how to make new inputs.
    pub(crate) fn makes_inputs(&self) -> bool {
        !self.generators.is_empty() || self.describes_inputs()
    }

    /// Whether it gives a shape, or what one can be had from.
    pub(crate) fn describes_inputs(&self) -> bool {
        self.shape.is_some() || self.statement.is_some() || !self.examples.is_empty()
    }

    pub(crate) fn gives_inputs(&self) -> bool {
        self.makes_inputs() || self.suite.is_some() || self.input.is_some()
    }

    /// The generators, the validator and the jury's programs.
    pub(crate) fn tools(&self) -> impl Iterator<Item = &Runnable> {
        let Checking { checker, interactor, scorer, .. } = &self.checking;
        self.generators.iter().chain([&self.validator, checker, interactor, scorer].into_iter().flatten())
    }

    /// Whether it says nothing but the seed.
    pub(crate) fn is_blank(&self) -> bool {
        let has_helper = self.reference.is_some() || self.validator.is_some() || self.checking.has_jury();
        let has_setting =
            self.checking.leniency != Leniency::default() || self.programs != ProgramSettings::default();
        !self.gives_inputs() && !has_helper && !has_setting
    }
}

impl Checking {
    /// Whether something other than a comparison decides.
    pub(super) fn has_jury(&self) -> bool {
        let has_checker = self.checker.is_some() || self.checker_function.is_some() || self.scorer.is_some();
        has_checker || self.interactor.is_some()
    }
}
