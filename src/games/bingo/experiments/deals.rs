//! `bingo deals`: who wins each deal with open cards and perfect play.

use std::path::PathBuf;

use crate::base::cross_check::CheckReport;
use crate::base::error::{Result, error};
use crate::base::io::fingerprint::{digest, fingerprint_of_file};
use crate::base::io::text::{counted, grouped, shown};
use crate::base::parallel::{self, Completion};
use crate::base::render::table::{Table, percent};
use crate::base::seed::Seed;
use crate::base::stats::{share, wilson};
use crate::games::bingo::Rules;
use crate::games::bingo::game::Game;
use crate::games::bingo::open::{Analysis, DEFAULT_SOLVER, OpenBingo, Position, SOLVERS};
use crate::games::bingo::record::{Detail, RecordReader, RuleOverrides};
use crate::games::bingo::rules::Winner;
use crate::games::bingo::screens::open::outlook;
use crate::runs::columns::{Columns, decimals};
use crate::runs::shard::Shard;
use crate::runs::{Experiment, Series, Sink, Tally, each_under_its_settings};

/// The table's version.
const FORMAT: u64 = 2;

pub(crate) enum Deals {
    Seeded { rules: Rules, seed: Seed, count: u64 },
    Listed { path: PathBuf, overrides: RuleOverrides, digest: String },
}

/// Told of each deal in turn: its index from 0, its start and its analysis.
pub(crate) type Listener<'a> = &'a (dyn Fn(u64, &Game, Analysis) -> Result<()> + Sync);

pub(crate) struct Solving<'a> {
    pub(crate) deals: Deals,
    /// Whether all solvers are run, and compared.
    pub(crate) is_verified: bool,
    pub(crate) listener: Option<Listener<'a>>,
}

#[derive(Clone, Default)]
pub(crate) struct DealSettings {
    /// For a file, only those that override its own.
    rules: RuleOverrides,
    seed: Option<Seed>,
    count: Option<u64>,
    digest: String,
    solvers: u64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct DealTally {
    /// By [`Winner`].
    pub(crate) results: [u64; 3],
    /// Deals on which the solvers differed.
    pub(crate) mismatches: u64,
}

impl Deals {
    pub(crate) fn listed(path: PathBuf, overrides: RuleOverrides) -> Result<Self> {
        // A pipe cannot be read twice.
        let digest = if path.is_file() { digest(&fingerprint_of_file(&path)?) } else { String::new() };
        Ok(Self::Listed { path, overrides, digest })
    }

    /// The shard's deals after the first `done`, each with its index among all.
    fn rest(
        &self,
        shard: Shard,
        done: u64,
    ) -> Result<Box<dyn Iterator<Item = (u64, Result<Game>)> + Send + '_>> {
        match self {
            Self::Seeded { rules, seed, count } => Ok(Box::new(
                shard.rest(*count, done).map(|index| (index, Ok(Game::dealt(*rules, &mut seed.rng(index))))),
            )),
            Self::Listed { path, overrides, .. } => {
                let mut reader = RecordReader::open(path, *overrides, Detail::Cards)?;
                let mut games = std::iter::from_fn(move || reader.next_game().transpose()).peekable();
                games.peek().ok_or_else(|| error!(Input, "{} holds no deals", shown(path)))?;
                let numbered = (0..).zip(games.map(|row| row.map(|(game, _)| game)));
                let is_due = move |index: u64| shard.takes(index) && index / shard.of >= done;
                Ok(Box::new(numbered.filter(move |(index, game)| is_due(*index) || game.is_err())))
            }
        }
    }
}

