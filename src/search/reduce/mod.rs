//! Makes an input as simple as it can while it stays interesting.
//!
//! The reducer knows two things: a simplifier, which offers inputs that come earlier in its order, and a test of
//! whether an input is still interesting. It knows nothing of programs or verdicts.

mod candidates;
mod simplifiers;
mod text_edits;

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::base::error::Result;
use crate::base::lock::lock;
use crate::base::shrink::{Retest, shrink};
use crate::problem::distinct::InputHash;
use crate::problem::{EditCursor, Simplifier};
use candidates::{Candidate, Offers};
pub(crate) use simplifiers::AnyEdits;

/// A vain test costs one more for an input of this many bytes, and further ones by the root of its size, so that even a
/// huge input gets some hundreds of tests.
const BYTES_A_TEST: usize = 25_000;

/// A larger piece would save little, and cost as much to test as the usual edits.
const MAX_PIECE_BYTES: usize = 50_000;

/// Halving a smaller input earns no more time.
const LARGE_BYTES: usize = 1000;

/// The few edits that halve an input get through at least this much of it, even on a busy machine.
const BYTES_A_SECOND: usize = 500_000;

/// What reducing may spend.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// In the costs that the test reports, so that the result is the same on any machine.
    pub(crate) cost: u64,
    /// The backstop, for a test that is slow on every input: how long it may take to halve the input.
    pub(crate) patience: Duration,
}

impl Budget {
    /// A huge input takes long to read and edit, however quick the test is.
    fn patience_with(self, bytes: usize) -> Duration {
        self.patience.saturating_add(Duration::from_secs((bytes / BYTES_A_SECOND) as u64))
    }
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
    // When the input last fell to half, and to what length.
    let last_halving = Mutex::new((Instant::now(), input.len()));
    let test_once = |state: &mut State, Candidate { input, .. }: &Candidate| {
        let (since, length) = *lock(&last_halving);
        if since.elapsed() >= budget.patience_with(length) {
            return Ok(Retest::passed(u64::MAX));
        }
        let hash = InputHash::of(input);
        if let Some(&cost) = lock(&dull_inputs).get(&hash) {
            return Ok(Retest::passed(cost));
        }
        let mut retest = test(state, input)?;
        if retest.failure.is_none() {
            retest.cost += (input.len() / BYTES_A_TEST).isqrt() as u64;
            lock(&dull_inputs).insert(hash, retest.cost);
        }
        Ok(retest)
    };
    let offers = Offers::default();
    let simpler = |winner: &Candidate| {
        let mut last = lock(&last_halving);
        if winner.input.len() > LARGE_BYTES && 2 * winner.input.len() <= last.1 {
            *last = (Instant::now(), winner.input.len());
        }
        offers.after(winner, simplifier)
    };
    shrink(Candidate::first(input), budget.cost, simpler, test_once, keep)
}

/// The simplifier's first offers that have about half of an input.
pub(super) fn halves<'a>(
    input: &[u8],
    simplifier: &'a dyn Simplifier,
) -> impl Iterator<Item = Vec<u8>> + use<'a> {
    /// Halvings are among a simplifier's first offers.
    const OFFERS_SEEN: usize = 12;
    let about_half = input.len() / 3..input.len() * 2 / 3;
    let offers = simplifier.simpler(input, EditCursor::default()).take(OFFERS_SEEN).map(|(_, offer)| offer);
    offers.filter(move |offer| about_half.contains(&offer.len()))
}

/// Ever smaller parts of an input, the smallest first. They are made without testing, by halving again and again.
pub(crate) fn pieces(input: &[u8], simplifier: &dyn Simplifier) -> Vec<Vec<u8>> {
    let mut pieces = Vec::new();
    // One chain keeps taking the first halving, and the other the second.
    for choice in 0..2 {
        let mut whole = input.to_vec();
        while let Some(half) = halves(&whole, simplifier).take(choice + 1).last() {
            pieces.extend((half.len() <= MAX_PIECE_BYTES).then(|| half.clone()));
            whole = half;
        }
    }
    pieces.sort_by_key(Vec::len);
    pieces
}
