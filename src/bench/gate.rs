//! Finds slowdowns: against the baseline, or since a saved run.

use super::standing::{Group, Standing};
use crate::io::text::printable;
use crate::stats::Estimate;

/// How a contestant's ratio to a common one has moved since a saved run.
pub(crate) struct Change<'a> {
    pub(crate) standing: &'a Standing,
    /// The contestant that stands for the machine's speed on both days.
    pub(crate) anchor: &'a str,
    /// Above 1 if it has become slower.
    pub(crate) factor: Estimate,
    /// Whether it times out on more cases than it did.
    pub(crate) solves_fewer: bool,
}

/// Compares every contestant that a saved run has in the same group, with the first of those as the anchor.
pub(crate) fn changes<'a>(groups: &'a [Group], saved: &[Standing]) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    for group in groups {
        let earlier = |now: &Standing| {
            let is_same = |then: &&Standing| {
                then.group == printable(now.group.trim()) && then.solver == printable(now.solver.trim())
            };
            saved
                .iter()
                .find(is_same)
                .and_then(|then| Some((then.ratio?, then.cases - then.solved.min(then.cases))))
        };
        let mut common =
            group.standings.iter().enumerate().filter_map(|(at, now)| Some((at, now, earlier(now)?)));
        let Some((anchor, anchor_now, (anchor_then, _))) = common.next() else { continue };
        for (at, standing, (then, unsolved)) in common {
            let solves_fewer = standing.cases - standing.solved > unsolved;
            let now = group.race.ratio(anchor, at);
            if now.is_some() || solves_fewer {
                let factor = now.map_or(Estimate::ONE, |now| now.over(then.over(anchor_then)));
                changes.push(Change { standing, anchor: &anchor_now.solver, factor, solves_fewer });
            }
        }
    }
    changes
}

/// Those that are shown to be slower by more than `allowed`, a fraction.
pub(crate) fn too_slow<'a>(
    groups: &'a [Group],
    changes: Option<&[Change<'a>]>,
    allowed: f64,
) -> Vec<&'a Standing> {
    match changes {
        Some(changes) => changes
            .iter()
            .filter(|change| change.solves_fewer || change.factor.bounds.low > 1.0 + allowed)
            .map(|change| change.standing)
            .collect(),
        None => groups
            .iter()
            .flat_map(|group| &group.standings)
            .filter(|standing| standing.least_ratio > 1.0 + allowed)
            .collect(),
    }
}
