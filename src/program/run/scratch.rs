//! The empty folder in which a program runs, and the file that holds its input.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

use crate::error::{Context, Result};
use crate::io::temporary::{Temporary, clear_abandoned};
use crate::program::{Limits, Program, sys};

const PURPOSE: &str = "scratch";

pub(super) struct Scratch {
    folder: Temporary,
    /// A file and not a pipe, so that a program may read all of it, some or none, and nothing blocks.
    input: File,
}

impl Scratch {
    pub(super) fn new() -> Result<Self> {
        let create = || {
            static CLEARED: Once = Once::new();
            let parent = std::path::absolute(std::env::temp_dir())?;
            CLEARED.call_once(|| clear_abandoned(&parent, PURPOSE));
            let folder = Temporary::folder(&parent, PURPOSE)?;
            fs::create_dir(folder.path().join("work"))?;
            io::Result::Ok(Self { folder, input: sys::input_file()? })
        };
        create().cannot("make a scratch folder in", std::env::temp_dir())
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Sets up `command` to run `program` here.
    pub(super) fn prepare(&self, mut command: Command, program: &Program, limits: Limits) -> Command {
        command.args(program.runtime.options(limits));
        command.args(&program.arguments).envs(program.environment.iter().cloned()).current_dir(self.work());
        command
    }

    /// A file from which a program can read `input`.
    pub(super) fn stdin(&mut self, input: &[u8]) -> io::Result<File> {
        self.input.rewind()?;
        self.input.write_all(input)?;
        self.input.set_len(input.len() as u64)?;
        self.input.rewind()?;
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
