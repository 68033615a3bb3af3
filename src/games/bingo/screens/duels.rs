//! Tables of a round robin.

use askama::Template;
use std::collections::BTreeMap;

use crate::base::io::text::{grouped, printable};
use crate::base::render::table::{Table, percent};
use crate::base::stats::{Decision, Elo, Pairs, Sprt, ratings, share};
use crate::bench::page::shade;
use crate::games::bingo::duel::Duel;
use crate::runs::Series;

/// A duel, with its two players' indices among the names.
type Meeting = ([usize; 2], Duel);

/// The players' names, and their meetings.
fn field(series: &[Series<Duel>]) -> (Vec<&str>, Vec<Meeting>) {
    let players: BTreeMap<u64, &str> = series
        .iter()
        .flat_map(|series| series.settings.numbers.into_iter().zip(series.settings.games.names()))
        .collect();
    let meeting = |series: &Series<Duel>| {
        (series.settings.numbers.map(|number| players.range(..number).count()), series.tally)
    };
    (players.values().copied().collect(), series.iter().map(meeting).collect())
}

/// Every meeting, the cross table, and what any sequential test found.
pub(crate) fn round_robin_text(series: &[Series<Duel>]) -> String {
    let (names, meetings) = field(series);
    let mut text =
        format!("{}\n\n{}", meetings_table(&names, &meetings), cross_table(&standings(&names, &meetings)));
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

/// A player's line of the cross table.
struct Standing<'a> {
    name: &'a str,
    /// Its share of the points against each player, the strongest first.
    scores: Vec<Option<f64>>,
    rating: Elo,
}

impl Standing<'_> {
    fn overall(&self) -> Option<f64> {
        let scores: Vec<f64> = self.scores.iter().flatten().copied().collect();
        (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64)
    }

    fn rating_text(&self) -> String {
        let Elo { estimate, bounds } = self.rating;
        self.overall()
            .map_or("-".to_owned(), |_| format!("{estimate:+.1} ({:+.1} to {:+.1})", bounds.low, bounds.high))
    }
}

/// The strongest first.
fn standings<'a>(names: &[&'a str], meetings: &[Meeting]) -> Vec<Standing<'a>> {
    let score = |row: usize, column: usize| {
        meetings.iter().filter(|(_, duel)| duel.games() > 0).find_map(|&(numbers, duel)| {
            (numbers == [row, column])
                .then(|| duel.pairs.score())
                .or((numbers == [column, row]).then(|| 1.0 - duel.pairs.score()))
        })
    };
    let ratings = ratings(
        names.len(),
        &meetings.iter().map(|(numbers, duel)| (*numbers, duel.pairs)).collect::<Vec<_>>(),
    );
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by(|&a, &b| ratings[b].estimate.total_cmp(&ratings[a].estimate));
    let standing = |&row: &usize| Standing {
        name: names[row],
        scores: order.iter().map(|&column| score(row, column)).collect(),
        rating: ratings[row],
    };
    order.iter().map(standing).collect()
}

fn score_text(score: &Option<f64>) -> String {
    score.map_or_else(|| "-".to_owned(), |score| percent(score, 2))
}

fn cross_table(standings: &[Standing<'_>]) -> Table {
    // Between two, a rating only repeats the Elo.
    let is_rated = standings.len() > 2;
    let mut header = vec!["points of \\ against"];
    header.extend(standings.iter().map(|standing| standing.name).chain(["overall"]));
    header.extend(is_rated.then_some("rating (95%)"));
    let mut table = Table::new(header);
    for standing in standings {
        let mut cells = vec![standing.name.to_owned()];
        cells.extend(standing.scores.iter().chain([&standing.overall()]).map(score_text));
        cells.extend(is_rated.then(|| standing.rating_text()));
        table.row(cells);
    }
    table
}

#[derive(Template)]
#[template(path = "match.html")]
struct Page<'a> {
    heading: &'a str,
    standings: Vec<Standing<'a>>,
    has_forfeits: bool,
}

/// The cross table as a page that needs no network.
pub(crate) fn round_robin_page(series: &[Series<Duel>], heading: &str) -> String {
    let (names, meetings) = field(series);
    Page { heading, standings: standings(&names, &meetings), has_forfeits: has_forfeits(&meetings) }
        .to_string()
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
