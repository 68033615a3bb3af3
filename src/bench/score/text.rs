//! Scores in words and tables.

use std::fmt;

use super::{Comparison, Goal, Loss, Mark, Ranking, ScoreStanding, Scores};
use crate::base::io::text::{counted, grouped, printable};
use crate::base::render::table::{Table, percent};
use crate::base::render::units::{ratio_text, time};
use crate::bench::verdict::BenchVerdict;

/// Among more contestants, only the best one's worst cases are listed.
const MAX_WITH_LOSSES: usize = 4;

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ranking_text(&self.0))
    }
}

pub(crate) fn ranking_text(ranking: &Ranking) -> String {
    let mut table = Table::new([
        "contestant",
        "mean score",
        "of the best",
        "time",
        "won/tied/lost",
        "ratio (95%)",
        "verdict",
    ])
    .text_in([5, 6]);
    for (at, standing) in ranking.standings.iter().enumerate() {
        let comparison = Some(&standing.against_baseline).filter(|_| at > 0);
        table.row([
            standing.solver.clone(),
            mean_text(standing, standing.score.map(score_text)),
            standing.of_best.map(|share| percent(share, 2)).unwrap_or_default(),
            mean_text(standing, standing.ns_per_case.map(time)),
            comparison.map(record_text).unwrap_or_default(),
            comparison.and_then(|comparison| comparison.ratio).map(ratio_text).unwrap_or_default(),
            in_words(standing),
        ]);
    }
    let mut lines = vec![format!("{}: {}", printable(&ranking.group), heading(ranking)), table.to_string()];
    lines.extend(remarks(ranking));
    lines.join("\n")
}

/// A mean that leaves out failed cases says so, as it cannot be set beside the others.
pub(crate) fn mean_text(standing: &ScoreStanding, mean: Option<String>) -> String {
    match mean {
        Some(mean) if !standing.failures.is_empty() => {
            format!("{mean} on {}", counted(standing.scored(), "case"))
        }
        mean => mean.unwrap_or_default(),
    }
}

pub(crate) fn heading(ranking: &Ranking) -> String {
    let better = if ranking.goal == Goal::Maximize { "higher" } else { "lower" };
    format!("{}; {better} scores are better", counted(ranking.cases, "case"))
}

/// The sentences that follow a group's table.
pub(crate) fn remarks(ranking: &Ranking) -> Vec<String> {
    let mut remarks = Vec::new();
    let best = ranking.winner.as_ref();
    if let Some(winner) = best.filter(|_| ranking.standings.len() > 2) {
        let name = printable(&winner.solver);
        remarks.push(match &winner.rivals[..] {
            [] => format!("The best is {name}."),
            rivals => format!(
                "The best may be {name}, but these cases cannot tell it from {}.",
                printable(&rivals.join(", or "))
            ),
        });
    }
    for standing in &ranking.standings {
        let name = printable(&standing.solver);
        let left_out = standing.against_baseline.cases_without_ratio;
        if left_out > 0 {
            let cases = counted(left_out, "case");
            remarks.push(format!("The ratio of {name} leaves out {cases} with a zero or a change of sign; its verdict counts them."));
        }
        let is_listed = ranking.standings.len() <= MAX_WITH_LOSSES
            || best.is_some_and(|best| best.solver == standing.solver);
        if is_listed || !standing.failures.is_empty() {
            remarks.extend(losses_text(&standing.solver, &standing.worst_cases));
        }
    }
    remarks
}

pub(crate) fn losses_text(solver: &str, losses: &[Loss]) -> Option<String> {
    let loss_text = |Loss { case, mark, other }: &Loss| {
        let own = if let Mark::Scored(score) = mark { score_text(*score) } else { mark.to_string() };
        let other = other.map(|other| format!(" against {}", score_text(other))).unwrap_or_default();
        format!("{} ({own}{other})", printable(case))
    };
    let cases: Vec<String> = losses.iter().map(loss_text).collect();
    let noun = if cases.len() == 1 { "case" } else { "cases" };
    (!cases.is_empty()).then(|| format!("{} lost most on {noun} {}.", printable(solver), cases.join(", ")))
}

pub(crate) fn record_text(comparison: &Comparison) -> String {
    format!("{}/{}/{}", comparison.wins, comparison.ties, comparison.losses)
}

/// Such as `worse by 6.1%`, or `wrong: 2 WA, 1 TLE`.
pub(crate) fn in_words(standing: &ScoreStanding) -> String {
    let failures: Vec<String> =
        standing.failures.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    let verdict = match standing.verdict {
        BenchVerdict::Wrong => format!("wrong: {}", failures.join(", ")),
        BenchVerdict::Baseline | BenchVerdict::Undecided => standing.verdict.to_string(),
        _ => comparison_in_words(&standing.against_baseline),
    };
    if standing.is_dropped {
        format!("{verdict}; behind the best, and dropped after {}", counted(standing.cases, "case"))
    } else {
        verdict
    }
}

pub(crate) fn comparison_in_words(comparison: &Comparison) -> String {
    match (comparison.verdict(), comparison.ratio) {
        (BenchVerdict::Unclear, _) if comparison.wins + comparison.losses == 0 && comparison.ties > 0 => {
            "unclear: the same on every case".to_owned()
        }
        (BenchVerdict::Unclear, _) => "unclear: no difference is shown".to_owned(),
        (verdict, Some(ratio)) if comparison.cases_without_ratio == 0 => {
            let change = (ratio.value - 1.0).abs();
            format!("{verdict} by {}", percent(change, if change < 0.01 { 2 } else { 1 }))
        }
        (verdict, _) => verdict.to_string(),
    }
}

/// With at least five significant digits.
pub(crate) fn score_text(score: f64) -> String {
    let (sign, size) = (if score < 0.0 { "-" } else { "" }, score.abs());
    if size >= 1e18 || size != 0.0 && size < 1e-6 {
        format!("{score:.4e}")
    } else if size >= 1e4 || size.fract() == 0.0 {
        format!("{sign}{}", grouped(size.round() as u64))
    } else {
        format!("{score:.*}", (4.0 - size.log10().floor()) as usize)
    }
}
