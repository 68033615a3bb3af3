//! Takes up an interrupted run from the table that it left.

use std::path::{Path, PathBuf};

use super::results::Results;
use super::shard::Shard;
use super::stored::{self, Stored};
use super::{Experiment, Tally};
use crate::base::error::Result;
use crate::base::io::atomic_file::partial_path;
use crate::base::io::sheet::Sheet;
use crate::base::parallel::Completion;

/// The table that an interrupted run left.
pub(super) struct Interrupted {
    pub(super) path: PathBuf,
    pub(super) cases: u64,
}

impl Interrupted {
    /// Of a table and the partial result beside it, the one that got further with these experiments without finishing.
    pub(super) fn furthest<E: Experiment>(table: &Path, experiments: &[E], shard: Shard) -> Option<Self> {
        let planned = Results::empty(experiments, shard).series;
        // Boards in files can be read only once, so their count and digest are still blank, and are not compared.
        let is_planned = |stored: &Stored<E::Tally>| {
            let cells = planned[stored::nearest(&planned, &stored.setting_cells)].setting_cells();
            let is_unknown = |(column, _, now): (&str, &str, &str)| {
                ["count", "digest"].contains(&column) && now.is_empty()
            };
            stored.shard == shard && stored.setting_cells.differences(&cells).all(is_unknown)
        };
        let read = |path: PathBuf| {
            let sheet = stored::open(&path).ok().filter(|sheet| sheet.has(E::Tally::SIGNATURE))?;
            let earlier = read_run(sheet, experiments).ok()?;
            let is_partial = earlier.iter().any(|stored| stored.series.completion == Completion::Partial);
            let cases = earlier.iter().map(|stored| stored.series.tally.cases()).sum();
            (is_partial && earlier.iter().all(is_planned)).then_some(Self { path, cases })
        };
        [table.to_owned(), partial_path(table)].into_iter().filter_map(read).max_by_key(|run| run.cases)
    }
}

impl<T: Tally> Results<T> {
    /// Fills these [`empty`](Self::empty) results from a table of the same experiments.
    pub(super) fn resume<E: Experiment<Tally = T>>(&mut self, experiments: &[E], table: &Path) -> Result<()> {
        let sheet = stored::open(table)?;
        if !sheet.has(T::SIGNATURE) {
            return Err(sheet.error(format!("this is not a table of `{}`", T::COMMAND)));
        }
        let earlier = read_run(sheet, experiments)?;
        for stored in &earlier {
            if stored.shard != self.shard {
                return Err(stored
                    .error(format!("shard is '{}', but in this run it is '{}'", stored.shard, self.shard)));
            }
            let at = stored::nearest(&self.series, &stored.setting_cells);
            experiments[at].skip(self.shard, &stored.series.tally, stored.series.completion)?;
            let series = &mut self.series[at];
            series.settings = experiments[at].settings();
            stored.check_against(series, "this run")?;
            series.tally.add(stored.series.tally.clone());
            series.completion = stored.series.completion;
        }
        // A series that the table lacks differs from all that it has.
        for series in &self.series {
            if !earlier.iter().any(|stored| stored.setting_cells == series.setting_cells()) {
                earlier[0].check_against(series, "this run")?;
            }
        }
        Ok(())
    }
}

/// Reads a table that may be of these experiments, and brings an older release's digest of them up to date.
fn read_run<E: Experiment>(sheet: Sheet<'static>, experiments: &[E]) -> Result<Vec<Stored<E::Tally>>> {
    let mut earlier = stored::read::<E::Tally>(sheet)?;
    let planned = Results::empty(experiments, Shard::WHOLE).series;
    for digest in earlier.iter_mut().filter_map(|stored| stored.setting_cells.cell_mut("digest")) {
        let index =
            experiments.iter().position(|experiment| experiment.older_digest().as_ref() == Some(digest));
        if let Some(today) =
            index.and_then(|index| planned[index].setting_cells().cell_mut("digest").cloned())
        {
            *digest = today;
        }
    }
    Ok(earlier)
}
