//! Scores, as the page shows them.

use crate::base::io::text::printable;
use crate::base::render::chart::{self, Axis, Chart, Style};
use crate::bench::ratio_bars::Bar;
use crate::bench::score::text::{heading, in_words, mean_text, remarks, score_text};
use crate::bench::score::{CaseId, Ranking, ScoreStanding, Scoreboard};
use crate::runs::Series;
use crate::workflow::bench::page::{Figure, GroupRatios, Page};

/// A scored run.
struct Dot {
    /// Its case's number from 1, through all groups.
    number: f64,
    size: f64,
    percent_of_best: f64,
}

pub(super) fn page(rankings: &[Ranking], groups: &[Series<Scoreboard>]) -> Page {
    Page {
        measure: "By score",
        warnings: Vec::new(),
        title: "Score against the first".to_owned(),
        key: "Each dot is a contestant's score over the first one's, as a geometric mean, and its bar the 95% interval.",
        groups: rankings.iter().map(ratios).collect(),
        figures: figures(groups),
    }
}

fn ratios(ranking: &Ranking) -> GroupRatios {
    let bar = |standing: &ScoreStanding| Bar {
        name: standing.solver.clone(),
        ratio: standing.against_baseline.ratio,
        value: mean_text(standing, standing.score.map(score_text)),
        verdict: in_words(standing),
    };
    GroupRatios {
        name: printable(&ranking.group).into_owned(),
        subtitle: heading(ranking),
        bars: ranking.standings.iter().map(bar).collect(),
        remarks: remarks(ranking),
    }
}

fn figures(groups: &[Series<Scoreboard>]) -> Vec<Figure> {
    let has_sizes = groups.iter().all(|group| group.settings.size.is_some());
    let dots = dots(groups, has_sizes);
    let all = || dots.iter().flat_map(|(_, dots)| dots);
    if all().next().is_none() {
        return Vec::new();
    }
    let chart = |x: Axis, position: fn(&Dot) -> f64| {
        let y = Axis::covering("of the best score", all().map(|dot| dot.percent_of_best), "%");
        let series = dots.iter().map(|(name, dots)| chart::Series {
            name: printable(name).into_owned(),
            points: dots.iter().map(|dot| (position(dot), dot.percent_of_best)).collect(),
            style: Style::Dots,
        });
        Chart::new(&x, &y, series.collect())
    };
    let sizes = all().map(|dot| dot.size);
    let size_axis =
        if has_sizes { Axis::of_sizes("n", sizes) } else { Axis::covering("bytes of input", sizes, "") };
    vec![
        Figure::new(
            "Case by case",
            "Each dot is one run's score, relative to the best on its case. A failed run has no dot.",
            chart(Axis::covering("case", all().map(|dot| dot.number), ""), |dot| dot.number),
        ),
        Figure::new(
            "Against input size",
            "The same dots, to show who does well on small inputs, and who on large ones.",
            chart(size_axis, |dot| dot.size),
        ),
    ]
}

/// Each contestant's name and dots. A case's size is its group's if all have one, and else its length.
fn dots(groups: &[Series<Scoreboard>], has_sizes: bool) -> Vec<(&str, Vec<Dot>)> {
    let cards = groups.iter().take(1).flat_map(|group| &group.tally.cards);
    let mut dots: Vec<(&str, Vec<Dot>)> = cards.map(|card| (&*card.name, Vec::new())).collect();
    let mut earlier_cases = 0;
    for group in groups {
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
