//! Keeps a run's table so far where a partial result goes, and never lets less work replace more.

use std::path::{Path, PathBuf};

use super::results::Results;
use super::resume::Interrupted;
use super::shard::Shard;
use super::{Experiment, Tally, stored};
use crate::base::error::Result;
use crate::base::events::Events;
use crate::base::io::atomic_file::{AtomicFile, move_aside, partial_path};
use crate::base::io::row::csv;
use crate::base::notice::Notice;
use crate::base::parallel::Completion;

pub(crate) struct Checkpoint<'a> {
    /// Where the finished results go.
    table: PathBuf,
    path: PathBuf,
    /// What an interrupted run of the same experiments left.
    earlier: Option<Interrupted>,
    has_failed: bool,
    events: &'a dyn Events,
}

impl<'a> Checkpoint<'a> {
    pub(crate) fn beside<E: Experiment>(
        table: &Path,
        experiments: &[E],
        shard: Shard,
        events: &'a dyn Events,
    ) -> Self {
        let earlier = Interrupted::furthest(table, experiments, shard);
        Self { table: table.to_owned(), path: partial_path(table), earlier, has_failed: false, events }
    }

    /// Fills empty results from the earlier run, if there is one.
    pub(crate) fn resume<E: Experiment>(
        &self,
        results: &mut Results<E::Tally>,
        experiments: &[E],
    ) -> Result<()> {
        // Any other file is tried too, so that it is either taken up or refused with its reason.
        let mut files = self.earlier.iter().map(|run| &run.path).chain([&self.path, &self.table]);
        let Some(path) = files.find(|path| path.exists()) else {
            self.events.notice(Notice::NothingToResume { table: self.table.clone() });
            return Ok(());
        };
        results.resume(experiments, path)?;
        self.events.notice(Notice::Resuming { path: path.clone(), cases: results.cases() });
        Ok(())
    }

    /// Makes way for a run from the beginning.
    pub(crate) fn start_afresh(&self) -> Result<()> {
        if let Some(Interrupted { path, cases }) = &self.earlier {
            self.events.notice(Notice::CouldResume { path: path.clone(), cases: *cases });
            return Ok(());
        }
        // These are of other settings, so this run can never make up for them.
        let mut others = vec![self.path.clone(), self.table.clone()];
        others.retain(|path| is_partial_table(path));
        if !others.is_empty() {
            move_aside(&others, self.events)?;
            self.events.notice(Notice::ResumeNeedsSameFlags);
        }
        Ok(())
    }

    /// A failure is no reason to stop the run.
    pub(crate) fn write<T: Tally>(&mut self, results: &Results<T>) {
        if self.is_behind(results) {
            return;
        }
        let written = AtomicFile::create(&self.path).and_then(|file| file.finish(&csv(&results.rows())));
        if let Err(error) = written
            && !std::mem::replace(&mut self.has_failed, true)
        {
            self.events.notice(Notice::NoCheckpoint { why: error.to_string() });
        }
    }

    /// Has `save` write the table of a run that has ended, unless that would lose an earlier run's work.
    pub(crate) fn finish<T: Tally>(
        self,
        results: &Results<T>,
        ending: &Result<Completion>,
        save: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        if self.is_behind(results) && !matches!(ending, Ok(Completion::Complete)) {
            self.events.notice(Notice::EarlierRunGotFurther);
            return Ok(());
        }
        save()?;
        let is_outdated = match ending {
            Ok(Completion::Complete) => true,
            Ok(Completion::Partial) => is_partial_table(&self.table),
            Err(_) => false,
        };
        // Also clears the draft of a checkpoint that a killed run was writing.
        if is_outdated && AtomicFile::create(&self.path).is_ok() && is_partial_table(&self.path) {
            let _ = std::fs::remove_file(&self.path);
        }
        Ok(())
    }

    fn is_behind<T: Tally>(&self, results: &Results<T>) -> bool {
        self.earlier.as_ref().is_some_and(|earlier| results.cases() < earlier.cases)
    }
}

/// Whether a file is a table that says that its run was cut short.
pub(crate) fn is_partial_table(path: &Path) -> bool {
    let has_partial_row = || {
        let mut sheet = stored::open_with(path, &["status"])?;
        while sheet.advance()? {
            if sheet.parse::<Completion>("status")? == Completion::Partial {
                return Ok(true);
            }
        }
        Result::<_>::Ok(false)
    };
    path.is_file() && has_partial_row().unwrap_or(false)
}
