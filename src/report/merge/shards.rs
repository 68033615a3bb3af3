//! Reads shards' CSV files, and checks that together they are one whole run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::tables::{Counts, Kind, Settings};
use crate::error::{Error, Result, bad_request};
use crate::harness::parallel::Completion;
use crate::harness::shard::Shard;
use crate::io::lines::Lines;
use crate::io::sheet::Sheet;
use crate::io::text::{clipped, grouped, shown};

/// The most rows in one file. A real shard has tens.
const MAX_ROWS: usize = 10_000;

/// How many missing shards are named.
const MISSING_NAMED: usize = 10;

/// One shard's rows for one set of settings. A sweep has several in a shard.
pub(super) struct Series {
    pub(super) settings: Settings,
    pub(super) rows: Vec<Counts>,
    line: u64,
}

pub(super) struct Part {
    file: String,
    shard: Shard,
    pub(super) series: Vec<Series>,
}

/// The parts of one whole run, in order.
pub(super) fn read(paths: &[PathBuf]) -> Result<(Kind, Vec<Part>)> {
    let (mut first_kind, mut parts) = (None, BTreeMap::<u64, Part>::new());
    for path in paths {
        let mut sheet = Sheet::new(Lines::open(path)?, &["shard", "shards", "status"])?;
        let kind = Kind::of(&sheet)?;
        if kind != *first_kind.get_or_insert(kind) {
            return Err(sheet.error(format!("this comes from `{kind}`, but {} does not", shown(&paths[0]))));
        }
        for part in parts_in(&mut sheet, kind, &shown(path))? {
            part.check_total()?;
            parts.values().next().map_or(Ok(()), |earlier| part.check_against(earlier))?;
            if let Some(earlier) = parts.get(&part.shard.number) {
                return Err(part.error(
                    &part.series[0],
                    format!("shard {} is repeated: {} holds it too", part.shard, earlier.file),
                ));
            }
            parts.insert(part.shard.number, part);
        }
    }

    let (kind, of) = first_kind
        .zip(parts.values().next().map(|part| part.shard.of))
        .ok_or_else(|| bad_request!("there is nothing to merge"))?;
    let missing: Vec<String> = (1..=of)
        .filter(|number| !parts.contains_key(number))
        .take(MISSING_NAMED)
        .map(|number| format!("{number}/{of}"))
        .collect();
    if !missing.is_empty() {
        return Err(bad_request!(
            "only {} of {of} shards are here; missing: {}",
            parts.len(),
            missing.join(", ")
        ));
    }
    Ok((kind, parts.into_values().collect()))
}

/// Usually one, but files may have been joined.
fn parts_in(sheet: &mut Sheet<'_>, kind: Kind, file: &str) -> Result<Vec<Part>> {
    let mut parts: Vec<Part> = Vec::new();
    for _ in 0..=MAX_ROWS {
        if !sheet.advance()? {
            return if parts.is_empty() {
                Err(sheet.error("there are no rows under the header"))
            } else {
                Ok(parts)
            };
        }
        let shard = Shard::new(sheet.count("shard")?, sheet.count("shards")?)
            .ok_or_else(|| sheet.error("shard must be from 1 to shards"))?;
        if sheet.parse::<Completion>("status")? == Completion::Partial {
            return Err(sheet.error(format!("shard {shard} was interrupted; run it again")));
        }
        let (settings, counts, line) = (kind.settings(sheet)?, kind.counts(sheet)?, sheet.line());
        let part = found_or_added(
            &mut parts,
            |part| part.shard == shard,
            || Part { file: file.to_owned(), shard, series: Vec::new() },
        );
        let series = found_or_added(
            &mut part.series,
            |series| series.settings == settings,
            || Series { settings: settings.clone(), rows: Vec::new(), line },
        );
        if series.rows.iter().any(|row| row.has_key_of(&counts)) {
            return Err(sheet.error(format!("this row of shard {shard} is repeated")));
        }
        series.rows.push(counts);
    }
    Err(sheet.error(format!("a shard's file may have at most {MAX_ROWS} rows")))
}

fn found_or_added<T>(items: &mut Vec<T>, is_it: impl Fn(&T) -> bool, new: impl FnOnce() -> T) -> &mut T {
    let at = items.iter().position(is_it).unwrap_or_else(|| {
        items.push(new());
        items.len() - 1
    });
    &mut items[at]
}

impl Part {
    fn error(&self, series: &Series, cause: String) -> Error {
        Error::Input { file: self.file.clone(), line: series.line, cause }
    }

    /// Catches a row that was deleted, and a count that was edited or rounded.
    fn check_total(&self) -> Result<()> {
        for series in &self.series {
            let count =
                series.settings.count().ok_or_else(|| self.error(series, "count is empty".to_owned()))?;
            let range = self.shard.range(count);
            let is_streamed = !series.settings.get("files").is_empty();
            let due = if is_streamed { self.shard.taken_from(count) } else { range.end - range.start };
            if let Some(found) = Counts::totals(&series.rows).into_iter().find(|&total| total != due) {
                let cause = format!(
                    "the rows with these settings add up to {}, but shard {} has {}",
                    grouped(found),
                    self.shard,
                    grouped(due)
                );
                return Err(self.error(series, cause));
            }
        }
        Ok(())
    }

    fn check_against(&self, earlier: &Self) -> Result<()> {
        if self.shard.of != earlier.shard.of {
            let cause = format!(
                "this is one of {} shards, but {} is one of {}",
                self.shard.of, earlier.file, earlier.shard.of
            );
            return Err(self.error(&self.series[0], cause));
        }
        for (part, other) in [(self, earlier), (earlier, self)] {
            for series in &part.series {
                let nearest = other
                    .series
                    .iter()
                    .min_by_key(|theirs| series.settings.differences(&theirs.settings).count());
                let Some(theirs) = nearest else { continue };
                if let Some((column, ours, theirs)) = series.settings.differences(&theirs.settings).next() {
                    let cause = format!(
                        "{column} is '{}', but in {} it is '{}'",
                        clipped(ours, 60),
                        other.file,
                        clipped(theirs, 60)
                    );
                    return Err(part.error(series, cause));
                }
                let lacks = |row: &&Counts| !theirs.rows.iter().any(|other| other.has_key_of(row));
                if let Some(Counts::Solver(tally, _)) = series.rows.iter().find(lacks) {
                    return Err(part.error(
                        series,
                        format!("the solver {} is not in {}", clipped(&tally.name, 60), other.file),
                    ));
                }
            }
        }
        Ok(())
    }
}
