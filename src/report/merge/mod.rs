//! Adds up the shards of a run into the table that one machine would have written.

mod shards;
mod tables;

use std::path::PathBuf;

use super::exact::verification_row;
use super::{bingo, coins};
use crate::bingo::Tally;
use crate::bingo::exact::Verification;
use crate::coins::census::Census;
use crate::error::Result;
use crate::harness::SolverTally;
use crate::harness::parallel::Completion;
use crate::harness::shard::Shard;
use crate::io::row::Row;
use crate::io::text::counted;
use tables::{Counts, Kind, Settings};

pub(crate) struct Merged {
    pub(crate) rows: Vec<Row>,
    pub(crate) text: String,
    /// False if solvers disagreed, or a verified simulation is off.
    pub(crate) all_held: bool,
}

pub(crate) fn merge(paths: &[PathBuf]) -> Result<Merged> {
    let (kind, parts) = shards::read(paths)?;
    let mut merged = Merged {
        rows: Vec::new(),
        text: format!("{} of `{kind}`", counted(parts.len(), "shard")),
        all_held: true,
    };
    for settings in parts[0].series.iter().map(|series| &series.settings) {
        let mut sum = Sum::default();
        let series = parts.iter().flat_map(|part| &part.series).filter(|series| series.settings == *settings);
        series.flat_map(|series| &series.rows).for_each(|row| sum.add(row));

        let Merged { rows, text, all_held } = sum.tables(kind, settings);
        let settings_row = settings.row().part(Shard::WHOLE, Completion::Complete);
        merged.rows.extend(rows.into_iter().map(|row| row.and(&settings_row)));
        merged.text += &format!("\n\n{settings}\n{text}");
        merged.all_held &= all_held;
    }
    Ok(merged)
}

/// Only the fields of one kind of table fill.
#[derive(Default)]
struct Sum {
    solvers: Vec<SolverTally>,
    /// Summed over the solvers too.
    boards_solved: u64,
    census: Census,
    games: Tally,
    exact: Option<f64>,
}

impl Sum {
    fn add(&mut self, row: &Counts) {
        match row {
            Counts::Solver(tally, boards) => {
                self.boards_solved = self.boards_solved.saturating_add(*boards);
                match self.solvers.iter_mut().find(|total| total.name == tally.name) {
                    Some(total) => total.absorb(tally),
                    None => self.solvers.push(tally.clone()),
                }
            }
            Counts::Answer(_, 0) => {}
            Counts::Answer(answer, boards) => self.census.add(*answer, *boards),
            Counts::Games(tally, exact) => {
                self.games.absorb(tally);
                self.exact = self.exact.or(*exact);
            }
        }
    }

    fn tables(&self, kind: Kind, settings: &Settings) -> Merged {
        match kind {
            Kind::Check => {
                let boards = self.boards_solved / self.solvers.len() as u64;
                Merged {
                    rows: self.solvers.iter().map(|tally| coins::check_row(tally, boards)).collect(),
                    text: coins::check_table(&self.solvers, boards).to_string(),
                    all_held: self.solvers.iter().all(|tally| tally.mismatches == 0),
                }
            }
            Kind::Stats => Merged {
                rows: coins::census_rows(&self.census, &Row::default()),
                text: coins::census_table(&self.census).to_string(),
                all_held: true,
            },
            Kind::Sim => {
                let names = [settings.get("first"), settings.get("second")];
                let verification = self.exact.map(|exact| Verification::of(&self.games, exact));
                Merged {
                    rows: vec![bingo::sim_row(names, &self.games).and(&verification_row(verification))],
                    text: bingo::sim_text(names, &self.games, verification),
                    all_held: verification.is_none_or(Verification::holds),
                }
            }
        }
    }
}
