//! Takes up an interrupted run from the table that it left.

use std::path::Path;

use super::results::Results;
use super::stored;
use super::traits::{Experiment, Tally};
use crate::error::Result;

impl<T: Tally> Results<T> {
    /// Fills these [`empty`](Self::empty) results from a table of the same experiments.
    pub(crate) fn resume<E: Experiment<Tally = T>>(&mut self, experiments: &[E], table: &Path) -> Result<()> {
        let sheet = stored::open(table)?;
        if !sheet.has(T::SIGNATURE) {
            return Err(sheet.error(format!("this is not a table of `{}`", T::COMMAND)));
        }
        let earlier = stored::read::<T>(sheet)?;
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
