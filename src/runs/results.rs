//! The results of a command's experiments, and how they come about.

use std::time::{Duration, Instant};

use super::columns::Columns;
use super::shard::Shard;
use super::{Experiment, Series, Tally};
use crate::base::error::Result;
use crate::base::io::row::Row;
use crate::base::io::text::printable;
use crate::base::parallel::{Completion, Progress};

/// A checkpoint follows the first batch that ends this long after the last one.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);

/// One table's worth of results. A sweep or a round robin has several series.
#[derive(Clone)]
pub(crate) struct Results<T: Tally> {
    pub(crate) shard: Shard,
    pub(crate) series: Vec<Series<T>>,
}

impl<T: Tally> Results<T> {
    /// Before anything has run.
    pub(crate) fn empty<E: Experiment<Tally = T>>(experiments: &[E], shard: Shard) -> Self {
        let series = |experiment: &E| Series {
            settings: experiment.settings(),
            tally: experiment.empty_tally(),
            completion: Completion::Partial,
        };
        Self { shard, series: experiments.iter().map(series).collect() }
    }

    /// Runs what is left of the experiments that these results are of. `checkpoint` is shown the results
    /// every few seconds. An interruption or an error leaves what was finished.
    pub(crate) fn run<E: Experiment<Tally = T>>(
        &mut self,
        experiments: &[E],
        progress: Progress<'_>,
        checkpoint: &mut (dyn FnMut(&Self) + Send),
    ) -> Result<Completion> {
        let mut last_checkpoint = Instant::now();
        for (at, experiment) in experiments.iter().enumerate() {
            let mut ending = Ok(self.series[at].completion);
            if self.series[at].completion == Completion::Partial {
                let done = self.series[at].tally.clone();
                ending = experiment.run(self.shard, &done, &mut |batch| {
                    progress(batch.cases());
                    self.series[at].tally.add(batch);
                    if last_checkpoint.elapsed() >= CHECKPOINT_INTERVAL {
                        self.series[at].settings = experiment.settings();
                        checkpoint(self);
                        last_checkpoint = Instant::now();
                    }
                    Ok(())
                });
            }
            let series = &mut self.series[at];
            series.settings = experiment.settings();
            experiment.conclude(&mut series.tally)?;
            series.completion = ending?;
            if series.completion == Completion::Partial {
                break;
            }
        }
        Ok(self.completion())
    }

    pub(crate) fn completion(&self) -> Completion {
        let is_complete = self.series.iter().all(|series| series.completion == Completion::Complete);
        if is_complete { Completion::Complete } else { Completion::Partial }
    }

    pub(crate) fn cases(&self) -> u64 {
        self.series.iter().map(|series| series.tally.cases()).sum()
    }

    /// How many cases there will be in all, if that is known.
    pub(crate) fn cases_due(&self) -> Option<u64> {
        let mut each = self.series.iter().map(|series| series.tally.cases_due(&series.settings, self.shard));
        each.try_fold(0u64, |sum, due| Some(sum.saturating_add(due?)))
    }

    pub(crate) fn holds(&self) -> bool {
        self.series.iter().all(|series| series.tally.holds())
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for series in &self.series {
            for mut entry in series.tally.entries(self.series.len()) {
                let mut columns = Columns::writing(self.shard, series.completion);
                T::columns(&mut series.settings.clone(), &mut entry, &mut columns);
                rows.push(columns.row);
            }
        }
        rows
    }
}

/// For a run whose command line is not at hand to say what each series is.
pub(crate) fn each_under_its_settings<T: Tally>(
    series: &[Series<T>],
    text: impl Fn(&Series<T>) -> String,
) -> String {
    let part = |series: &Series<T>| format!("{}\n{}", settings_text(&series.setting_cells()), text(series));
    series.iter().map(part).collect::<Vec<_>>().join("\n\n")
}

fn settings_text(cells: &Row) -> String {
    let given = cells.cells().filter(|(_, value)| !value.is_empty());
    let given: Vec<String> = given.map(|(column, value)| format!("{column} {value}")).collect();
    printable(&given.join(", ")).into_owned()
}
