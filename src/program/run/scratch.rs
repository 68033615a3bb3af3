//! The empty folder in which a program runs, and the file that holds its input.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::error::{Context, Result};
use crate::io::plain_file::rewrite;
use crate::io::temporary::Temporary;
use crate::io::walk::copy_folder;
use crate::program::{Limits, Program, sys};

pub(super) struct Scratch {
    folder: Temporary,
    /// A file and not a pipe, so that a program may read all of it, some or none, and nothing blocks.
    input: File,
}

impl Scratch {
    pub(super) fn new() -> Result<Self> {
        let folder = Temporary::scratch()?;
        let input = fs::create_dir(folder.path().join("work"))
            .and_then(|()| sys::input_file())
            .cannot("write", folder.path())?;
        Ok(Self { folder, input })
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
        files.map_or(Ok(()), |files| copy_folder(files, &self.work()))
    }

    /// A file from which a program can read `input`.
    pub(super) fn stdin(&mut self, input: &[u8]) -> io::Result<File> {
        rewrite(&mut self.input, input)?;
        self.input.try_clone()
    }

    /// Where the meter writes.
    pub(super) fn report(&self) -> PathBuf {
        self.path().join("report")
    }

    pub(super) fn is_untouched(&self) -> bool {
        fs::read_dir(self.work()).is_ok_and(|mut entries| entries.next().is_none())
    }

    fn work(&self) -> PathBuf {
        self.path().join("work")
    }
}
