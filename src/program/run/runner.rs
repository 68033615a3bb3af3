//! What one worker needs to run programs.

use std::path::Path;
use std::sync::{PoisonError, RwLock};

use super::dialogue::converse;
use super::execution::Execution;
use super::record::{Flaw, Precision, Run, RunSpec};
use super::scratch::Scratch;
use super::watch::TICK;
use crate::base::error::Result;
use crate::program::sys::meter;
use crate::program::{Exit, Program, reports_denial};

/// Every run holds this: shared, or else to itself if it is to run alone.
static MACHINE: RwLock<()> = RwLock::new(());

#[derive(Default)]
pub(crate) struct Runner {
    /// Empty folders, from earlier runs.
    spare: Vec<Scratch>,
    argument_folder: Option<Scratch>,
    starts: Starts,
    pub(in crate::program) warm_runs: u64,
}

/// How programs are started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Starts {
    /// Each run has a new process.
    #[default]
    Fresh,
    /// Those that can start warm do. That is quick, but no failure may be reported on its word alone.
    Warm,
}

impl Runner {
    pub(crate) fn starts(&self) -> Starts {
        self.starts
    }

    /// Does some work in which programs are started in this way.
    pub(crate) fn with_starts<T>(&mut self, starts: Starts, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.starts, starts);
        let result = work(self);
        self.starts = before;
        result
    }

    /// Makes a run when its turn has come: at once, unless it or another is to run alone.
    pub(in crate::program) fn in_turn<T>(
        &mut self,
        spec: RunSpec<'_>,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let _alone = spec.is_alone.then(|| MACHINE.write().unwrap_or_else(PoisonError::into_inner));
        let _shared = (!spec.is_alone).then(|| MACHINE.read().unwrap_or_else(PoisonError::into_inner));
        run(self)
    }

    /// Runs a program in a new process, and once more if the measurements cannot be trusted.
    pub(in crate::program) fn run_fresh(&mut self, program: &Program, mut spec: RunSpec<'_>) -> Result<Run> {
        if !meter::is_available() {
            spec.precision = Precision::Quick;
        }
        let had_ruleset = self.spare.iter().any(|scratch| scratch.ruleset(program).is_some());
        let run = self.run_once(program, spec)?;
        match run.flaw {
            // Rules hold on to files and not to names, so an editor that has saved a file anew has put it outside them.
            None if run.exit != Exit::Code(0) && had_ruleset && reports_denial(&run.stderr) => {
                self.spare.iter_mut().for_each(Scratch::forget_rulesets);
                self.run_once(program, spec)
            }
            None => Ok(run),
            Some(Flaw::Suspended) => self.run_once(program, spec),
            Some(Flaw::InheritedMemory) => {
                self.run_once(program, RunSpec { precision: Precision::Exact, ..spec })
            }
        }
    }

    /// A folder of this worker's own, for files that are named in a program's arguments.
    pub(crate) fn argument_folder(&mut self) -> Result<&Path> {
        let folder = self.argument_folder.take().map_or_else(Scratch::new, Ok)?;
        Ok(self.argument_folder.insert(folder).path())
    }

    fn run_once(&mut self, program: &Program, spec: RunSpec<'_>) -> Result<Run> {
        let scratch = self.scratch(program)?;
        let run = match spec.peer {
            Some(peer) => {
                let peer_scratch = self.scratch(peer.program)?;
                let run = converse(program, spec, &scratch, peer, &peer_scratch)?;
                self.give_back(peer_scratch);
                run
            }
            None => {
                let mut execution = Execution::start(program, spec, &scratch, None)?;
                while !execution.is_over() {
                    execution.advance(TICK, false)?;
                }
                execution.finish()?
            }
        };
        self.give_back(scratch);
        Ok(run)
    }

    fn scratch(&mut self, program: &Program) -> Result<Scratch> {
        let mut scratch = self.spare.pop().map_or_else(Scratch::new, Ok)?;
        scratch.admit(program)?;
        Ok(scratch)
    }

    /// Files that one run leaves must not reach the next.
    fn give_back(&mut self, scratch: Scratch) {
        if scratch.clear().is_ok() {
            self.spare.push(scratch);
        }
    }
}
