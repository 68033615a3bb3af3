//! Tables of a round robin.

use std::collections::BTreeMap;

use super::table::{Table, percent};
use crate::bingo::duel::Duel;
use crate::experiment::Series;
use crate::io::text::{grouped, printable};
use crate::stats::{Decision, Pairs, Sprt, share};

/// A duel, with its two players' places among the names.
type Meeting = ([usize; 2], Duel);

/// Every meeting, the cross table, and what any sequential test found.
pub(crate) fn round_robin_text(series: &[Series<Duel>]) -> String {
    let players: BTreeMap<u64, &str> = series
        .iter()
        .flat_map(|series| series.settings.places.into_iter().zip(series.settings.games.names()))
        .collect();
    let names: Vec<&str> = players.values().copied().collect();
    let meeting = |series: &Series<Duel>| {
        (series.settings.places.map(|place| players.range(..place).count()), series.tally)
    };
    let meetings: Vec<Meeting> = series.iter().map(meeting).collect();

    let mut text = format!("{}\n\n{}", meetings_table(&names, &meetings), cross_table(&names, &meetings));
    if has_forfeits(&meetings) {
        text += "\n\nA forfeit is nobody's win, but its point goes to the opponent in the Elo and the cross table.";
    }
    if let Some(test) = series[0].settings.test() {
        text += &format!("\n\n{}", decision_text(names[0], &series[0].tally, test));
    }
    text
}

fn elo_text(pairs: &Pairs) -> String {
    let elo = pairs.elo();
    match pairs.score() {
        _ if pairs.count() == 0 => "-".to_owned(),
        1.0 => format!("over {:+.1}", elo.bounds.low),
        0.0 => format!("under {:+.1}", elo.bounds.high),
        _ => format!("{:+.1} ({:+.1} to {:+.1})", elo.estimate, elo.bounds.low, elo.bounds.high),
    }
}

fn has_forfeits(meetings: &[Meeting]) -> bool {
    meetings.iter().any(|(_, duel)| duel.forfeits != [0; 2])
}

fn meetings_table(names: &[&str], meetings: &[Meeting]) -> Table {
    let forfeits = if has_forfeits(meetings) { &["a forfeits", "b forfeits"][..] } else { &[] };
    let mut table = Table::new(
        [&["a", "b", "games", "a wins", "b wins", "draws"], forfeits, &["Elo of a (95%)"]].concat(),
    )
    .text_in([1]);
    for ([a, b], duel) in meetings {
        let mut cells = vec![names[*a].to_owned(), names[*b].to_owned(), grouped(duel.games())];
        cells.extend(
            [duel.wins[0], duel.wins[1], duel.draws].map(|games| percent(share(games, duel.games()), 2)),
        );
        cells.extend(duel.forfeits.map(grouped).into_iter().take(forfeits.len()));
        cells.push(elo_text(&duel.pairs));
        table.row(cells);
    }
    table
}

/// Each player's share of the points against each other, the strongest first.
fn cross_table(names: &[&str], meetings: &[Meeting]) -> Table {
    let score = |row: usize, column: usize| {
        meetings.iter().filter(|(_, duel)| duel.games() > 0).find_map(|&(places, duel)| {
            (places == [row, column])
                .then(|| duel.pairs.score())
                .or((places == [column, row]).then(|| 1.0 - duel.pairs.score()))
        })
    };
    let overall = |row| {
        let scores: Vec<f64> = (0..names.len()).filter_map(|column| score(row, column)).collect();
        (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64)
    };
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by(|&a, &b| overall(b).unwrap_or(0.0).total_cmp(&overall(a).unwrap_or(0.0)));

    let mut table = Table::new(
        ["points of \\ against"].into_iter().chain(order.iter().map(|&at| names[at])).chain(["overall"]),
    );
    for &row in &order {
        let scores = order.iter().map(|&column| score(row, column)).chain([overall(row)]);
        table.row(
            [names[row].to_owned()]
                .into_iter()
                .chain(scores.map(|score| score.map_or_else(|| "-".to_owned(), |score| percent(score, 2)))),
        );
    }
    table
}

fn decision_text(name: &str, duel: &Duel, test: Sprt) -> String {
    let (name, Sprt { low, high }) = (printable(name), test);
    let finding = match test.decision(&duel.pairs) {
        Some(Decision::High) => format!("{name}'s lead is nearer {high} Elo than {low}"),
        Some(Decision::Low) => format!("{name}'s lead is nearer {low} Elo than {high}"),
        None => "undecided".to_owned(),
    };
    let (ratio, threshold) = (test.log_likelihood_ratio(&duel.pairs), Sprt::threshold());
    format!(
        "SPRT after {} games: {finding} (log-likelihood ratio {ratio:+.2}; it stops at ±{threshold:.2})",
        grouped(duel.games())
    )
}
