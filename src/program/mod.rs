//! Builds and runs someone else's program under limits.
//!
//! The limits catch mistakes. They are not a sandbox: the program can do whatever its user can.

mod build;
mod limits;
mod run;
pub(crate) mod sys;

use std::ffi::OsString;
use std::path::PathBuf;

pub(crate) use build::{BuildError, BuildOptions, CompileError};
pub(crate) use limits::Limits;
use limits::Runtime;
pub(crate) use run::{Precision, Reply, Run, RunSpec, Runner, Session};
pub(crate) use sys::Exit;

/// Roughly what it costs to start a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Startup {
    Native,
    Interpreter,
    VirtualMachine,
}

/// A program that is ready to run.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// As the user named it.
    pub(crate) name: String,
    pub(crate) startup: Startup,
    /// Whether its source seems to take its input from a file.
    pub(crate) opens_a_file: bool,
    /// Whether it is C or C++ that was built without the checks.
    pub(crate) can_be_sanitized: bool,
    executable: PathBuf,
    runtime: Runtime,
    arguments: Vec<OsString>,
    environment: Vec<(&'static str, OsString)>,
}

/// A program, or what the compiler said instead.
pub(crate) type Built = Result<Program, CompileError>;

impl Program {
    /// The most memory that its process may hold.
    fn most_memory_kb(&self, limits: Limits) -> u64 {
        limits.memory_kb + self.runtime.overhead_kb(limits)
    }
}
