//! Tables of a round robin.

use super::table::{Table, percent};
use crate::bingo::duel::Duel;
use crate::io::row::Row;
use crate::io::text::{grouped, printable};
use crate::stats::{Decision, Pairs, Sprt, share};

/// A duel, with its two players' places among the names.
pub(crate) type Meeting = ([usize; 2], Duel);

pub(crate) fn row([a, b]: [&str; 2], duel: &Duel, test: Option<Sprt>) -> Row {
    let elo = duel.pairs.elo();
    let if_played = |value: f64, decimals: usize| (duel.games() > 0).then(|| format!("{value:.decimals$}"));
    let row = Row::default()
        .text("a", a)
        .text("b", b)
        .value("games", duel.games())
        .value("a_wins", duel.wins[0])
        .value("b_wins", duel.wins[1])
        .value("draws", duel.draws)
        .optional("elo", if_played(elo.estimate, 3))
        .optional("elo_low", if_played(elo.bounds.low, 3))
        .optional("elo_high", if_played(elo.bounds.high, 3))
        .value("a_forfeits", duel.forfeits[0])
        .value("b_forfeits", duel.forfeits[1])
        .optional("a_score", if_played(duel.pairs.score(), 8));
    let columns = ["pairs_0", "pairs_1", "pairs_2", "pairs_3", "pairs_4"];
    let decision = |decision| match decision {
        Some(Decision::Low) => "low",
        Some(Decision::High) => "high",
        None => "undecided",
    };
    (columns.into_iter().zip(duel.pairs.0).fold(row, |row, (column, pairs)| row.value(column, pairs)))
        .optional("sprt_low", test.map(|test| test.low))
        .optional("sprt_high", test.map(|test| test.high))
        .optional("llr", test.map(|test| format!("{:.4}", test.log_likelihood_ratio(&duel.pairs))))
        .optional("decision", test.map(|_| decision(duel.decision)))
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

pub(crate) fn has_forfeits(meetings: &[Meeting]) -> bool {
    meetings.iter().any(|(_, duel)| duel.forfeits != [0; 2])
}

pub(crate) fn meetings_table(names: &[&str], meetings: &[Meeting]) -> Table {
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
pub(crate) fn cross_table(names: &[&str], meetings: &[Meeting]) -> Table {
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

pub(crate) fn decision_text(name: &str, duel: &Duel, test: Sprt) -> String {
    let (name, Sprt { low, high }) = (printable(name), test);
    let finding = match duel.decision {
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
