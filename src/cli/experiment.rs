//! Runs a command's experiments: its shard, from where it was interrupted, with checkpoints.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Status;
use super::console::{long_run, note, partial_label};
use super::flags::CsvFlag;
use super::output::{Ending, Output, is_partial_table};
use crate::error::{Result, bad_request};
use crate::events::Notice;
use crate::experiment::{Experiment, Interrupted, Results, Tally};
use crate::harness::parallel::Completion;
use crate::harness::shard::Shard;
use crate::io::row::csv;
use crate::io::text::{grouped, shown};
use crate::io::whole_file::{WholeFile, move_aside, partial_path};

#[derive(Args)]
pub(super) struct ExperimentFlags {
    /// Do only part K of N; `merge` adds the parts' CSVs up
    #[arg(long, value_name = "K/N", default_value = "1/1", hide_default_value = true)]
    pub(super) shard: Shard,
    #[command(flatten)]
    pub(super) csv: CsvFlag,
    /// Go on with the interrupted run that wrote this --csv
    #[arg(long, requires = "csv")]
    pub(super) resume: bool,
}

/// Results that have been saved, if they could be, and are yet to be printed.
pub(super) struct Finished<T: Tally> {
    pub(super) results: Results<T>,
    pub(super) ending: Ending,
    pub(super) saved: Result<()>,
}

impl<T: Tally> Finished<T> {
    /// What a heading gains when the run is only a part.
    pub(super) fn shard_label(&self) -> String {
        if self.results.shard.of == 1 { String::new() } else { format!(", shard {}", self.results.shard) }
    }

    pub(super) fn partial_label(&self) -> &'static str {
        partial_label(self.results.completion())
    }

    /// Call this once the results are printed: it gives any error that came after them.
    pub(super) fn status(self) -> Result<Status> {
        let completion = self.ending?;
        self.saved?;
        Ok(Status::of(self.results.holds(), completion))
    }
}

impl ExperimentFlags {
    /// Runs the experiments, and saves their table in `output`. `what` labels the progress bar.
    pub(super) fn run<E: Experiment>(
        &self,
        experiments: &[E],
        what: &str,
        output: &mut Output,
    ) -> Result<Finished<E::Tally>> {
        let mut results = Results::empty(experiments, self.shard);
        let table = output.replaceable_file().map(Path::to_owned);
        let mut checkpoint = table.as_deref().map(Checkpoint::beside);
        let earlier =
            table.as_deref().and_then(|table| Interrupted::furthest(table, experiments, self.shard));
        if self.resume {
            let table = table.ok_or_else(|| bad_request!("--resume needs --csv to name an ordinary file"))?;
            resume(&mut results, experiments, &table, earlier.as_ref())?;
        } else if let Some(Interrupted { path, cases }) = &earlier {
            note(format_args!(
                "note: {} holds an interrupted run, with {} done; --resume goes on with it.",
                shown(path),
                grouped(*cases)
            ));
        } else if let Some(table) = table {
            // These are of other settings, so this run can never make up for them.
            let mut others = vec![partial_path(&table), table];
            others.retain(|path| is_partial_table(path));
            for (from, to) in move_aside(&others)? {
                note(format_args!(
                    "{} --resume needs the flags that it was run with.",
                    Notice::MovedAside { from, to }
                ));
            }
        }
        let is_ahead = |results: &Results<E::Tally>| {
            earlier.as_ref().is_none_or(|earlier| results.cases() >= earlier.cases)
        };

        let bar = long_run(what, results.cases_due());
        bar.set_position(results.cases());
        bar.reset_eta();
        let ending = results.run(experiments, &|cases| bar.inc(cases), &mut |results| {
            if let Some(checkpoint) = checkpoint.as_mut().filter(|_| is_ahead(results)) {
                checkpoint.write(results);
            }
        });
        drop(bar);
        if results.cases() == 0
            && let Err(error) = ending
        {
            return Err(error);
        }

        if !is_ahead(&results) && !matches!(ending, Ok(Completion::Complete)) {
            note("The earlier run got further, so its table is kept, and this one's is not saved.");
            return Ok(Finished { results, ending, saved: Ok(()) });
        }
        let saved = output.save(&results.rows(), &ending);
        if let (Some(checkpoint), Ok(())) = (checkpoint, &saved) {
            checkpoint.retire(&ending);
        }
        Ok(Finished { results, ending, saved })
    }
}

fn resume<E: Experiment>(
    results: &mut Results<E::Tally>,
    experiments: &[E],
    table: &Path,
    furthest: Option<&Interrupted>,
) -> Result<()> {
    // Any other file is tried too, so that it is either taken up or refused with its reason.
    let mut files =
        furthest.map(|run| run.path.clone()).into_iter().chain([partial_path(table), table.to_owned()]);
    let Some(earlier) = files.find(|path| path.exists()) else {
        note(format_args!(
            "note: there is no {} to resume, so the run starts from the beginning",
            shown(table)
        ));
        return Ok(());
    };
    results.resume(experiments, &earlier)?;
    note(format_args!("Resuming from {}, with {} done.", shown(&earlier), grouped(results.cases())));
    Ok(())
}

/// The table so far, kept where a partial result goes.
struct Checkpoint {
    table: PathBuf,
    path: PathBuf,
    has_failed: bool,
}

impl Checkpoint {
    fn beside(table: &Path) -> Self {
        Self { table: table.to_owned(), path: partial_path(table), has_failed: false }
    }

    /// A failure is no reason to stop the run.
    fn write<T: Tally>(&mut self, results: &Results<T>) {
        let written = WholeFile::create(&self.path).and_then(|file| file.finish(&csv(&results.rows())));
        if let Err(error) = written
            && !std::mem::replace(&mut self.has_failed, true)
        {
            note(format_args!("warning: no checkpoint is kept: {error}"));
        }
    }

    /// Removes it, if the run's results went to the table itself.
    fn retire(self, ending: &Ending) {
        let is_outdated = match ending {
            Ok(Completion::Complete) => true,
            Ok(Completion::Partial) => is_partial_table(&self.table),
            Err(_) => false,
        };
        // Also clears the draft of a checkpoint that a killed run was writing.
        if is_outdated && WholeFile::create(&self.path).is_ok() && is_partial_table(&self.path) {
            let _ = std::fs::remove_file(&self.path);
        }
    }
}
