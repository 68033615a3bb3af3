//! The empty folder in which a program runs.

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::base::error::{Context, Result};
use crate::base::io::temporary::Temporary;
use crate::base::io::walk::copy_folder;
use crate::program::sys::{self, Ruleset};
use crate::program::{Limits, Program};

/// A ruleset takes as long to make as a small program takes to run, so those of the last few programs are kept.
const RULESETS_KEPT: usize = 8;

pub(super) struct Scratch {
    folder: Temporary,
    /// Each confines its program to this folder. The newest is last.
    rulesets: VecDeque<(Program, Ruleset)>,
}

impl Scratch {
    pub(super) fn new() -> Result<Self> {
        let folder = Temporary::scratch()?;
        fs::create_dir(folder.path().join("work")).cannot("write", folder.path())?;
        Ok(Self { folder, rulesets: VecDeque::new() })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Makes a program's [`ruleset`](Self::ruleset), if it is confined and has none yet.
    pub(super) fn admit(&mut self, program: &Program) -> Result<()> {
        if self.ruleset(program).is_none()
            && let Some(rights) = program.rights(&self.work())
        {
            let ruleset = Ruleset::new(&rights).cannot("confine", &program.name)?;
            self.rulesets.push_back((program.clone(), ruleset));
        }
        if self.rulesets.len() > RULESETS_KEPT {
            self.rulesets.pop_front();
        }
        Ok(())
    }

    pub(super) fn ruleset(&self, program: &Program) -> Option<&Ruleset> {
        self.rulesets.iter().find(|(other, _)| other.has_rights_of(program)).map(|(_, ruleset)| ruleset)
    }

    pub(super) fn forget_rulesets(&mut self) {
        self.rulesets.clear();
    }

    /// Sets up `command` to run `program` here.
    pub(super) fn prepare(&self, mut command: Command, program: &Program, limits: Limits) -> Command {
        command.args((program.runtime.options)(limits));
        command.args(&program.arguments).envs(program.environment.iter().cloned()).current_dir(self.work());
        command.envs(program.given.variables.iter().cloned());
        if let Some(confinement) = &program.confinement {
            confinement.set_environment(&mut command, &self.work());
        }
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

    /// Removes what a run has left.
    pub(super) fn clear(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.work())? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())?;
            } else {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    pub(super) fn work(&self) -> PathBuf {
        self.path().join("work")
    }
}
