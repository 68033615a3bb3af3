//! The empty folder in which a program runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::base::error::{Context, Result};
use crate::base::io::temporary::Temporary;
use crate::base::io::walk::copy_folder;
use crate::program::{Limits, Program, sys};

pub(super) struct Scratch {
    folder: Temporary,
}

impl Scratch {
    pub(super) fn new() -> Result<Self> {
        let folder = Temporary::scratch()?;
        fs::create_dir(folder.path().join("work")).cannot("write", folder.path())?;
        Ok(Self { folder })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Sets up `command` to run `program` here.
    pub(super) fn prepare(&self, mut command: Command, program: &Program, limits: Limits) -> Command {
        command.args((program.runtime.options)(limits));
        command.args(&program.arguments).envs(program.environment.iter().cloned()).current_dir(self.work());
        command
    }

    /// Puts here what a run expects to find.
    pub(super) fn furnish(&self, program: &Program, files: Option<&Path>) -> Result<()> {
        if program.habits.reads_relative_stdin {
            sys::link_devices(&self.work()).cannot("write", self.work())?;
        }
        program
            .data_files
            .as_deref()
            .into_iter()
            .chain(files)
            .try_for_each(|files| copy_folder(files, &self.work()))
    }

    /// Where the meter writes.
    pub(super) fn report(&self) -> PathBuf {
        self.path().join("report")
    }

    pub(super) fn is_untouched(&self) -> bool {
        fs::read_dir(self.work()).is_ok_and(|mut entries| entries.next().is_none())
    }

    pub(super) fn work(&self) -> PathBuf {
        self.path().join("work")
    }
}
