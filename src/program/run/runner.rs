//! One worker's place to run programs.

use std::path::Path;
use std::sync::{PoisonError, RwLock};

use super::dialogue::converse;
use super::execution::Execution;
use super::record::{Flaw, Precision, Run, RunSpec};
use super::scratch::Scratch;
use super::watch::TICK;
use crate::error::{Context, Result};

/// Every run holds this: shared, or else to itself if it is to run alone.
static MACHINE: RwLock<()> = RwLock::new(());

#[derive(Default)]
pub(crate) struct Runner {
    /// Folders that earlier runs left untouched.
    spare: Vec<Scratch>,
    shelf: Option<Scratch>,
    /// Whether even a program that may start warm gets a new process.
    starts_fresh: bool,
}

impl Runner {
    /// Does some work in which, if `is_wanted`, every run has a new process.
    pub(crate) fn fresh_if<T>(&mut self, is_wanted: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.starts_fresh;
        self.starts_fresh |= is_wanted;
        let result = work(self);
        self.starts_fresh = before;
        result
    }

    pub(crate) fn is_fresh(&self) -> bool {
        self.starts_fresh
    }

    /// One in which every run has a new process.
    pub(crate) fn fresh() -> Self {
        Self { starts_fresh: true, ..Self::default() }
    }

    pub(crate) fn run(&mut self, spec: RunSpec<'_>) -> Result<Run> {
        let _alone = spec.is_alone.then(|| MACHINE.write().unwrap_or_else(PoisonError::into_inner));
        let _shared = (!spec.is_alone).then(|| MACHINE.read().unwrap_or_else(PoisonError::into_inner));
        let is_plain = spec.peer.is_none()
            && spec.files.is_none()
            && spec.precision == Precision::Quick
            && !spec.is_alone;
        match &spec.program.servers {
            Some(servers) if is_plain && !self.starts_fresh => servers.run(spec, || self.run_fresh(spec)),
            _ => self.run_fresh(spec),
        }
    }

    /// Makes the run again if its measurements cannot be trusted.
    fn run_fresh(&mut self, spec: RunSpec<'_>) -> Result<Run> {
        let run = self.run_once(spec)?;
        match run.flaw {
            None => Ok(run),
            Some(Flaw::Suspended) => self.run_once(spec),
            Some(Flaw::InheritedMemory) => self.run_once(RunSpec { precision: Precision::Exact, ..spec }),
        }
    }

    /// A folder of this worker's own, for files to which programs are pointed.
    pub(crate) fn shelf(&mut self) -> Result<&Path> {
        let shelf = self.shelf.take().map_or_else(Scratch::new, Ok)?;
        Ok(self.shelf.insert(shelf).path())
    }

    fn run_once(&mut self, spec: RunSpec<'_>) -> Result<Run> {
        let mut scratch = self.scratch()?;
        let run = match spec.peer {
            Some(peer) => {
                let peer_scratch = self.scratch()?;
                let run = converse(spec, &scratch, peer, &peer_scratch)?;
                self.give_back(peer_scratch);
                run
            }
            None => {
                let stdin = scratch.stdin(spec.input).cannot("write the input for", &spec.program.name)?;
                let mut execution = Execution::start(spec, &scratch, stdin)?;
                while !execution.is_over() {
                    execution.advance(TICK, false)?;
                }
                execution.finish()?
            }
        };
        self.give_back(scratch);
        Ok(run)
    }

    fn scratch(&mut self) -> Result<Scratch> {
        self.spare.pop().map_or_else(Scratch::new, Ok)
    }

    /// Files that one run leaves must not reach the next.
    fn give_back(&mut self, scratch: Scratch) {
        if scratch.is_untouched() {
            self.spare.push(scratch);
        }
    }
}
