//! Runs a command's experiments: its shard, from where it was interrupted, with checkpoints.

use clap::Args;

use super::Status;
use super::console::{long_run, partial_label};
use super::flags::CsvFlag;
use super::output::{Ending, Output};
use super::terminal::Terminal;
use crate::base::error::{Result, error};
use crate::runs::shard::Shard;
use crate::runs::{Checkpoint, Experiment, Results, Tally};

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
        let terminal = Terminal::default();
        let table = output.replaceable_file();
        let mut checkpoint = table.map(|table| Checkpoint::beside(table, experiments, self.shard, &terminal));
        match (&checkpoint, self.resume) {
            (Some(checkpoint), true) => checkpoint.resume(&mut results, experiments)?,
            (Some(checkpoint), false) => checkpoint.start_afresh()?,
            (None, true) => return Err(error!(Usage, "--resume needs --csv to name an ordinary file")),
            (None, false) => {}
        }

        let bar = long_run(what, results.cases_due());
        bar.set_position(results.cases());
        bar.reset_eta();
        let ending = results.run(experiments, &|cases| bar.inc(cases), &mut |results| {
            if let Some(checkpoint) = &mut checkpoint {
                checkpoint.write(results);
            }
        });
        drop(bar);
        if results.cases() == 0
            && let Err(error) = ending
        {
            return Err(error);
        }

        let mut save = || output.save(&results.rows(), &ending);
        let saved = match checkpoint {
            Some(checkpoint) => checkpoint.finish(&results, &ending, save),
            None => save(),
        };
        Ok(Finished { results, ending, saved })
    }
}
