//! A comparison by score as one page that needs no network.

use askama::Template;

use super::ScoreReport;
use crate::base::io::text::printable;
use crate::base::parallel::Completion;
use crate::base::render::chart::{Axis, Chart, Series, Style};
use crate::bench::page::machine;
use crate::bench::ratio_bars::{Bar, Bars, Scale};
use crate::bench::score::text::{heading, in_words, remarks, score_text};
use crate::bench::score::{CaseId, Ranking, ScoreStanding};

#[derive(Template)]
#[template(path = "scores.html")]
struct Page {
    machine: String,
    is_partial: bool,
    scale: [String; 2],
    groups: Vec<Group>,
    by_case: Option<Chart>,
    by_size: Option<Chart>,
}

struct Group {
    name: String,
    heading: String,
    bars: Bars,
    remarks: Vec<String>,
}

/// A scored run.
struct Dot {
    /// Its case's number from 1, through all groups.
    number: f64,
    size: f64,
    percent_of_best: f64,
}

pub(crate) fn page(report: &ScoreReport, completion: Completion) -> String {
    let standings = report.rankings.iter().flat_map(|ranking| &ranking.standings);
    let scale = Scale::covering(standings.filter_map(|standing| standing.against_baseline.ratio));
    let group = |ranking: &Ranking| Group {
        name: printable(&ranking.group).into_owned(),
        heading: heading(ranking),
        bars: scale.bars(ranking.standings.iter().map(bar)),
        remarks: remarks(ranking),
    };
    let has_sizes = report.groups.iter().all(|group| group.settings.size.is_some());
    let dots = dots(report, has_sizes);
    let all = || dots.iter().flat_map(|(_, dots)| dots);
    let chart = |x: Axis, position: fn(&Dot) -> f64| {
        let y = Axis::covering("of the best score", all().map(|dot| dot.percent_of_best), "%");
        let series = dots.iter().map(|(name, dots)| Series {
            name: printable(name).into_owned(),
            points: dots.iter().map(|dot| (position(dot), dot.percent_of_best)).collect(),
            style: Style::Dots,
        });
        Chart::new(&x, &y, series.collect())
    };
    let has_dots = all().next().is_some();
    let sizes = || all().map(|dot| dot.size);
    let size_axis = || {
        if has_sizes { Axis::of_sizes("n", sizes()) } else { Axis::covering("bytes of input", sizes(), "") }
    };
    let page = Page {
        machine: machine(),
        is_partial: completion == Completion::Partial,
        scale: scale.ends(),
        groups: report.rankings.iter().map(group).collect(),
        by_case: has_dots
            .then(|| chart(Axis::covering("case", all().map(|dot| dot.number), ""), |dot| dot.number)),
        by_size: has_dots.then(|| chart(size_axis(), |dot| dot.size)),
    };
    page.to_string()
}

fn bar(standing: &ScoreStanding) -> Bar<'_> {
    Bar {
        name: &standing.solver,
        ratio: standing.against_baseline.ratio,
        value: standing.score.map(score_text).unwrap_or_default(),
        verdict: in_words(standing),
    }
}

/// Each contestant's name and dots. A case's size is its group's if all have one, and else its length.
fn dots(report: &ScoreReport, has_sizes: bool) -> Vec<(&str, Vec<Dot>)> {
    let cards = report.groups.iter().take(1).flat_map(|group| &group.tally.cards);
    let mut dots: Vec<(&str, Vec<Dot>)> = cards.map(|card| (&*card.name, Vec::new())).collect();
    let mut earlier_cases = 0;
    for group in &report.groups {
        let board = &group.tally;
        let size = |case: &CaseId| group.settings.size.filter(|_| has_sizes).unwrap_or(case.bytes) as f64;
        for (contestant, (_, dots)) in dots.iter_mut().enumerate() {
            for (at, relative) in board.relative_scores(contestant).enumerate() {
                if board.cards[contestant].runs[at].mark.score().is_some() {
                    let number = (earlier_cases + at + 1) as f64;
                    dots.push(Dot {
                        number,
                        size: size(&board.cases[at]),
                        percent_of_best: 100.0 * relative,
                    });
                }
            }
        }
        earlier_cases += board.cases.len();
    }
    dots
}
