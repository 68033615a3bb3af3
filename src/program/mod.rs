//! Builds and runs someone else's program under limits.
//!
//! A [`Runnable`] is what the user gave. Building it, in `build` and `languages`, gives a [`Program`]. An
//! [`Executor`] runs that, in a new process (`run`) or a warm one (`warm`); or it runs a Rust function.
//!
//! A program under test is confined, as `sandbox` decides and `sys` enforces.

mod build;
mod confined;
mod executor;
#[cfg(test)]
pub(crate) mod fake;
mod function;
pub(crate) mod guard;
mod invocation;
mod languages;
mod limits;
mod placeholder;
mod protocol;
mod run;
mod runnable;
mod sandbox;
mod stderr;
pub(crate) mod sys;
mod warm;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use build::{
    BuildError, BuildOptions, CompileError, Editable, Listing, cache_folder, is_code, is_source, kept_text,
    may_be_a_program, programs_in, ranked_as_main, with_dependencies,
};
pub(crate) use executor::{Confirmed, Executor, Overruled};
pub(crate) use function::Function;
use invocation::Invocation;
pub(crate) use languages::schemata::Replacement;
#[cfg(fuzzing)]
pub(crate) use languages::trace::traced;
pub(crate) use languages::{CheckerScoring, Crash, Language, PackageAdapters, Syntax, scan};
pub(crate) use limits::Limits;
use limits::Runtime;
pub(crate) use placeholder::Placeholder;
pub(crate) use protocol::{Protocol, Stderr};
pub(crate) use run::{Peer, Precision, Reply, Run, RunSpec, Runner, Session, Starts};
pub use runnable::Runnable;
pub(crate) use sandbox::{Confinement, Sandbox, reports_denial};
pub(crate) use sys::Exit;
use warm::Launcher;

use crate::base::error::Error;
use crate::base::io::temporary::Temporary;

/// A program that is ready to run.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// As the user named it.
    pub(crate) name: String,
    /// The source or executable, unless it is a command or a folder.
    pub(crate) file: Option<PathBuf>,
    pub(crate) is_from_source: bool,
    pub(crate) startup: Startup,
    pub(crate) habits: Habits,
    pub(crate) sanitizers: Sanitizers,
    pub(crate) protocol: Protocol,
    /// Files that a revision's build took from outside that revision.
    pub(crate) borrowed_files: Vec<PathBuf>,

    executable: PathBuf,
    /// Those that are the same in every run.
    arguments: Vec<OsString>,
    /// Those that follow, from the first with a placeholder on.
    template: Vec<OsString>,
    /// What the user gave around its name.
    given: Invocation,
    /// A folder whose files it expects to find where it runs.
    data_files: Option<PathBuf>,
    environment: Vec<(&'static str, OsString)>,
    runtime: Runtime,
    /// How it starts warm, if it can.
    launcher: Option<Launcher>,
    confinement: Option<Arc<Confinement>>,
    /// Whether it is someone else's, and was built from a private copy.
    pub(crate) is_isolated: bool,

    /// Its folder in the cache.
    build: Option<PathBuf>,
    /// Scratch folders that must last as long as it does.
    folders: Vec<Arc<Temporary>>,
}

/// Roughly what it costs to start a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Startup {
    Native,
    Interpreter,
    VirtualMachine,
}

/// What a program's source tells of how it gets its input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habits {
    /// It seems to read a file, as people do while testing at home.
    pub(crate) opens_a_file: bool,
    /// It reads `dev/stdin`, with no slash in front.
    reads_relative_stdin: bool,
    /// It seems to write to a file outside its folder. C and C++ say nothing when that is denied.
    writes_elsewhere: bool,
}

/// Whether a program has the address and undefined-behaviour checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sanitizers {
    /// It is not built from C or C++.
    Unavailable,
    Off,
    On,
}

impl Startup {
    /// A generous bound on it.
    pub(crate) fn typical_time(self) -> Duration {
        match self {
            Self::Native => Duration::ZERO,
            Self::Interpreter => Duration::from_millis(200),
            Self::VirtualMachine => Duration::from_secs(1),
        }
    }
}

impl Program {
    /// The memory that its code and global arrays take, if that can be told.
    pub(crate) fn static_size_kb(&self) -> Option<u64> {
        sys::static_size_kb(&self.executable)
    }

    /// Whether it seems to use files of its own choosing, where it is given stdin and stdout.
    pub(crate) fn may_miss_its_files(&self) -> bool {
        self.habits.opens_a_file && !self.protocol.names_files() && self.template.is_empty()
    }

    fn keeping(mut self, folder: Temporary) -> Self {
        self.folders.push(Arc::new(folder));
        self
    }

    fn cannot_start(&self, source: std::io::Error) -> Error {
        Error::cannot_start(&self.name, source)
    }

    /// The most memory that its process may hold.
    fn max_memory_kb(&self, limits: Limits) -> u64 {
        limits.memory_kb + (self.runtime.overhead_kb)(limits)
    }
}
