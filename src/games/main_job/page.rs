//! The main job's findings as one page that needs no network.

use askama::Template;

use super::summary::{ANSWER_GROUPS, agreement, group_share};
use super::{Findings, Job};
use crate::base::io::text::{counted, grouped};
use crate::base::parallel::Completion;
use crate::base::render::chart::{self, Axis, Chart};
use crate::base::render::table::percent;
use crate::base::render::units::time;
use crate::base::stats::share;
use crate::bench::page::{machine, shade};
use crate::bench::standing::Standing;
use crate::bench::text::speed_up;
use crate::games::bingo::Seat;
use crate::games::bingo::experiments::sim::SimTally;
use crate::games::coins::built_in_suite::built_in_boards;
use crate::games::coins::faults::Fault;
use crate::games::coins::screens::picture::Picture;
use crate::games::coins::{DEFAULT_SOLVER, TwoCoins};
use crate::mutation::cover::Score;
use crate::runs::{Series, Tally};

#[derive(Template)]
#[template(path = "index.html")]
struct Page<'a> {
    job: &'a Job<'a>,
    findings: &'a Findings,
    machine: String,
    is_partial: bool,
    agreement: String,
    families: Vec<FamilySpeeds<'a>>,
    matrix: Vec<(&'a str, Vec<MatrixCell>)>,
    answers: Chart,
    strength: Chart,
    lengths: Chart,
    board: Picture,
    presses: Vec<&'static str>,
}

struct FamilySpeeds<'a> {
    name: String,
    boards: String,
    /// Each solver's name, its bar's width, its time and its speed against the first.
    bars: Vec<(&'a str, String, String, String)>,
}

struct MatrixCell {
    shade: String,
    rate: String,
    interval: String,
    exact: String,
}

pub(crate) fn page(job: &Job<'_>, findings: &Findings) -> String {
    let solved = built_in_boards()
        .filter_map(|(_, board)| Some((DEFAULT_SOLVER.solve(&TwoCoins::default(), &board).presses?, board)));
    let roomy_but_small =
        |size: crate::games::coins::Size| size.rows().min(size.cols()) > 5 && size.area() < 100;
    let (presses, board) = solved
        .max_by_key(|(presses, board)| (roomy_but_small(board.size()), presses.len()))
        .expect("the built-in suite has solvable boards");
    let row = |row: &'_ [Series<SimTally>]| row.iter().map(matrix_cell).collect();
    let page = Page {
        job,
        findings,
        machine: machine(),
        is_partial: findings.completion() == Completion::Partial,
        agreement: agreement(findings),
        families: families(findings),
        matrix: job
            .players
            .iter()
            .map(|player| player.name())
            .zip(findings.games.series.chunks(job.players.len()).map(row))
            .collect(),
        answers: answers_chart(findings),
        strength: strength_chart(findings),
        lengths: lengths_chart(job, findings),
        board: Picture::new(&board, &presses),
        presses: presses.iter().map(|press| press.word()).collect(),
    };
    page.to_string()
}

fn families(findings: &Findings) -> Vec<FamilySpeeds<'_>> {
    let mut families = Vec::new();
    for standings in findings.speeds.standings.chunk_by(|a, b| a.group == b.group) {
        let slowest = standings.iter().filter_map(|standing| standing.ns_per_case).fold(1.0, f64::max);
        let mut bars = Vec::new();
        for (at, standing @ Standing { solver, ns_per_case, .. }) in standings.iter().enumerate() {
            let speed = if at > 0 { speed_up(standing) } else { String::new() };
            bars.push((
                &**solver,
                percent(ns_per_case.unwrap_or(0.0) / slowest, 1),
                ns_per_case.map(time).unwrap_or_default(),
                speed,
            ));
        }
        families.push(FamilySpeeds {
            name: standings[0].group.clone(),
            boards: counted(standings[0].cases, "board"),
            bars,
        });
    }
    families
}

fn matrix_cell(part: &Series<SimTally>) -> MatrixCell {
    if part.tally.cases() == 0 {
        return MatrixCell {
            shade: "#eee".to_owned(),
            rate: "not played".to_owned(),
            interval: String::new(),
            exact: String::new(),
        };
    }
    let (rate, interval) =
        (part.tally.games.win_rate(Seat::First), part.tally.games.win_interval(Seat::First));

    let mark = |holds| if holds { "" } else { " ✗" };
    MatrixCell {
        shade: shade(rate),
        rate: percent(rate, 2),
        interval: format!("{:.2} to {:.2}", 100.0 * interval.low, 100.0 * interval.high),
        exact: part
            .tally
            .verification()
            .map(|it| format!("exact {}{}", percent(it.exact, 3), mark(it.holds())))
            .unwrap_or_default(),
    }
}

fn answers_chart(findings: &Findings) -> Chart {
    let series = ANSWER_GROUPS.map(|(name, is_in)| {
        let parts = findings.sweep.series.iter().filter(|part| part.tally.cases() > 0);
        (
            name.to_owned(),
            parts
                .map(|part| {
                    (100.0 * part.settings.walls.unwrap_or(0.0), 100.0 * group_share(&part.tally, is_in))
                })
                .collect(),
        )
    });
    let x = Axis::linear("walls", 0, 90, 10, "%");
    Chart::new(&x, &Axis::linear("boards", 0, 80, 20, "%"), series.into_iter().map(line).collect())
}

pub(crate) fn strength_picture(findings: &Findings) -> String {
    strength_chart(findings).to_string() + "\n"
}

fn strength_chart(findings: &Findings) -> Chart {
    let series = findings.strength.iter().map(|(name, boards)| {
        let exposed = |count: usize| boards[..count].iter().collect::<Score>().faults_with(1);
        (
            (*name).to_owned(),
            (0..=boards.len())
                .map(|count| (count as f64, 100.0 * exposed(count) as f64 / Fault::ALL.len() as f64))
                .collect(),
        )
    });
    let x = Axis::linear("boards", 0, findings.strength[0].1.len() as u32, 20, "");
    Chart::new(&x, &Axis::linear("faults exposed", 0, 100, 25, "%"), series.map(line).collect())
}

fn lengths_chart(job: &Job<'_>, findings: &Findings) -> Chart {
    let against_itself = findings.games.series.iter().step_by(job.players.len() + 1);
    let series = against_itself.filter(|part| part.tally.cases() > 0).map(|part| {
        let point =
            |calls: usize| (calls as f64, 100.0 * share(part.tally.games.lengths[calls], part.tally.cases()));
        (part.settings.names()[0].to_owned(), (16..=24).step_by(2).map(point).collect())
    });
    let x = Axis::linear("calls", 16, 24, 2, "");
    Chart::new(&x, &Axis::linear("games", 0, 100, 25, "%"), series.map(line).collect())
}

fn line((name, points): (String, Vec<(f64, f64)>)) -> chart::Series {
    chart::Series::line(&name, points)
}
