//! Makes a failing case as simple as it can while it still fails.

use super::error::Result;
use super::parallel::{self, Completion, stop_if};

/// What trying one candidate showed.
pub(crate) struct Retest<E> {
    /// The evidence, if the candidate fails in the same way.
    pub(crate) failure: Option<E>,
    /// How much of the budget it used.
    pub(crate) cost: u64,
}

impl<E> Retest<E> {
    pub(crate) fn passed(cost: u64) -> Self {
        Self { failure: None, cost }
    }
}

/// Moves to the first simpler case that still fails, again and again, and hands `keep` the evidence of
/// each. Says whether it came to a case with no simpler failure before `budget` was spent.
///
/// Candidates are tried in parallel but taken in order, so the workers cannot affect the result.
pub(crate) fn shrink<S: Default, C: Send, E: Send, I: IntoIterator<Item = C, IntoIter: Send>>(
    mut case: C,
    mut budget: u64,
    mut simpler: impl FnMut(&C) -> I,
    retest: impl Fn(&mut S, &C) -> Result<Retest<E>> + Sync,
    mut keep: impl FnMut(E),
) -> Result<bool> {
    while budget > 0 {
        let mut found = None;
        let completion = parallel::until(
            simpler(&case).into_iter(),
            |state, candidate| Ok((retest(state, &candidate)?, candidate)),
            |(Retest { failure, cost }, candidate)| {
                budget = budget.saturating_sub(cost);
                found = failure.map(|evidence| (candidate, evidence));
                Ok(stop_if(found.is_some() || budget == 0))
            },
        )?;
        let Some((smaller, evidence)) = found else {
            return Ok(budget > 0 && completion == Completion::Complete);
        };
        case = smaller;
        keep(evidence);
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrink_from_1000(budget: u64) -> (u32, bool) {
        let retest = |(): &mut (), &n: &u32| Ok(Retest { failure: (n >= 37).then_some(n), cost: 1 });
        let mut best = 1000;
        let is_minimal = shrink(1000, budget, |&n| vec![n / 2, n - 1], retest, |n| best = n).unwrap();
        (best, is_minimal)
    }

    #[test]
    fn it_reaches_the_boundary_or_stops_at_the_budget() {
        assert_eq!([shrink_from_1000(1000), shrink_from_1000(2)], [(37, true), (250, false)]);
    }
}
