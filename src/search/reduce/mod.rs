//! Makes an input as simple as it can while it stays interesting.
//!
//! The reducer knows two things: a simplifier, which offers inputs that come earlier in its order, and a test of
//! whether an input is still interesting. It knows nothing of programs or verdicts.

mod candidates;
mod simplifiers;
mod text_edits;

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Instant;

use crate::error::Result;
use crate::harness::shrink::{Retest, shrink};
use crate::lock::lock;
use crate::problem::distinct::InputHash;
use crate::problem::{Simplifier, Step};
use candidates::{Candidate, Offers};
pub(crate) use simplifiers::AnyEdits;

/// A test of an input of this many bytes costs as much as one more of a small one.
const BYTES_A_TEST: usize = 25_000;

/// A larger piece would save little, and cost as much to test as the usual edits.
const MOST_PIECE_BYTES: usize = 50_000;

/// What reducing may spend.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// In the costs that the test reports, so that the result is the same on any machine.
    pub(crate) cost: u64,
    /// The backstop, for a test that is slow on every input.
    pub(crate) deadline: Instant,
}

/// Hands `keep` the evidence of each simpler input that is interesting. Says whether it came to one with no simpler
/// such input before the budget was spent. Each worker has a `State` for its tests.
pub(crate) fn reduce<State: Default, Evidence: Send>(
    input: Vec<u8>,
    simplifier: &dyn Simplifier,
    budget: Budget,
    test: impl Fn(&mut State, &[u8]) -> Result<Retest<Evidence>> + Sync,
    keep: impl FnMut(Evidence),
) -> Result<bool> {
    // Workers run ahead, and what they learn need not be learned again.
    let dull_inputs: Mutex<HashMap<InputHash, u64>> = Mutex::default();
    let test_once = |state: &mut State, Candidate { input, .. }: &Candidate| {
        if Instant::now() >= budget.deadline {
            return Ok(Retest::passed(u64::MAX));
        }
        let hash = InputHash::of(input);
        if let Some(&cost) = lock(&dull_inputs).get(&hash) {
            return Ok(Retest::passed(cost));
        }
        let mut retest = test(state, input)?;
        retest.cost += (input.len() / BYTES_A_TEST) as u64;
        if retest.failure.is_none() {
            lock(&dull_inputs).insert(hash, retest.cost);
        }
        Ok(retest)
    };
    let offers = Offers::default();
    shrink(Candidate::first(input), budget.cost, |winner| offers.after(winner, simplifier), test_once, keep)
}

/// Ever smaller parts of an input, the smallest first. They are made without testing, by halving again and again.
pub(crate) fn pieces(input: &[u8], simplifier: &dyn Simplifier) -> Vec<Vec<u8>> {
    /// Halvings are among a simplifier's first offers.
    const OFFERS_SEEN: usize = 12;
    let mut pieces = Vec::new();
    // One chain keeps taking the first halving, and the other the second.
    for choice in 0..2 {
        let mut whole = input.to_vec();
        loop {
            let offers =
                simplifier.simpler(&whole, Step::default()).take(OFFERS_SEEN).map(|(_, offer)| offer);
            let is_about_half =
                |offer: &Vec<u8>| (whole.len() / 3..whole.len() * 2 / 3).contains(&offer.len());
            let Some(half) = offers.filter(is_about_half).take(choice + 1).last() else { break };
            pieces.extend((half.len() <= MOST_PIECE_BYTES).then(|| half.clone()));
            whole = half;
        }
    }
    pieces.sort_by_key(Vec::len);
    pieces
}