impl Experiment for Solving<'_> {
    type Tally = DealTally;

    fn settings(&self) -> DealSettings {
        let default = DealSettings {
            solvers: if self.is_verified { SOLVERS.len() as u64 } else { 1 },
            ..DealSettings::default()
        };
        match &self.deals {
            Deals::Seeded { rules, seed, count } => {
                let rules = RuleOverrides {
                    lines: Some(rules.lines),
                    check: Some(rules.check),
                    ties: Some(rules.ties),
                    cards: None,
                };
                DealSettings { rules, seed: Some(*seed), count: Some(*count), ..default }
            }
            Deals::Listed { overrides, digest, .. } => {
                DealSettings { rules: *overrides, digest: digest.clone(), ..default }
            }
        }
    }

    fn run(&self, shard: Shard, done: &DealTally, sink: Sink<'_, DealTally>) -> Result<Completion> {
        let solve = |(index, game): (u64, Result<Game>)| {
            let game = game?;
            let (problem, position) = (OpenBingo::new(game.rules()), Position::of(&game));
            let differ = self.is_verified
                && CheckReport::of_batch(&problem, SOLVERS, &[(index, position)]).disagreement.is_some();
            Ok((index, game, DEFAULT_SOLVER.solve(&problem, &position), differ))
        };
        parallel::for_each(self.deals.rest(shard, done.cases())?, solve, |(index, game, analysis, differ)| {
            if let Some(listener) = self.listener {
                listener(index, &game, analysis)?;
            }
            let mut tally = DealTally { mismatches: differ.into(), ..DealTally::default() };
            tally.results[analysis.winner as usize] = 1;
            sink(tally)
        })
    }
}

impl Tally for DealTally {
    const COMMAND: &'static str = "bingo deals";
    const SIGNATURE: &'static str = "deals";
    type Settings = DealSettings;
    /// With the number of deals that the row states.
    type Entry = (Self, u64);

    fn columns(settings: &mut DealSettings, (tally, deals): &mut (Self, u64), columns: &mut Columns<'_>) {
        let first_wins = tally.results[Winner::First as usize];
        columns.field("deals", deals);
        for (column, count) in ["first_wins", "second_wins", "draws"].into_iter().zip(&mut tally.results) {
            columns.field(column, count);
        }
        columns.derived("first_win_rate", || decimals(share(first_wins, *deals), 10));
        columns.derived("ci_low", || decimals(wilson(first_wins, *deals).low, 10));
        columns.derived("ci_high", || decimals(wilson(first_wins, *deals).high, 10));
        columns.setting("solvers", &mut settings.solvers);
        columns.field("mismatches", &mut tally.mismatches);
        columns.setting("lines", &mut settings.rules.lines);
        columns.setting("check", &mut settings.rules.check);
        columns.setting("ties", &mut settings.rules.ties);
        columns.setting("seed", &mut settings.seed);
        columns.setting("count", &mut settings.count);
        columns.setting("digest", &mut settings.digest);
        columns.shard();
        columns.status();
        columns.format(FORMAT);
    }

    fn entries(&self, _: usize) -> Vec<(Self, u64)> {
        vec![(*self, self.cases())]
    }

    fn from_entries(entries: Vec<(Self, u64)>) -> Result<Self, String> {
        let (tally, deals) = entries[0];
        if tally.cases() == deals { Ok(tally) } else { Err("the wins and draws do not fit deals".to_owned()) }
    }

    fn text(series: &[Series<Self>]) -> String {
        each_under_its_settings(series, |series| deals_text(&series.tally))
    }

    fn add(&mut self, other: Self) {
        self.results.iter_mut().zip(other.results).for_each(|(total, more)| *total += more);
        self.mismatches += other.mismatches;
    }

    fn cases(&self) -> u64 {
        self.results.iter().sum()
    }

    fn cases_due(&self, settings: &DealSettings, shard: Shard) -> Option<u64> {
        settings.count.map(|count| shard.len(count))
    }

    fn holds(&self) -> bool {
        self.mismatches == 0
    }
}

pub(crate) fn deals_text(tally: &DealTally) -> String {
    let mut table = Table::new(["with perfect play", "deals", "share", "95% interval"]);
    for (&winner, deals) in Winner::ALL.iter().zip(tally.results) {
        let interval = wilson(deals, tally.cases());
        let range = format!("{} to {}", percent(interval.low, 3), percent(interval.high, 3));
        table.row([outlook(winner), grouped(deals), percent(share(deals, tally.cases()), 3), range]);
    }
    match tally.mismatches {
        0 => table.to_string(),
        deals => format!("{table}\nTHE SOLVERS DISAGREE on {}.", counted(deals, "deal")),
    }
}
