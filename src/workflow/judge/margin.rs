//! How well a package's cases part the solutions that must pass from those that must be too slow.

use super::scorecard::Scorecard;
use crate::problem::Verdict;
use crate::problem::package::JurySolution;

#[derive(Clone, Debug)]
pub(crate) struct Margin {
    pub(crate) slowest_accepted: Longest,
    pub(crate) fastest_too_slow: Longest,
}

/// A solution's longest run.
#[derive(Clone, Debug)]
pub(crate) struct Longest {
    pub(crate) name: String,
    pub(crate) time_ms: f64,
    /// If it was over the limit, it may have been stopped, and later cases skipped.
    pub(crate) is_lower_bound: bool,
}

impl Margin {
    /// `None` unless solutions of both kinds were run.
    pub(super) fn of(cards: &[Scorecard], solutions: &[JurySolution]) -> Option<Self> {
        let longest = |card: &Scorecard| Longest {
            name: card.name.clone(),
            time_ms: card.longest_time_ms(),
            is_lower_bound: card.results.iter().any(|result| result.verdict == Verdict::TimeLimit),
        };
        let have_run = || cards.iter().zip(solutions).filter(|(card, _)| card.longest_time_ms() > 0.0);
        let by_time = |one: &Longest, other: &Longest| one.time_ms.total_cmp(&other.time_ms);
        let accepted = have_run().filter(|(_, solution)| solution.expectation.is_of_acceptance());
        let too_slow = have_run().filter(|(_, solution)| solution.expectation.is_of_a_time_out());
        Some(Self {
            slowest_accepted: accepted.map(|(card, _)| longest(card)).max_by(by_time)?,
            fastest_too_slow: too_slow.map(|(card, _)| longest(card)).min_by(by_time)?,
        })
    }
}
