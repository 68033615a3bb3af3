//! Builds and runs someone else's program under limits.
//!
//! The limits catch mistakes. They are not a sandbox: the program can do whatever its user can.

mod build;
mod limits;
mod run;
mod stderr;
pub(crate) mod sys;
mod warm;

use std::ffi::OsString;
use std::path::PathBuf;

pub(crate) use build::{
    BuildError, BuildOptions, CompileError, Editable, Edited, Listing, Revision, is_source, may_be_a_program,
    programs_in,
};
pub(crate) use limits::Limits;
use limits::Runtime;
pub(crate) use run::{Precision, Reply, Run, RunSpec, Runner, Session};
pub(crate) use stderr::telling_lines;
pub(crate) use sys::Exit;

use crate::error::Error;
use crate::io::text::printable;

/// Roughly what it costs to start a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Startup {
    Native,
    Interpreter,
    VirtualMachine,
}

impl Startup {
    /// A generous bound on it.
    pub(crate) fn usual_time(self) -> std::time::Duration {
        std::time::Duration::from_millis([0, 200, 1000][self as usize])
    }
}

/// A program that is ready to run.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// As the user named it.
    pub(crate) name: String,
    pub(crate) startup: Startup,
    /// The source or executable, unless it is a command or a folder.
    pub(crate) file: Option<PathBuf>,
    pub(crate) is_from_source: bool,
    pub(crate) habits: Habits,
    /// Whether it is C or C++ that was built without the checks.
    pub(crate) can_be_sanitized: bool,
    executable: PathBuf,
    /// Its folder in the cache.
    build: Option<PathBuf>,
    runtime: Runtime,
    arguments: Vec<OsString>,
    environment: Vec<(&'static str, OsString)>,
    launcher: Option<build::Launcher>,
    /// Set once it may start warm.
    servers: Option<std::sync::Arc<warm::Servers>>,
}

/// What a program's source tells of how it gets its input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habits {
    /// It seems to read a file, as people do while testing at home.
    pub(crate) opens_a_file: bool,
    /// It reads `dev/stdin`, with no slash in front.
    reads_relative_stdin: bool,
}

impl Program {
    /// It gets these after its own.
    pub(crate) fn add_arguments(&mut self, arguments: &[OsString]) {
        self.arguments.extend_from_slice(arguments);
    }

    /// Starts it afresh from now on, as a warm run has proved to differ.
    pub(crate) fn cool_down(&self) {
        if let Some(servers) = &self.servers {
            servers.distrust();
        }
    }

    /// Ends its warm servers until it is next run.
    pub(crate) fn rest(&self) {
        if let Some(servers) = &self.servers {
            servers.rest();
        }
    }

    /// Spares it the first checks of its warm runs, which a program much like it has passed.
    pub(crate) fn vouch(&self) {
        if let Some(servers) = &self.servers {
            servers.vouch();
        }
    }

    /// Whether it was to start warm, and has fallen back.
    pub(crate) fn has_cooled(&self) -> bool {
        self.servers.as_ref().is_some_and(|servers| servers.is_distrusted())
    }

    pub(crate) fn is_warm(&self) -> bool {
        self.servers.is_some() && !self.has_cooled()
    }

    pub(crate) fn is_sanitized(&self) -> bool {
        self.runtime == Runtime::Sanitizers
    }

    /// The memory that its code and global arrays take, if that can be told.
    pub(crate) fn static_size_kb(&self) -> Option<u64> {
        sys::static_size_kb(&self.executable)
    }

    /// Whether `error` says that this very program could not be started.
    pub(crate) fn failed_to_start(&self, error: &Error) -> bool {
        matches!(error, Error::Start { name, .. } if *name == printable(&self.name))
    }

    fn cannot_start(&self, source: std::io::Error) -> Error {
        Error::Start { name: printable(&self.name).into_owned(), source }
    }

    /// The most memory that its process may hold.
    fn most_memory_kb(&self, limits: Limits) -> u64 {
        limits.memory_kb + self.runtime.overhead_kb(limits)
    }
}
