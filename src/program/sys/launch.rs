//! All that it takes to start a process.

use std::fs::File;
use std::process::Command;

use super::{Handle, Ruleset, SharedFile};

/// Not every system has a use for every field.
#[allow(dead_code)]
pub(crate) struct Launch<'a> {
    /// Gives the executable, the arguments, the changes to the environment and the working folder.
    pub(crate) command: Command,
    pub(crate) stdin: Handle,
    /// Without one, its output comes through a pipe.
    pub(crate) stdout: Option<File>,
    pub(crate) stack_kb: u64,
    /// It can open these by their paths.
    pub(crate) shared_files: &'a [SharedFile],
    pub(crate) confined: Option<Confined<'a>>,
}

/// Which process a ruleset binds.
#[derive(Clone, Copy)]
#[allow(dead_code)]
pub(crate) enum Confined<'a> {
    Itself(&'a Ruleset),
    /// It is the meter, which stays out of its program's reach.
    ItsChild(&'a Ruleset),
}

impl Launch<'_> {
    pub(crate) fn new(command: Command, stdin: impl Into<Handle>, stack_kb: u64) -> Self {
        Self { command, stdin: stdin.into(), stdout: None, stack_kb, shared_files: &[], confined: None }
    }
}
