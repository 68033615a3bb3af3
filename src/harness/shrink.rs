//! Makes a failing case as simple as it can while it still fails.

use std::ops::ControlFlow;

use super::parallel::{self, Completion};
use crate::error::Result;

/// What trying one candidate showed.
pub(crate) struct Retest<E> {
    /// The evidence, if the candidate fails in the same way.
    pub(crate) failure: Option<E>,
    /// How much of the budget it used.
    pub(crate) cost: u64,
}

/// A failing case with its evidence.
pub(crate) struct Shrunk<C, E> {
    pub(crate) case: C,
    pub(crate) evidence: E,
    /// False if the budget or an interruption ended the search.
    pub(crate) is_minimal: bool,
}

/// Moves to the first simpler case that still fails, again and again, until none does or `budget` is
/// spent. Candidates are tried in parallel but taken in order, so the workers cannot affect the result.
pub(crate) fn shrink<S: Default, C: Send, E: Send>(
    (case, evidence): (C, E),
    mut budget: u64,
    mut simpler: impl FnMut(&C) -> Vec<C>,
    retest: impl Fn(&mut S, &C) -> Result<Retest<E>> + Sync,
) -> Result<Shrunk<C, E>> {
    let mut best = Shrunk { case, evidence, is_minimal: false };
    while budget > 0 {
        let mut found = None;
        let completion = parallel::until(
            simpler(&best.case).into_iter(),
            |state, case| Ok((retest(state, &case)?, case)),
            |(Retest { failure, cost }, case)| {
                budget = budget.saturating_sub(cost);
                found = failure.map(|evidence| (case, evidence));
                Ok(if found.is_some() || budget == 0 {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            },
        )?;
        let Some(next) = found else {
            best.is_minimal = budget > 0 && completion == Completion::Complete;
            break;
        };
        (best.case, best.evidence) = next;
    }
    Ok(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrink_from_1000(budget: u64) -> Shrunk<u32, ()> {
        let retest = |(): &mut (), &n: &u32| Ok(Retest { failure: (n >= 37).then_some(()), cost: 1 });
        shrink((1000, ()), budget, |&n| vec![n / 2, n - 1], retest).unwrap()
    }

    #[test]
    fn it_reaches_the_boundary_or_stops_at_the_budget() {
        let (full, cut) = (shrink_from_1000(1000), shrink_from_1000(2));
        assert_eq!((full.case, full.is_minimal), (37, true));
        assert_eq!((cut.case, cut.is_minimal), (250, false));
    }
}
