//! The main job's findings as CSV files and as one screen of text.

use super::{Findings, Job};
use crate::base::io::row::{Row, csv};
use crate::base::io::text::{counted, grouped};
use crate::base::render::table::{Table, percent};
use crate::base::stats::share;
use crate::games::bingo::{Rules, Seat};
use crate::games::coins::Answer;
use crate::games::coins::experiments::census::Census;
use crate::games::coins::screens::faults::score_rows;
use crate::runs::Tally;

/// Each file's name and content.
pub(crate) fn files(findings: &Findings) -> [(&'static str, Vec<u8>); 5] {
    let faults: Vec<Row> = findings
        .strength
        .iter()
        .flat_map(|(name, boards)| score_rows(&boards.iter().collect(), name))
        .collect();
    [
        ("solvers.csv", csv(&findings.checks.rows())),
        ("bench.csv", csv(&crate::bench::table::summary(&findings.speeds.standings, findings.completion()))),
        ("answers.csv", csv(&findings.sweep.rows())),
        ("bingo.csv", csv(&findings.games.rows())),
        ("faults.csv", csv(&faults)),
    ]
}

pub(crate) fn text(job: &Job<'_>, findings: &Findings) -> String {
    [solvers(findings), sweep(findings), win_rates(job, findings) + "\n" + &agreement(findings)].join("\n\n")
}

fn solvers(findings: &Findings) -> String {
    let (boards, mismatches) = (counted(findings.checks.cases(), "board"), grouped(findings.mismatches()));
    format!(
        "Two Coins: {boards} cross-checked, {mismatches} mismatches. Timed in turns:\n{}",
        findings.speeds
    )
}

fn sweep(findings: &Findings) -> String {
    let walls = findings.sweep.series.iter().map(|part| percent(part.settings.walls.unwrap_or(0.0), 0));
    let mut table = Table::new(["walls".to_owned()].into_iter().chain(walls));
    for (label, is_in) in ANSWER_GROUPS {
        let shares = findings.sweep.series.iter().map(|part| percent(group_share(&part.tally, is_in), 1));
        table.row([label.to_owned()].into_iter().chain(shares));
    }
    format!("Answers on uniform 20x20 boards:\n{table}")
}

pub(super) type AnswerGroup = (&'static str, fn(Answer) -> bool);

pub(super) const ANSWER_GROUPS: [AnswerGroup; 4] = [
    ("1", |answer| answer.number() == 1),
    ("2 to 3", |answer| (2..=3).contains(&answer.number())),
    ("4 to 10", |answer| answer.number() >= 4),
    ("-1", |answer| answer.number() == -1),
];

pub(super) fn group_share(census: &Census, is_in: fn(Answer) -> bool) -> f64 {
    share(
        census.0.iter().filter(|(answer, _)| is_in(**answer)).map(|(_, boards)| boards).sum(),
        census.cases(),
    )
}

fn win_rates(job: &Job<'_>, findings: &Findings) -> String {
    let mut table =
        Table::new(["first \\ second"].into_iter().chain(job.players.iter().map(|player| player.name())));
    for row in findings.games.series.chunks(job.players.len()) {
        let rates = row.iter().map(|part| {
            if part.tally.cases() == 0 {
                "-".to_owned()
            } else {
                percent(part.tally.games.win_rate(Seat::First), 2)
            }
        });
        table.row([row[0].settings.names()[0].to_owned()].into_iter().chain(rates));
    }
    format!(
        "Bingo: the first player's win rate over {} a pairing, or far fewer with perfect ({}):\n{table}\n\
         optimal is the best play for hidden cards, and perfect for open ones; see `bingo deals`.",
        counted(job.games, "game"),
        Rules::default()
    )
}

/// How the simulations compare with the exact chances.
pub(super) fn agreement(findings: &Findings) -> String {
    let (exact, off) =
        (findings.verifications().count(), findings.verifications().filter(|it| !it.holds()).count());
    let largest = findings.verifications().map(|it| it.standard_errors.abs()).fold(0.0, f64::max);
    format!(
        "{} of {exact} bingo pairings agree with their exact chances; the farthest is {largest:.1} standard errors off.",
        exact - off
    )
}
