//! `bingo sim`: win rates with the seats fixed.

use super::settings::{GameSettings, older_digest};
use crate::base::error::Result;
use crate::base::io::text::grouped;
use crate::base::parallel::Completion;
use crate::base::render::table::{Table, bar, percent};
use crate::base::seed::Seed;
use crate::base::stats::{share, wilson};
use crate::games::bingo::exact::Verification;
use crate::games::bingo::{self, Pairing, Seat};
use crate::runs::columns::{Columns, Fixed, decimals};
use crate::runs::shard::Shard;
use crate::runs::{Experiment, Series, Sink, Tally, each_under_its_settings};

/// The columns that count games by length. None can end in under five calls.
const LENGTH_COLUMNS: [&str; 21] = [
    "calls_5", "calls_6", "calls_7", "calls_8", "calls_9", "calls_10", "calls_11", "calls_12", "calls_13",
    "calls_14", "calls_15", "calls_16", "calls_17", "calls_18", "calls_19", "calls_20", "calls_21",
    "calls_22", "calls_23", "calls_24", "calls_25",
];
const SHORTEST_GAME: usize = 5;

/// Takes games as CSV rows.
pub(crate) type Recorder<'a> = &'a (dyn Fn(&[u8]) -> Result<()> + Sync);

pub(crate) struct Simulation<'a> {
    pub(crate) pairing: Pairing,
    pub(crate) seed: Seed,
    pub(crate) games: u64,
    /// The first seat's exact win rate, to set beside the simulated one.
    pub(crate) exact: Option<f64>,
    pub(crate) recorder: Option<Recorder<'a>>,
}

#[derive(Clone, Default)]
pub(crate) struct SimTally {
    pub(crate) games: bingo::Tally,
    exact: Option<Fixed<10>>,
}

#[derive(Default)]
pub(crate) struct SimEntry {
    tally: SimTally,
    /// As the row states it.
    games: u64,
}

impl SimTally {
    pub(crate) fn verification(&self) -> Option<Verification> {
        Some(Verification::of(&self.games, self.exact.filter(|_| self.cases() > 0)?.0))
    }
}

impl Experiment for Simulation<'_> {
    type Tally = SimTally;

    fn settings(&self) -> GameSettings {
        GameSettings::of(&self.pairing, self.seed, self.games)
    }

    fn empty_tally(&self) -> SimTally {
        SimTally { exact: self.exact.map(Fixed), ..SimTally::default() }
    }

    fn older_digest(&self) -> Option<String> {
        Some(older_digest(&self.pairing))
    }

    fn run(&self, shard: Shard, done: &SimTally, sink: Sink<'_, SimTally>) -> Result<Completion> {
        let mut total = done.games.clone();
        self.pairing.run(
            self.seed,
            shard.rest(self.games, done.cases()),
            self.recorder.is_some(),
            |games, rows| {
                if let Some(recorder) = &self.recorder {
                    recorder(rows)?;
                }
                total.absorb(&games);
                sink(SimTally { games, exact: None })?;
                if total.games() < shard.len(self.games) {
                    self.pairing.check_forfeits(total.forfeits, total.games())?;
                }
                Ok(())
            },
        )
    }
}

impl Tally for SimTally {
    const COMMAND: &'static str = "bingo sim";
    const SIGNATURE: &'static str = "first_wins";

    type Settings = GameSettings;
    type Entry = SimEntry;

    fn columns(settings: &mut GameSettings, entry: &mut SimEntry, columns: &mut Columns<'_>) {
        let games = &mut entry.tally.games;
        columns.setting("first", &mut settings.names[0]);
        columns.setting("second", &mut settings.names[1]);
        columns.field("games", &mut entry.games);
        columns.field("first_wins", &mut games.wins[0]);
        columns.field("second_wins", &mut games.wins[1]);
        columns.field("draws", &mut games.draws);
        columns.derived("first_win_rate", || decimals(games.win_rate(Seat::First), 10));
        columns.derived("ci_low", || decimals(games.win_interval(Seat::First).low, 10));
        columns.derived("ci_high", || decimals(games.win_interval(Seat::First).high, 10));
        columns.derived("mean_calls", || decimals(games.mean_calls(), 8));
        columns.field("both_finished", &mut games.both_finished);
        columns.field("first_forfeits", &mut games.forfeits[0]);
        columns.field("second_forfeits", &mut games.forfeits[1]);
        for (column, games) in LENGTH_COLUMNS.into_iter().zip(&mut games.lengths[SHORTEST_GAME..]) {
            columns.field(column, games);
        }
        columns.field("exact_win_rate", &mut entry.tally.exact);
        columns.derived("standard_errors", || decimals(entry.tally.verification()?.standard_errors, 2));
        settings.columns(columns);
        columns.shard();
        columns.status();
    }

    fn entries(&self, _: usize) -> Vec<SimEntry> {
        vec![SimEntry { tally: self.clone(), games: self.cases() }]
    }

    fn from_entries(mut entries: Vec<SimEntry>) -> Result<Self, String> {
        let SimEntry { tally, games: stated } = entries.remove(0);
        let games = &tally.games;
        if games.games() != stated || games.both_finished > stated {
            return Err("the wins, draws and forfeits do not fit games".to_owned());
        }
        if games.lengths.iter().chain(&games.forfeits).sum::<u64>() != stated {
            return Err("the counts by length do not add up to games".to_owned());
        }
        Ok(tally)
    }

    fn text(series: &[Series<Self>]) -> String {
        each_under_its_settings(series, sim_text)
    }

    fn add(&mut self, other: Self) {
        self.games.absorb(&other.games);
        self.exact = self.exact.or(other.exact);
    }

    fn cases(&self) -> u64 {
        self.games.games()
    }

    fn cases_due(&self, settings: &GameSettings, shard: Shard) -> Option<u64> {
        Some(shard.len(settings.count))
    }

    fn holds(&self) -> bool {
        self.verification().is_none_or(Verification::holds)
    }
}

/// The outcomes with their intervals, the lengths, and any exact value.
pub(crate) fn sim_text(series: &Series<SimTally>) -> String {
    let (names, tally, verification) =
        (series.settings.names(), &series.tally.games, series.tally.verification());
    let mut outcomes = Table::new(["outcome", "games", "share", "95% interval"]);
    let mut add = |label: String, games| {
        let interval = wilson(games, tally.games());
        let range = format!("{} to {}", percent(interval.low, 3), percent(interval.high, 3));
        outcomes.row([label, grouped(games), percent(share(games, tally.games()), 3), range]);
    };
    for seat in Seat::BOTH {
        add(format!("{seat} ({}) wins", names[seat as usize]), tally.wins(seat));
    }
    add("draws".to_owned(), tally.draws);
    for seat in Seat::BOTH.into_iter().filter(|&seat| tally.forfeits[seat as usize] > 0) {
        add(format!("{seat} forfeits"), tally.forfeits[seat as usize]);
    }
    add("both cards finish together".to_owned(), tally.both_finished);

    let mut lengths = Table::new(["calls", "games", "share", ""]).text_in([3]);
    let most = tally.lengths.into_iter().max().unwrap_or(0);
    for (calls, games) in tally.lengths.into_iter().enumerate().filter(|&(_, games)| games > 0) {
        lengths.row([
            calls.to_string(),
            grouped(games),
            percent(share(games, tally.games()), 3),
            bar(games, most),
        ]);
    }
    let exact = verification.map(|verification| format!("\n\n{verification}")).unwrap_or_default();
    format!("{outcomes}\n\nGame length: {:.3} calls on average\n{lengths}{exact}", tally.mean_calls())
}
