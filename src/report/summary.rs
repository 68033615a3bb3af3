//! The main job's findings as CSV files and as one screen of text.

use super::exact::verification_row;
use super::faults::score_rows;
use super::table::{Table, percent};
use super::{bingo, coins};
use crate::bingo::{Rules, Seat};
use crate::coins::{Answer, Limit};
use crate::experiment::main_job::{Findings, Job, Simulated};
use crate::harness::shard::Shard;
use crate::io::row::{Row, csv};
use crate::io::text::{counted, grouped};
use crate::stats::share;

/// Each file's name and content.
pub(crate) fn files(job: &Job<'_>, findings: &Findings) -> Vec<(&'static str, Vec<u8>)> {
    let settings =
        |source, completion| coins::settings(source, Limit::default()).part(Shard::WHOLE, completion);
    let checks = findings.checks.iter().flat_map(|part| {
        let settings = settings(&part.subject, part.completion);
        part.result.solvers.iter().map(move |tally| coins::check_row(tally, part.result.cases).and(&settings))
    });
    let sweep = findings
        .sweep
        .iter()
        .flat_map(|part| coins::census_rows(&part.result, &settings(&part.subject, part.completion)));
    let games = findings.games.iter().map(|Simulated { part, verification }| {
        let settings =
            bingo::settings(&part.subject, job.seed, job.games).part(Shard::WHOLE, part.completion);
        bingo::sim_row(part.subject.names(), &part.result)
            .and(&verification_row(*verification))
            .and(&settings)
    });
    let faults = findings
        .strength
        .iter()
        .flat_map(|(name, boards)| score_rows(&boards.iter().copied().collect(), name));
    let file = |name, rows: Vec<Row>| (name, csv(&rows));
    vec![
        file("solvers.csv", checks.collect()),
        file("answers.csv", sweep.collect()),
        file("bingo.csv", games.collect()),
        file("faults.csv", faults.collect()),
    ]
}

pub(crate) fn text(job: &Job<'_>, findings: &Findings) -> String {
    [solvers(job, findings), sweep(findings), win_rates(job, findings) + "\n" + &agreement(findings)]
        .join("\n\n")
}

fn solvers(job: &Job<'_>, findings: &Findings) -> String {
    let mut table =
        Table::new(["family", "boards"].into_iter().chain(job.solvers.iter().map(|solver| solver.name())));
    for part in &findings.checks {
        let boards = part.result.cases;
        let times = part
            .result
            .solvers
            .iter()
            .map(|tally| grouped(coins::nanoseconds_a_board(tally, boards).round() as u64));
        table.row([part.subject.label(), grouped(boards)].into_iter().chain(times));
    }
    let (boards, mismatches) = (counted(findings.boards_checked(), "board"), grouped(findings.mismatches()));
    format!("Two Coins: {boards} cross-checked, {mismatches} mismatches. Nanoseconds a board:\n{table}")
}

fn sweep(findings: &Findings) -> String {
    let walls = findings.sweep.iter().map(|part| percent(part.subject.walls(), 0));
    let mut table = Table::new(["walls".to_owned()].into_iter().chain(walls));
    for (label, is_in) in ANSWER_GROUPS {
        let shares = findings.sweep.iter().map(|part| percent(group_share(&part.result, is_in), 1));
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

pub(super) fn group_share(census: &crate::coins::census::Census, is_in: fn(Answer) -> bool) -> f64 {
    share(
        census.0.iter().filter(|(answer, _)| is_in(**answer)).map(|(_, boards)| boards).sum(),
        census.boards(),
    )
}

fn win_rates(job: &Job<'_>, findings: &Findings) -> String {
    let mut table =
        Table::new(["first \\ second"].into_iter().chain(job.players.iter().map(|player| player.name())));
    for row in findings.games.chunks(job.players.len()) {
        let rates = row.iter().map(|Simulated { part, .. }| {
            if part.result.games() == 0 {
                "-".to_owned()
            } else {
                percent(part.result.win_rate(Seat::First), 2)
            }
        });
        table.row([row[0].part.subject.names()[0].to_owned()].into_iter().chain(rates));
    }
    format!(
        "Bingo: the first player's win rate over {} a pairing ({}):\n{table}",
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
