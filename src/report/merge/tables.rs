//! The three tables that can be sharded, and how one of their rows is read.

use std::time::Duration;

use crate::bingo::Tally;
use crate::coins::Answer;
use crate::error::Result;
use crate::harness::SolverTally;
use crate::io::row::{Row, unguarded};
use crate::io::sheet::{self, Sheet};
use crate::named::named_enum;
use crate::report::bingo::{LENGTH_COLUMNS, SHORTEST_GAME};

named_enum! {
    /// The command that wrote a table.
    pub(super) enum Kind as "table" {
        /// A row for each solver.
        Check = "coins check",
        /// A row for each answer.
        Stats = "coins stats",
        /// One row.
        Sim = "bingo sim",
    }
}

const BOARD_SETTINGS: &[&str] =
    &["family", "size", "walls", "depth", "limit", "seed", "count", "files", "digest"];
const GAME_SETTINGS: &[&str] = &[
    "first",
    "second",
    "lines",
    "check",
    "ties",
    "cards",
    "engine",
    "seed",
    "count",
    "time_limit_ms",
    "memory_limit_kb",
    "digest",
];

/// Settings by column, spelled as we write them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Settings(Vec<(&'static str, String)>);

/// What one row counted.
#[derive(Clone)]
pub(super) enum Counts {
    /// With the number of boards.
    Solver(SolverTally, u64),
    Answer(Answer, u64),
    /// With the exact win rate, if the run was verified.
    Games(Box<Tally>, Option<f64>),
}

impl Kind {
    pub(super) fn of(sheet: &Sheet<'_>) -> Result<Self> {
        let marks = [(Self::Check, "mismatches"), (Self::Stats, "share"), (Self::Sim, "first_wins")];
        let found = marks.into_iter().find(|(_, column)| sheet.has(column));
        found
            .map(|(kind, _)| kind)
            .ok_or_else(|| sheet.error("this is not a table of `coins check`, `coins stats` or `bingo sim`"))
    }

    pub(super) fn settings(self, sheet: &Sheet<'_>) -> Result<Settings> {
        let setting = |&column: &&'static str| {
            let text = sheet.text(column)?;
            let value = match column {
                "first" | "second" | "files" => unguarded(text).to_owned(),
                _ if text.is_empty() => String::new(),
                "walls" => sheet.real(column)?.to_string(),
                "count" | "depth" | "lines" | "time_limit_ms" | "memory_limit_kb" => {
                    sheet.count(column)?.to_string()
                }
                "seed" => sheet::count(text).map_or_else(|| sheet.count(column), Ok)?.to_string(),
                _ => sheet::count(text).map_or_else(|| text.to_lowercase(), |number| number.to_string()),
            };
            Ok((column, value))
        };
        (if self == Self::Sim { GAME_SETTINGS } else { BOARD_SETTINGS })
            .iter()
            .map(setting)
            .collect::<Result<_>>()
            .map(Settings)
    }

    pub(super) fn counts(self, sheet: &Sheet<'_>) -> Result<Counts> {
        match self {
            Self::Check => solver(sheet),
            Self::Stats => {
                let answer = sheet.real("answer")?;
                if answer.fract() != 0.0 || !(answer == -1.0 || (1.0..1e6).contains(&answer)) {
                    return Err(sheet.error(format!("{answer} is not an answer")));
                }
                Ok(Counts::Answer(Answer((answer > 0.0).then_some(answer as usize)), sheet.count("boards")?))
            }
            Self::Sim => games(sheet),
        }
    }
}

fn solver(sheet: &Sheet<'_>) -> Result<Counts> {
    let boards = sheet.count("boards")?;
    let time = Duration::try_from_secs_f64(sheet.real("ns_per_board")? * boards as f64 / 1e9)
        .ok()
        .filter(|time| time.as_secs() < 1 << 40);
    let tally = SolverTally {
        name: unguarded(sheet.text("solver")?).to_owned(),
        mismatches: sheet.count("mismatches")?,
        states: sheet.count("states")?,
        time: time.ok_or_else(|| sheet.error("ns_per_board is out of range"))?,
    };
    Ok(Counts::Solver(tally, boards))
}

fn games(sheet: &Sheet<'_>) -> Result<Counts> {
    let mut tally = Tally {
        wins: [sheet.count("first_wins")?, sheet.count("second_wins")?],
        draws: sheet.count("draws")?,
        forfeits: [sheet.count("first_forfeits")?, sheet.count("second_forfeits")?],
        both_finished: sheet.count("both_finished")?,
        ..Tally::default()
    };
    for (games, column) in tally.lengths[SHORTEST_GAME..].iter_mut().zip(LENGTH_COLUMNS) {
        *games = sheet.count(column)?;
    }
    if sheet.count("games")? != tally.games() || tally.both_finished > tally.games() {
        return Err(sheet.error("the wins, draws and forfeits do not fit games"));
    }
    let is_verified = sheet.is_filled("exact_win_rate")?;
    Ok(Counts::Games(Box::new(tally), is_verified.then(|| sheet.real("exact_win_rate")).transpose()?))
}

impl Counts {
    /// Whether the two rows count the same thing, and so are to be added.
    pub(super) fn has_key_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Solver(ours, _), Self::Solver(theirs, _)) => ours.name == theirs.name,
            (Self::Answer(ours, _), Self::Answer(theirs, _)) => ours == theirs,
            _ => true,
        }
    }

    /// The sums over one shard's rows that must each come to its number of boards or games.
    pub(super) fn totals(rows: &[Self]) -> Vec<u64> {
        let (mut totals, mut by_answer) = (Vec::new(), None);
        for row in rows {
            match row {
                Self::Solver(_, boards) => totals.push(*boards),
                Self::Answer(_, boards) => *by_answer.get_or_insert(0) += boards,
                Self::Games(tally, _) => {
                    totals.extend([tally.games(), tally.lengths.iter().chain(&tally.forfeits).sum()])
                }
            }
        }
        totals.into_iter().chain(by_answer).collect()
    }
}

impl Settings {
    pub(super) fn get(&self, column: &str) -> &str {
        self.0.iter().find(|(name, _)| *name == column).map_or("", |(_, value)| value)
    }

    /// The whole run's size.
    pub(super) fn count(&self) -> Option<u64> {
        self.get("count").parse().ok()
    }

    /// Each column that differs, with our value and theirs.
    pub(super) fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a str, &'a str, &'a str)> {
        self.0
            .iter()
            .zip(&other.0)
            .filter(|(ours, theirs)| ours != theirs)
            .map(|((column, ours), (_, theirs))| (*column, &**ours, &**theirs))
    }

    /// The players' names are left out, as a simulation's row starts with them.
    pub(super) fn row(&self) -> Row {
        let rest = self.0.iter().filter(|(column, _)| !["first", "second"].contains(column));
        rest.fold(Row::default(), |row, (column, value)| row.text(column, value))
    }
}

impl std::fmt::Display for Settings {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let given: Vec<String> = self
            .0
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(column, value)| format!("{column} {value}"))
            .collect();
        f.write_str(&crate::io::text::printable(&given.join(", ")))
    }
}
