//! Adds up the shards of a run into the table that one machine would have written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Tally;
use super::results::Results;
use super::shard::Shard;
use super::stored::{self, Stored};
use crate::base::error::{Result, error};
use crate::base::io::row::Row;
use crate::base::io::sheet::Sheet;
use crate::base::io::text::{counted, shown};
use crate::base::parallel::Completion;

/// How many missing shards are named.
const MISSING_NAMED: usize = 10;

/// A kind of table that can be merged.
#[derive(Clone, Copy)]
pub(crate) struct TableKind {
    command: &'static str,
    signature: &'static str,
    merge: fn(Sheets<'_>) -> Result<Merged>,
}

type Sheets<'a> = &'a mut dyn Iterator<Item = Result<Sheet<'static>>>;

/// A whole run, of whichever experiment the files hold.
pub(crate) struct Merged {
    pub(crate) rows: Vec<Row>,
    pub(crate) text: String,
    /// False if the counts show a fault.
    pub(crate) holds: bool,
}

impl TableKind {
    pub(crate) const fn of<T: Tally>() -> Self {
        Self { command: T::COMMAND, signature: T::SIGNATURE, merge: merge_as::<T> }
    }
}

/// Each table is of the first of `kinds` whose signature it has, and all must be of one kind.
pub(crate) fn merge(paths: &[PathBuf], kinds: &[TableKind]) -> Result<Merged> {
    let (first_path, others) =
        paths.split_first().ok_or_else(|| error!(Usage, "there is nothing to merge"))?;
    let first = stored::open(first_path)?;
    let kind = kind_of(&first, kinds)?;
    let open_alike = |path: &PathBuf| {
        let sheet = stored::open(path)?;
        let command = kind_of(&sheet, kinds)?.command;
        if command != kind.command {
            return Err(
                sheet.error(format!("this comes from `{command}`, but {} does not", shown(first_path)))
            );
        }
        Ok(sheet)
    };
    (kind.merge)(&mut std::iter::once(Ok(first)).chain(others.iter().map(open_alike)))
}

fn kind_of(sheet: &Sheet<'_>, kinds: &[TableKind]) -> Result<TableKind> {
    kinds.iter().copied().find(|kind| sheet.has(kind.signature)).ok_or_else(|| {
        let commands: Vec<String> = kinds.iter().map(|kind| format!("`{}`", kind.command)).collect();
        sheet.error(format!("this is not a table of {}", commands.join(" or ")))
    })
}

fn merge_as<T: Tally>(sheets: Sheets<'_>) -> Result<Merged> {
    let mut shards = Shards::<T>::default();
    for sheet in sheets {
        shards.add_file(sheet?)?;
    }
    let count = counted(shards.0.len(), "shard");
    let whole = shards.added_up()?;
    let text = format!("{count} of `{}`\n\n{}", T::COMMAND, T::text(&whole.series));
    Ok(Merged { rows: whole.rows(), text, holds: whole.holds() })
}

/// Each shard's series, by its number.
#[derive(Default)]
struct Shards<T: Tally>(BTreeMap<u64, Vec<Stored<T>>>);

impl<T: Tally> Shards<T> {
    fn add_file(&mut self, sheet: Sheet<'static>) -> Result<()> {
        let mut in_file = BTreeMap::<u64, Vec<Stored<T>>>::new();
        for stored in stored::read::<T>(sheet)? {
            if stored.series.completion == Completion::Partial {
                return Err(stored
                    .error(format!("shard {} was interrupted; resume it, or run it again", stored.shard)));
            }
            in_file.entry(stored.shard.number).or_default().push(stored);
        }
        for (number, shard) in in_file {
            let earlier = self.0.values().next().unwrap_or(&shard);
            check_alike(&shard, earlier)?;
            check_alike(earlier, &shard)?;
            if let Some(earlier) = self.0.get(&number) {
                let cause = format!("shard {} is repeated: {} holds it too", shard[0].shard, earlier[0].file);
                return Err(shard[0].error(cause));
            }
            self.0.insert(number, shard);
        }
        Ok(())
    }

    fn added_up(self) -> Result<Results<T>> {
        let of = self.0.values().next().map_or(1, |shard| shard[0].shard.of);
        let missing = (1..=of).filter(|number| !self.0.contains_key(number)).take(MISSING_NAMED);
        let missing: Vec<String> = missing.map(|number| format!("{number}/{of}")).collect();
        if !missing.is_empty() {
            return Err(error!(
                Input,
                "only {} of {of} shards are here; missing: {}",
                self.0.len(),
                missing.join(", ")
            ));
        }
        let mut whole = Results::<T> { shard: Shard::WHOLE, series: Vec::new() };
        for stored in self.0.into_values().flatten() {
            match whole.series.iter_mut().find(|series| series.setting_cells() == stored.setting_cells) {
                Some(series) => series.tally.add(stored.series.tally),
                None => whole.series.push(stored.series),
            }
        }
        Ok(whole)
    }
}

/// Every series of `shard` must be in `other`.
fn check_alike<T: Tally>(shard: &[Stored<T>], other: &[Stored<T>]) -> Result<()> {
    let (theirs, source): (Vec<_>, _) =
        (other.iter().map(|stored| stored.series.clone()).collect(), &other[0].file);
    for stored in shard {
        if stored.shard.of != other[0].shard.of {
            let cause = format!(
                "this is one of {} shards, but {source} is one of {}",
                stored.shard.of, other[0].shard.of
            );
            return Err(stored.error(cause));
        }
        stored.check_against(&theirs[stored::nearest(&theirs, &stored.setting_cells)], source)?;
    }
    Ok(())
}
