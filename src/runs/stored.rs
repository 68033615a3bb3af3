//! Reads an experiment's table back.

use std::path::Path;

use super::columns::Columns;
use super::shard::Shard;
use super::{Series, Tally};
use crate::base::error::{Error, Result};
use crate::base::io::lines::Lines;
use crate::base::io::row::Row;
use crate::base::io::sheet::Sheet;
use crate::base::io::text::{clipped, grouped};
use crate::base::parallel::Completion;

/// The most rows in one file. A real shard has tens.
const MAX_ROWS: usize = 10_000;

/// A row of scores lists every case.
const MAX_ROW_BYTES: usize = 4 << 20;

/// A series as it was read, and where.
pub(crate) struct Stored<T: Tally> {
    pub(crate) series: Series<T>,
    pub(crate) setting_cells: Row,
    pub(crate) shard: Shard,
    pub(crate) file: String,
    line: u64,
}

/// The rows of one series.
struct Rows<T: Tally> {
    stored: Stored<T>,
    keys: Vec<Row>,
    entries: Vec<T::Entry>,
}

pub(crate) fn open(path: &Path) -> Result<Sheet<'static>> {
    open_with(path, &["shard", "shards", "status"])
}

/// Any table that has these columns.
pub(super) fn open_with(path: &Path, columns: &[&str]) -> Result<Sheet<'static>> {
    let mut lines = Lines::open(path)?;
    lines.max_bytes = MAX_ROW_BYTES;
    Sheet::new(lines, columns)
}

/// Every series in a table. They are usually of one shard, but files may have been joined.
pub(crate) fn read<T: Tally>(mut sheet: Sheet<'static>) -> Result<Vec<Stored<T>>> {
    let (mut groups, mut count) = (Vec::<Rows<T>>::new(), 0);
    while sheet.advance()? {
        count += 1;
        if count > MAX_ROWS {
            return Err(sheet.error(format!("a shard's file may have at most {MAX_ROWS} rows")));
        }
        let (mut settings, mut entry, mut columns) =
            (T::Settings::default(), T::Entry::default(), Columns::reading(&sheet));
        T::columns(&mut settings, &mut entry, &mut columns);
        let Columns { settings: setting_cells, key, shard, completion, error, .. } = columns;
        if let Some(error) = error {
            return Err(error);
        }
        let is_its =
            |group: &&mut Rows<T>| group.stored.shard == shard && group.stored.setting_cells == setting_cells;
        match groups.iter_mut().find(is_its) {
            Some(group) if group.keys.contains(&key) => {
                return Err(sheet.error(format!("this row of shard {shard} is repeated")));
            }
            Some(group) => {
                group.keys.push(key);
                group.entries.push(entry);
                if completion == Completion::Partial {
                    group.stored.series.completion = completion;
                }
            }
            None => {
                let series = Series { settings, tally: T::default(), completion };
                let stored = Stored {
                    series,
                    setting_cells,
                    shard,
                    file: sheet.name().to_owned(),
                    line: sheet.line(),
                };
                groups.push(Rows { stored, keys: vec![key], entries: vec![entry] });
            }
        }
    }
    if groups.is_empty() {
        return Err(sheet.error("there are no rows under the header"));
    }
    groups.into_iter().map(Rows::added_up).collect()
}

impl<T: Tally> Rows<T> {
    fn added_up(self) -> Result<Stored<T>> {
        let Self { mut stored, entries, .. } = self;
        stored.series.tally = T::from_entries(entries).map_err(|cause| stored.error(cause))?;
        stored.check_total()?;
        Ok(stored)
    }
}

impl<T: Tally> Stored<T> {
    pub(crate) fn error(&self, cause: String) -> Error {
        Error::in_file(&self.file, self.line, cause)
    }

    /// Catches a row that was deleted, and a count that was edited or rounded.
    fn check_total(&self) -> Result<()> {
        let Series { settings, tally, completion } = &self.series;
        let (found, shard) = (tally.cases(), self.shard);
        match (tally.cases_due(settings, shard), completion) {
            (Some(due), Completion::Partial) if found <= due => Ok(()),
            (Some(due), _) if found != due => Err(self.error(format!(
                "the rows with these settings add up to {}, but shard {shard} has {}",
                grouped(found),
                grouped(due)
            ))),
            _ => Ok(()),
        }
    }

    /// Refuses to be added to `other`, which is `source`, unless both are of one run.
    pub(crate) fn check_against(&self, other: &Series<T>, source: &str) -> Result<()> {
        let cause = if let Some((column, ours, theirs)) =
            self.setting_cells.differences(&other.setting_cells()).next()
        {
            let meaning = if column == "digest" { ": a program or an input file has changed" } else { "" };
            format!(
                "{column} is '{}', but in {source} it is '{}'{meaning}",
                clipped(ours, 60),
                clipped(theirs, 60)
            )
        } else if let Some(what) = self.series.tally.missing_from(&other.tally) {
            format!("{what} is not in {source}")
        } else if let Some(what) = other.tally.missing_from(&self.series.tally) {
            format!("{what} is not here, but is in {source}")
        } else {
            return Ok(());
        };
        Err(self.error(cause))
    }
}

/// The index of the series whose settings are most like `cells`.
pub(crate) fn nearest<T: Tally>(series: &[Series<T>], cells: &Row) -> usize {
    (0..series.len()).min_by_key(|&at| series[at].setting_cells().differences(cells).count()).unwrap_or(0)
}
