//! Gives every student points, where neither a package nor a checker has.

use std::collections::BTreeMap;

use super::{CaseName, JudgeReport, Scorecard};
use crate::problem::Verdict;

const FULL_POINTS: f64 = 100.0;

/// `is_graded` says whether a package has given the points.
pub(super) fn give_to_students(report: &mut JudgeReport, is_graded: bool, is_package: bool) {
    let is_scored = is_graded || report.solutions.iter().any(|card| card.points.is_some());
    if report.is_of_a_class() && !is_scored {
        report.full_points = Some(FULL_POINTS);
    }
    let parts = parts_of(&report.cases, is_package);
    for card in &mut report.solutions {
        let Some(student) = &card.student else { continue };
        card.points = match card.verdict {
            None if student.program.is_none() => Some(0.0),
            // A program that we could not judge may be right.
            None => None,
            Some(_) if is_scored => card.points.or(Some(0.0)),
            Some(_) => Some(share_won(card, &parts)),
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
fn share_won(card: &Scorecard, parts: &[Vec<usize>]) -> f64 {
    let has_passed = |case: &usize| {
        let index = card.results.binary_search_by_key(case, |result| result.case);
        index.is_ok_and(|index| card.results[index].verdict == Verdict::Accepted)
    };
    let won = parts.iter().filter(|part| part.iter().all(has_passed)).count();
    (100.0 * FULL_POINTS * won as f64 / parts.len() as f64).floor() / 100.0
}
