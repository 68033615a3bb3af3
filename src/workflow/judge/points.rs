//! Gives points where no package has: those of a checker, and some for every student.

use std::collections::BTreeMap;

use super::scorecard::rounded;
use super::{CaseName, CaseResult, JudgeReport, Scorecard};
use crate::problem::{Score, Verdict, full_credit};

const FULL_POINTS: f64 = 100.0;

/// `is_graded` says whether a package has given the points.
pub(super) fn give(report: &mut JudgeReport, is_graded: bool, is_package: bool) {
    let scores: Vec<Option<Score>> =
        report.solutions.iter().flat_map(accepted).map(|result| result.score).collect();
    let is_always_scored = !scores.is_empty() && !scores.contains(&None);
    let greatest = scores.iter().flatten().map(|score| score.points(1.0)).reduce(f64::max);
    let worth = greatest.filter(|_| !is_always_scored).map(full_credit);
    if !is_package && greatest.is_some() {
        report.full_credit = worth;
        for card in report.solutions.iter_mut().filter(|card| card.verdict.is_some()) {
            let points = accepted(card)
                .map(|result| result.score.map_or(worth.unwrap_or(0.0), |score| score.points(1.0)));
            card.points = Some(rounded(points.sum()));
        }
    }
    if report.is_of_a_class() {
        give_to_students(report, is_graded || is_always_scored, worth.unwrap_or(1.0), is_package);
    }
}

fn accepted(card: &Scorecard) -> impl Iterator<Item = &CaseResult> {
    card.results.iter().filter(|result| result.verdict == Verdict::Accepted)
}

/// Unless they are scored already, they get a share of [`FULL_POINTS`]. A case is `worth` so many of a checker's.
fn give_to_students(report: &mut JudgeReport, is_scored: bool, worth: f64, is_package: bool) {
    if !is_scored {
        report.full_points = Some(FULL_POINTS);
    }
    let parts = parts_of(&report.cases, is_package);
    for card in &mut report.solutions {
        let Some(student) = &card.student else { continue };
        card.points = match card.verdict {
            None if student.sent_no_program => Some(0.0),
            // A program that we could not judge may be right.
            None => None,
            Some(_) if is_scored => card.points.or(Some(0.0)),
            Some(_) => Some(share_won(card, &parts, worth)),
        };
    }
}

/// The sets of cases that are worth the same, and are won whole. Those are the subfolders of a suite, if all its secret
/// cases lie in two or more; and otherwise the cases themselves.
fn parts_of(cases: &[CaseName], is_package: bool) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<Option<&str>, Vec<usize>> = BTreeMap::new();
    for (index, case) in cases.iter().enumerate().filter(|(_, case)| !case.is_sample) {
        groups.entry(case.group.as_deref()).or_default().push(index);
    }
    if !is_package && groups.len() > 1 && !groups.contains_key(&None) {
        return groups.into_values().collect();
    }
    (0..cases.len()).map(|index| vec![index]).collect()
}

/// To two places, and rounded down, so that only a pass of everything gets full points.
fn share_won(card: &Scorecard, parts: &[Vec<usize>], worth: f64) -> f64 {
    let mut credit = BTreeMap::new();
    for result in accepted(card) {
        let share = match result.score {
            None => 1.0,
            Some(Score::Share(share)) => share,
            Some(Score::Points(points)) => points / worth,
        };
        credit.insert(result.case, share);
    }
    let of_part = |part: &Vec<usize>| {
        part.iter().map(|case| credit.get(case).copied().unwrap_or(0.0)).fold(1.0, f64::min)
    };
    let won: f64 = parts.iter().map(of_part).sum();
    (100.0 * FULL_POINTS * won / parts.len() as f64).floor() / 100.0
}
