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
use crate::base::io::text::shown;
use crate::base::parallel::Completion;
use crate::bench::score::Scoreboard;
use crate::games::bingo::duel::Duel;
use crate::games::bingo::experiments::deals::DealTally;
use crate::games::bingo::experiments::sim::SimTally;
use crate::games::coins::experiments::census::Census;
use crate::games::coins::experiments::check::CheckTally;

/// How many missing shards are named.
const MISSING_NAMED: usize = 10;

/// A whole run, of whichever experiment the files hold.
pub(crate) enum Merged {
    Check(Results<CheckTally>),
    Census(Results<Census>),
    Sim(Results<SimTally>),
    Match(Results<Duel>),
    Deals(Results<DealTally>),
    Scores(Results<Scoreboard>),
}

/// A table is of the first of these whose signature it has.
const COMMANDS: [(&str, &str); 6] = [
    (DealTally::SIGNATURE, DealTally::COMMAND),
    (CheckTally::SIGNATURE, CheckTally::COMMAND),
    (Census::SIGNATURE, Census::COMMAND),
    (SimTally::SIGNATURE, SimTally::COMMAND),
    (Duel::SIGNATURE, Duel::COMMAND),
    (Scoreboard::SIGNATURE, Scoreboard::COMMAND),
];

/// The whole run, and its number of shards.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<(Merged, u64)> {
    let first = stored::open(paths.first().ok_or_else(|| error!(Usage, "there is nothing to merge"))?)?;
    match command_of(&first)? {
        CheckTally::COMMAND => merge_as(first, paths, Merged::Check),
        Census::COMMAND => merge_as(first, paths, Merged::Census),
        SimTally::COMMAND => merge_as(first, paths, Merged::Sim),
        DealTally::COMMAND => merge_as(first, paths, Merged::Deals),
        Scoreboard::COMMAND => merge_as(first, paths, Merged::Scores),
        _ => merge_as(first, paths, Merged::Match),
    }
}

fn command_of(sheet: &Sheet<'_>) -> Result<&'static str> {
    match COMMANDS.iter().find(|(signature, _)| sheet.has(signature)) {
        Some((_, command)) => Ok(command),
        None => Err(sheet.error(format!(
            "this is not a table of {}",
            COMMANDS.map(|(_, command)| format!("`{command}`")).join(" or ")
        ))),
    }
}

fn merge_as<T: Tally>(
    first: Sheet<'static>,
    paths: &[PathBuf],
    wrap: fn(Results<T>) -> Merged,
) -> Result<(Merged, u64)> {
    let mut shards = Shards::<T>::default();
    shards.add_file(first)?;
    for path in &paths[1..] {
        let sheet = stored::open(path)?;
        let command = command_of(&sheet)?;
        if command != T::COMMAND {
            return Err(
                sheet.error(format!("this comes from `{command}`, but {} does not", shown(&paths[0])))
            );
        }
        shards.add_file(sheet)?;
    }
    let count = shards.0.len() as u64;
    Ok((wrap(shards.added_up()?), count))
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

impl Merged {
    pub(crate) fn rows(&self) -> Vec<Row> {
        match self {
            Self::Check(results) => results.rows(),
            Self::Census(results) => results.rows(),
            Self::Sim(results) => results.rows(),
            Self::Match(results) => results.rows(),
            Self::Deals(results) => results.rows(),
            Self::Scores(results) => results.rows(),
        }
    }

    /// False if solvers disagreed or failed, or a verified simulation is off.
    pub(crate) fn holds(&self) -> bool {
        match self {
            Self::Check(results) => results.holds(),
            Self::Sim(results) => results.holds(),
            Self::Deals(results) => results.holds(),
            Self::Scores(results) => results.holds(),
            Self::Census(_) | Self::Match(_) => true,
        }
    }
}
