//! Gives every student points, where neither a package nor a checker has.

use std::collections::BTreeMap;

use super::{CaseName, JudgeReport, Scorecard};
use crate::problem::{Score, Verdict};

const FULL_POINTS: f64 = 100.0;

/// `is_graded` says whether a package has given the points.
pub(super) fn give_to_students(report: &mut JudgeReport, is_graded: bool, is_package: bool) {
    let accepted = report
        .solutions
        .iter()
        .flat_map(|card| &card.results)
        .filter(|result| result.verdict == Verdict::Accepted);
    let has_score: Vec<bool> = accepted.map(|result| result.score.is_some()).collect();
    // A checker may give points only for a partial answer, and then their sum would put a full one last.
    let is_scored = is_graded || !has_score.is_empty() && !has_score.contains(&false);
    if report.is_of_a_class() && !is_scored {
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
            Some(_) => share_won(card, &parts),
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

/// To two places, and rounded down, so that only a pass of everything gets full points. `None` if a checker gave points
/// for a case, and never said out of how many.
fn share_won(card: &Scorecard, parts: &[Vec<usize>]) -> Option<f64> {
    let mut credit = BTreeMap::new();
    for result in card.results.iter().filter(|result| result.verdict == Verdict::Accepted) {
        let share = match result.score {
            None => 1.0,
            Some(Score::Share(share)) => share,
            Some(Score::Points(_)) => return None,
        };
        credit.insert(result.case, share);
    }
    let of_part = |part: &Vec<usize>| {
        part.iter().map(|case| credit.get(case).copied().unwrap_or(0.0)).fold(1.0, f64::min)
    };
    let won: f64 = parts.iter().map(of_part).sum();
    Some((100.0 * FULL_POINTS * won / parts.len() as f64).floor() / 100.0)
}
