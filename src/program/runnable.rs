//! What the user gave to be run, before it is built.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::{BuildError, BuildOptions, Executor, Exit, Function, Program, Starts};

/// A program or a Rust function that answers an input.
///
/// It is made from a function of `&str`, whose result is printed as the output; or from a path or a string, which names
/// a source file, an executable, or either with its arguments.
#[derive(Clone, Debug)]
pub struct Runnable {
    /// In tables and messages.
    pub(crate) name: String,
    kind: Given,
    /// These follow any that it was given with.
    arguments: Vec<OsString>,
    is_isolated: bool,
}

#[derive(Clone, Debug)]
enum Given {
    /// A file, a folder, or a program with its arguments in one string.
    Program(OsString),
    Command(Vec<OsString>),
    /// A folder, and the path within it of the program to run.
    Chosen {
        folder: PathBuf,
        main: PathBuf,
    },
    Function(Function),
}

impl Runnable {
    pub(crate) fn program(given: impl AsRef<OsStr>) -> Self {
        let given = given.as_ref();
        Self::new(given.to_string_lossy().into_owned(), Given::Program(given.to_owned()))
    }

    /// A program and its arguments, already split.
    pub(crate) fn command(words: Vec<OsString>) -> Self {
        Self::new(words.join(OsStr::new(" ")).to_string_lossy().into_owned(), Given::Command(words))
    }

    /// The program that starts at `main`, a path within `folder`, which holds someone else's files.
    pub(crate) fn chosen(name: &str, folder: PathBuf, main: PathBuf) -> Self {
        Self::new(name.to_owned(), Given::Chosen { folder, main }).isolated()
    }

    pub(crate) fn function(function: Function) -> Self {
        Self::new(function.name.clone(), Given::Function(function))
    }

    fn new(name: String, kind: Given) -> Self {
        Self { name, kind, arguments: Vec::new(), is_isolated: false }
    }

    pub(crate) fn with_arguments(self, arguments: &[OsString]) -> Self {
        Self { arguments: arguments.to_vec(), ..self }
    }

    /// Marks it as someone else's: it is built from a private copy, away from its neighbours, and may read little else.
    pub(crate) fn isolated(self) -> Self {
        Self { is_isolated: true, ..self }
    }

    pub(crate) fn is_isolated(&self) -> bool {
        self.is_isolated
    }

    /// Gives it another name in reports.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// What was given, if it was one string.
    pub(crate) fn path(&self) -> Option<&Path> {
        let Given::Program(given) = &self.kind else { return None };
        Some(Path::new(given))
    }

    pub(crate) fn is_function(&self) -> bool {
        matches!(self.kind, Given::Function(_))
    }

    /// The user's files that it names.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        match &self.kind {
            Given::Program(given) => Program::files_named(given),
            Given::Command(words) => words.iter().map(PathBuf::from).filter(|word| word.is_file()).collect(),
            Given::Chosen { .. } | Given::Function(_) => Vec::new(),
        }
    }

    /// `starts` says whether it may ever start warm.
    pub(crate) fn build(&self, options: &BuildOptions, starts: Starts) -> Result<Executor, BuildError> {
        let options = &BuildOptions { is_isolated: self.is_isolated, ..options.clone() };
        let mut program = match &self.kind {
            Given::Program(given) => Program::named(given, options)?,
            Given::Command(words) => Program::from_command(words, options)?,
            Given::Chosen { folder, main } => Program::chosen(folder, main, options)?,
            Given::Function(function) => {
                let mut function = function.clone();
                function.name.clone_from(&self.name);
                return Ok(Executor::of_function(function));
            }
        };
        program.add_arguments(&self.arguments);
        program.protocol.clone_from(&options.protocol);
        Ok(Executor::of_program(Program { name: self.name.clone(), ..program }, starts))
    }
}

impl<F, Output> From<F> for Runnable
where
    F: Fn(&str) -> Output + Send + Sync + 'static,
    Output: Display,
{
    fn from(solve: F) -> Self {
        let name = Function::name_of::<F>();
        Self::function(Function::new(name, move |input, _| (Exit::Code(0), solve(input).to_string())))
    }
}

macro_rules! runnable_from_names {
    ($($name:ty),+) => {$(
        impl From<$name> for Runnable {
            fn from(name: $name) -> Self {
                Self::program(name)
            }
        }
    )+};
}
runnable_from_names!(&str, String, &String, &Path, PathBuf, &PathBuf, OsString);
