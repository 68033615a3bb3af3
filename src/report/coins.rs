//! Tables about boards.

use super::table::{Table, bar, percent};
use crate::coins::census::Census;
use crate::coins::source::Source;
use crate::coins::{Answer, Limit};
use crate::harness::SolverTally;
use crate::io::row::{Row, digest};
use crate::io::text::{clipped, grouped};
use crate::stats::share;

/// Every row repeats the files' names, so it gives only this many characters of them.
const FILES_LISTED: usize = 200;

/// The columns that say which boards a row is about.
pub(crate) fn settings(source: &Source, limit: Limit) -> Row {
    let (generated, count, files, digest) = match source {
        Source::Generated { generator, count } => {
            (Some((generator.recipe(), generator.seed())), Some(*count), String::new(), None)
        }
        Source::Files { paths, contents } => {
            let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
            let (count, digest) = contents.get().map(|it| (it.count, digest(&it.fingerprint))).unzip();
            (None, count, clipped(&names.join(" "), FILES_LISTED), digest)
        }
    };
    let recipe = generated.map(|(recipe, _)| recipe);
    Row::default()
        .optional("family", recipe.map(|recipe| recipe.family))
        .optional("size", recipe.map(|recipe| recipe.size))
        .optional("walls", recipe.filter(|recipe| recipe.uses_walls()).map(|recipe| recipe.walls))
        .optional("depth", recipe.and_then(|recipe| recipe.depth))
        .value("limit", limit)
        .optional("seed", generated.map(|(_, seed)| seed))
        .optional("count", count)
        .text("files", &files)
        .optional("digest", digest)
}

pub(crate) fn nanoseconds_a_board(tally: &SolverTally, boards: u64) -> f64 {
    tally.time.as_nanos() as f64 / boards.max(1) as f64
}

pub(crate) fn check_row(tally: &SolverTally, boards: u64) -> Row {
    Row::default()
        .text("solver", &tally.name)
        .value("boards", boards)
        .value("mismatches", tally.mismatches)
        .value("states", tally.states)
        .real("ns_per_board", nanoseconds_a_board(tally, boards), 1)
}

pub(crate) fn check_table(tallies: &[SolverTally], boards: u64) -> Table {
    let baseline = tallies.first().map_or("", |tally| &tally.name);
    let mut table =
        Table::new(["solver", "mismatches", "states/board", "ns/board", &format!("speed vs {baseline}")]);
    for tally in tallies {
        table.row([
            tally.name.clone(),
            grouped(tally.mismatches),
            format!("{:.1}", share(tally.states, boards)),
            grouped(nanoseconds_a_board(tally, boards).round() as u64),
            format!("{:.1}x", tallies[0].time.as_secs_f64() / tally.time.as_secs_f64().max(1e-9)),
        ]);
    }
    table
}

/// A row for each answer met. With no boards there is still one row, so that `merge` sees the shard.
pub(crate) fn census_rows(census: &Census, settings: &Row) -> Vec<Row> {
    let none = census.0.is_empty().then_some((&Answer(None), &0));
    let row = |(answer, &boards)| {
        Row::default()
            .value("answer", answer)
            .value("boards", boards)
            .real("share", share(boards, census.boards()), 8)
            .and(settings)
    };
    census.0.iter().chain(none).map(row).collect()
}

pub(crate) fn census_table(census: &Census) -> Table {
    let mut table = Table::new(["answer", "boards", "share", ""]).text_in([3]);
    let most = census.0.values().copied().max().unwrap_or(0);
    for (answer, &boards) in &census.0 {
        table.row([
            answer.to_string(),
            grouped(boards),
            percent(share(boards, census.boards()), 3),
            bar(boards, most),
        ]);
    }
    table
}

/// Shares of each answer, with a column for each chance of a wall.
pub(crate) fn sweep_table(sweep: &[(f64, Census)]) -> Table {
    let walls = sweep.iter().map(|(walls, _)| walls.to_string());
    let mut table = Table::new(["answer \\ walls".to_owned()].into_iter().chain(walls));
    let answers: std::collections::BTreeSet<Answer> =
        sweep.iter().flat_map(|(_, census)| census.0.keys().copied()).collect();
    for answer in answers {
        let shares = sweep.iter().map(|(_, census)| percent(census.share(answer), 2));
        table.row([answer.to_string()].into_iter().chain(shares));
    }
    table
}
