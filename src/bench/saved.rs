//! Compares times with a saved run's.

use std::path::{Component, Path, PathBuf};

use super::standing::{Standing, TimedGroup};
use crate::base::io::text::printable;
use crate::base::stats::Estimate;

/// How a contestant's ratio to a common one has moved since a saved run.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) group: String,
    pub(crate) solver: String,
    /// The contestant that stands for the machine's speed on both days.
    pub(crate) anchor: String,
    /// Above 1 if it has become slower.
    pub(crate) factor: Estimate,
    /// Whether it times out on more cases than it did.
    pub(crate) solves_fewer: bool,
}

/// Compares every contestant that a saved run has in the same group, with the first of those as the anchor.
pub(crate) fn changes(groups: &[TimedGroup], saved: &[Standing]) -> Vec<Change> {
    let mut changes = Vec::new();
    for group in groups {
        let earlier = |now: &Standing| {
            let is_same = |then: &&Standing| {
                is_of_group(then, group)
                    && plain_name(&then.solver) == plain_name(&*printable(now.solver.trim()))
            };
            saved.iter().find(is_same).and_then(|then| Some((then.ratio?, then)))
        };
        let mut common =
            group.standings.iter().enumerate().filter_map(|(at, now)| Some((at, now, earlier(now)?)));
        let Some((anchor, anchor_now, (anchor_then, _))) = common.next() else { continue };
        for (at, standing, (then, saved)) in common {
            let solves_fewer =
                surely_solves_fewer([saved.solved, saved.cases], [standing.solved, standing.cases]);
            let now = group.race.ratio(anchor, at);
            if now.is_some() || solves_fewer {
                let factor = now.map_or(Estimate::ONE, |now| now.over(then.over(anchor_then)));
                changes.push(Change {
                    group: standing.group.clone(),
                    solver: standing.solver.clone(),
                    anchor: anchor_now.solver.clone(),
                    factor,
                    solves_fewer,
                });
            }
        }
    }
    changes
}

/// Whether every group of a saved run is among these.
pub(crate) fn covers(groups: &[TimedGroup], saved: &[Standing]) -> bool {
    saved.iter().all(|then| groups.iter().any(|group| is_of_group(then, group)))
}

fn is_of_group(saved: &Standing, group: &TimedGroup) -> bool {
    saved.group == printable(group.label.name.trim())
}

/// The same for `new.c` and `./new.c`.
pub(crate) fn plain_name(name: impl AsRef<Path>) -> PathBuf {
    name.as_ref().components().filter(|part| *part != Component::CurDir).collect()
}

/// Each run is its solved cases and all its cases. The clock decides how far a run gets, and a case that
/// only one of them reached shows nothing.
fn surely_solves_fewer([solved_then, cases_then]: [u64; 2], [solved, cases]: [u64; 2]) -> bool {
    solved + cases_then.saturating_sub(cases) < solved_then
}

#[cfg(test)]
mod tests {
    use super::surely_solves_fewer;

    #[test]
    fn only_cases_that_both_runs_reached_count_against_the_later_one() {
        assert!(surely_solves_fewer([10, 10], [9, 10]));
        assert!(surely_solves_fewer([10, 10], [4, 5]));
        assert!(surely_solves_fewer([10, 10], [9, 20]));
        assert!(!surely_solves_fewer([10, 10], [19, 20]));
        assert!(!surely_solves_fewer([9, 10], [4, 5]));
    }
}
