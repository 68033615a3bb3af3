//! Tables about bingo.

use crate::base::io::text::grouped;
use crate::base::render::table::{Table, bar, percent};
use crate::base::stats::{share, wilson};
use crate::games::bingo::Seat;
use crate::games::bingo::experiments::sim::SimTally;
use crate::runs::Series;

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
