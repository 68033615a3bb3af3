//! Tables about boards.

use crate::base::io::text::grouped;
use crate::base::render::table::{Table, bar, percent};
use crate::base::stats::share;
use crate::games::coins::Answer;
use crate::games::coins::experiments::census::Census;
use crate::games::coins::experiments::check::CheckTally;
use crate::runs::{Series, Tally};

pub(crate) fn check_table(check: &CheckTally) -> Table {
    let (tallies, boards) = (&check.solvers, check.boards);
    let baseline = tallies.first().map_or("", |tally| &tally.name);
    let mut table =
        Table::new(["solver", "mismatches", "states/board", "ns/board", &format!("speed vs {baseline}")]);
    for tally in tallies {
        table.row([
            tally.name.clone(),
            grouped(tally.mismatches),
            format!("{:.1}", share(tally.states, boards)),
            grouped(check.nanoseconds_a_board(tally).round() as u64),
            format!("{:.1}x", tallies[0].time.as_secs_f64() / tally.time.as_secs_f64().max(1e-9)),
        ]);
    }
    table
}

pub(crate) fn census_table(census: &Census) -> Table {
    let mut table = Table::new(["answer", "boards", "share", ""]).text_in([3]);
    let most = census.0.values().copied().max().unwrap_or(0);
    for (answer, &boards) in &census.0 {
        table.row([
            answer.to_string(),
            grouped(boards),
            percent(share(boards, census.cases()), 3),
            bar(boards, most),
        ]);
    }
    table
}

/// Shares of each answer, with a column for each chance of a wall.
pub(crate) fn sweep_table(sweep: &[Series<Census>]) -> Table {
    let walls = sweep.iter().map(|series| series.settings.walls.unwrap_or(0.0).to_string());
    let mut table = Table::new(["answer \\ walls".to_owned()].into_iter().chain(walls));
    let answers: std::collections::BTreeSet<Answer> =
        sweep.iter().flat_map(|series| series.tally.0.keys().copied()).collect();
    for answer in answers {
        let shares = sweep.iter().map(|series| percent(series.tally.share(answer), 2));
        table.row([answer.to_string()].into_iter().chain(shares));
    }
    table
}
