//! `bingo match`: two players of a round robin, with the seats swapped on each deal.

use super::settings::{GameSettings, older_digest};
use super::sim::Recorder;
use crate::base::error::Result;
use crate::base::parallel::{Completion, stop_if};
use crate::base::seed::Seed;
use crate::base::stats::{Decision, Sprt};
use crate::games::bingo::Pairing;
use crate::games::bingo::duel::{self, Duel};
use crate::games::bingo::screens::duels::round_robin_text;
use crate::runs::columns::{Columns, decimals};
use crate::runs::shard::Shard;
use crate::runs::{Experiment, Series, Sink, Tally};

/// The table's version.
const FORMAT: u64 = 2;

const PAIR_COLUMNS: [&str; 5] = ["pairs_0", "pairs_1", "pairs_2", "pairs_3", "pairs_4"];

pub(crate) struct Meeting<'a> {
    pub(crate) pairing: Pairing,
    /// The two players' numbers among all the players, from 1.
    pub(crate) numbers: [u64; 2],
    pub(crate) seed: Seed,
    pub(crate) games: u64,
    pub(crate) test: Option<Sprt>,
    pub(crate) recorder: Option<Recorder<'a>>,
}

#[derive(Clone, Default)]
pub(crate) struct MeetingSettings {
    pub(crate) games: GameSettings,
    pub(crate) numbers: [u64; 2],
    sprt: [Option<f64>; 2],
}

#[derive(Default)]
pub(crate) struct DuelEntry {
    duel: Duel,
    /// As the row states it.
    games: u64,
}

impl MeetingSettings {
    pub(crate) fn test(&self) -> Option<Sprt> {
        Some(Sprt { low: self.sprt[0]?, high: self.sprt[1]? })
    }
}

impl Experiment for Meeting<'_> {
    type Tally = Duel;

    fn settings(&self) -> MeetingSettings {
        MeetingSettings {
            games: GameSettings::of(&self.pairing, self.seed, self.games),
            numbers: self.numbers,
            sprt: [self.test.map(|test| test.low), self.test.map(|test| test.high)],
        }
    }

    fn older_digest(&self) -> Option<String> {
        Some(older_digest(&self.pairing))
    }

    fn run(&self, shard: Shard, done: &Duel, sink: Sink<'_, Duel>) -> Result<Completion> {
        let is_decided = |total: &Duel| self.test.is_some_and(|test| test.decision(&total.pairs).is_some());
        let mut total = *done;
        if is_decided(&total) {
            return Ok(Completion::Complete);
        }
        let pairs = shard.rest(self.games.div_ceil(2), done.pairs.count());
        duel::play(
            &self.pairing,
            self.seed,
            pairs,
            self.test.is_some(),
            self.recorder.is_some(),
            |batch, rows| {
                if let Some(recorder) = self.recorder {
                    recorder(rows)?;
                }
                total.add(batch);
                sink(batch)?;
                if total.pairs.count() < shard.len(self.games.div_ceil(2)) {
                    self.pairing.check_forfeits(total.forfeits, total.games())?;
                }
                Ok(stop_if(is_decided(&total)))
            },
        )
    }
}

impl Tally for Duel {
    const COMMAND: &'static str = "bingo match";
    const SIGNATURE: &'static str = "a_wins";

    type Settings = MeetingSettings;
    type Entry = DuelEntry;

    fn columns(
        settings: &mut MeetingSettings,
        DuelEntry { duel, games }: &mut DuelEntry,
        columns: &mut Columns<'_>,
    ) {
        let (played, test) = (Some(duel.pairs).filter(|pairs| pairs.count() > 0), settings.test());
        columns.setting("a", &mut settings.games.names[0]);
        columns.setting("b", &mut settings.games.names[1]);
        columns.field("games", games);
        columns.field("a_wins", &mut duel.wins[0]);
        columns.field("b_wins", &mut duel.wins[1]);
        columns.field("draws", &mut duel.draws);
        columns.derived("elo", || decimals(played?.elo().estimate, 3));
        columns.derived("elo_low", || decimals(played?.elo().bounds.low, 3));
        columns.derived("elo_high", || decimals(played?.elo().bounds.high, 3));
        columns.field("a_forfeits", &mut duel.forfeits[0]);
        columns.field("b_forfeits", &mut duel.forfeits[1]);
        columns.derived("a_score", || decimals(played?.score(), 8));
        for (column, pairs) in PAIR_COLUMNS.into_iter().zip(&mut duel.pairs.0) {
            columns.field(column, pairs);
        }
        columns.setting("sprt_low", &mut settings.sprt[0]);
        columns.setting("sprt_high", &mut settings.sprt[1]);
        columns.derived("llr", || decimals(test?.log_likelihood_ratio(&duel.pairs), 4));
        columns.derived("decision", || Some(decision_word(test?.decision(&duel.pairs)).to_owned()));
        settings.games.columns(columns);
        columns.status();
        columns.shard();
        columns.setting("a_place", &mut settings.numbers[0]);
        columns.setting("b_place", &mut settings.numbers[1]);
        columns.format(FORMAT);
    }

    fn entries(&self, _: usize) -> Vec<DuelEntry> {
        vec![DuelEntry { duel: *self, games: self.games() }]
    }

    fn from_entries(entries: Vec<DuelEntry>) -> Result<Self, String> {
        let DuelEntry { duel, games } = entries[0];
        if duel.games() != games || duel.wins.iter().chain(&duel.forfeits).sum::<u64>() + duel.draws != games
        {
            return Err("the wins, draws, forfeits and pairs do not fit games".to_owned());
        }
        Ok(duel)
    }

    fn text(series: &[Series<Self>]) -> String {
        round_robin_text(series)
    }

    fn add(&mut self, other: Self) {
        for side in 0..2 {
            self.wins[side] += other.wins[side];
            self.forfeits[side] += other.forfeits[side];
        }
        self.draws += other.draws;
        self.pairs.0.iter_mut().zip(other.pairs.0).for_each(|(total, more)| *total += more);
    }

    fn cases(&self) -> u64 {
        self.games()
    }

    /// A sequential test ends when it will.
    fn cases_due(&self, settings: &MeetingSettings, shard: Shard) -> Option<u64> {
        settings.test().is_none().then(|| 2 * shard.len(settings.games.count.div_ceil(2)))
    }
}

fn decision_word(decision: Option<Decision>) -> &'static str {
    match decision {
        Some(Decision::Low) => "low",
        Some(Decision::High) => "high",
        None => "undecided",
    }
}
