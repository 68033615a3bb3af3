//! Tables about bingo.

use super::table::{Table, bar, percent};
use crate::bingo::exact::Verification;
use crate::bingo::{Pairing, Player, Seat, Tally};
use crate::harness::Seed;
use crate::io::row::{Row, digest, rule_settings};
use crate::io::text::grouped;
use crate::stats::{share, wilson};

/// The columns that count games by length. None can end in under five calls.
pub(crate) const LENGTH_COLUMNS: [&str; 21] = [
    "calls_5", "calls_6", "calls_7", "calls_8", "calls_9", "calls_10", "calls_11", "calls_12", "calls_13",
    "calls_14", "calls_15", "calls_16", "calls_17", "calls_18", "calls_19", "calls_20", "calls_21",
    "calls_22", "calls_23", "calls_24", "calls_25",
];
pub(crate) const SHORTEST_GAME: usize = 5;

/// The columns that say which games a row is about; `count` is the whole run's number of games.
pub(crate) fn settings(pairing: &Pairing, seed: Seed, count: u64) -> Row {
    let bots = || pairing.players.iter().filter_map(Player::bot);
    let limits = bots().next().map(|bot| bot.limits);
    let digests: Vec<String> = bots().map(|bot| digest(&bot.fingerprint)).collect();
    rule_settings(pairing.rules)
        .value("engine", pairing.engine)
        .value("seed", seed)
        .value("count", count)
        .optional("time_limit_ms", limits.map(|limits| limits.time.as_millis()))
        .optional("memory_limit_kb", limits.map(|limits| limits.memory_kb))
        .value("digest", digests.join(" "))
}

pub(crate) fn sim_row([first, second]: [&str; 2], tally: &Tally) -> Row {
    let interval = tally.win_interval(Seat::First);
    let row = Row::default()
        .text("first", first)
        .text("second", second)
        .value("games", tally.games())
        .value("first_wins", tally.wins[0])
        .value("second_wins", tally.wins[1])
        .value("draws", tally.draws)
        .real("first_win_rate", tally.win_rate(Seat::First), 10)
        .real("ci_low", interval.low, 10)
        .real("ci_high", interval.high, 10)
        .real("mean_calls", tally.mean_calls(), 8)
        .value("both_finished", tally.both_finished)
        .value("first_forfeits", tally.forfeits[0])
        .value("second_forfeits", tally.forfeits[1]);
    LENGTH_COLUMNS
        .into_iter()
        .zip(&tally.lengths[SHORTEST_GAME..])
        .fold(row, |row, (column, &games)| row.value(column, games))
}

/// The outcomes with their intervals, the lengths, and any exact value.
pub(crate) fn sim_text(names: [&str; 2], tally: &Tally, verification: Option<Verification>) -> String {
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
