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

use crate::base::clock::{self, Timer};
use crate::base::error::Result;
use crate::base::lock::lock;
use crate::base::shrink::{Retest, shrink};
use crate::problem::distinct::InputHash;
use crate::problem::{EditCursor, Simplifier};
use candidates::{Candidate, Offers};
pub(crate) use simplifiers::AnyEdits;
pub(crate) use simplifiers::StaysAlike;

/// A failed attempt on a large input is charged extra: the square root of its size in these units. The root leaves even
/// a huge input some hundreds of attempts.
const BYTES_PER_EXTRA_COST: usize = 25_000;

/// A larger piece would save little, and cost as much to test as the ordinary edits.
const MAX_PIECE_BYTES: usize = 50_000;

/// Below this size, halving the input no longer restarts the timer.
const MIN_BYTES_TO_RESTART: usize = 1000;

/// How fast the edits that halve an input get through it, even on a busy machine.
const BYTES_PER_SECOND: usize = 500_000;

/// What reducing may spend.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// In the costs that the test reports, so that the result is the same on any machine.
    pub(crate) cost: u64,
    /// The backstop, for a test that is slow on every input: how long it may take to halve the input.
    pub(crate) patience: Duration,
    /// That of the whole run.
    pub(crate) timer: Timer,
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
    let timer = Mutex::new(HalvingTimer::start(input.len()));
    let failed_attempts = FailedAttempts::default();
    let offers = Offers::default();

    let next_candidates = |best: &Candidate| {
        lock(&timer).restart_if_halved(best.input.len());
        offers.after(best, simplifier)
    };
    let attempt = |state: &mut State, candidate: &Candidate| {
        if budget.timer.is_up() || lock(&timer).has_run_out(budget.patience) {
            // This uses up the budget, which ends the search.
            return Ok(Retest::passed(u64::MAX));
        }
        failed_attempts.test_once(&candidate.input, || test(state, &candidate.input))
    };
    shrink(Candidate::first(input), budget.cost, next_candidates, attempt, keep)
}

/// The time since the input last fell to half its size.
struct HalvingTimer {
    started: Instant,
    bytes_then: usize,
}

impl HalvingTimer {
    fn start(bytes: usize) -> Self {
        Self { started: clock::now(), bytes_then: bytes }
    }

    fn restart_if_halved(&mut self, bytes: usize) {
        if bytes > MIN_BYTES_TO_RESTART && 2 * bytes <= self.bytes_then {
            *self = Self::start(bytes);
        }
    }

    /// A huge input gets longer, as it is slow to read and edit however quick the test is.
    fn has_run_out(&self, patience: Duration) -> bool {
        let editing_time = Duration::from_secs((self.bytes_then / BYTES_PER_SECOND) as u64);
        clock::since(self.started) >= patience.saturating_add(editing_time)
    }
}

/// A cache of the inputs that were not interesting, each with its cost. Workers run ahead of the best candidate, so
/// the next round often offers again what they have tested.
#[derive(Default)]
struct FailedAttempts(Mutex<HashMap<InputHash, u64>>);

impl FailedAttempts {
    /// A cached attempt costs what it first did, so that the result does not depend on how far workers ran ahead.
    fn test_once<E>(&self, input: &[u8], test: impl FnOnce() -> Result<Retest<E>>) -> Result<Retest<E>> {
        let hash = InputHash::of(input);
        if let Some(&cost) = lock(&self.0).get(&hash) {
            return Ok(Retest::passed(cost));
        }
        let mut attempt = test()?;
        if attempt.failure.is_none() {
            attempt.cost += (input.len() / BYTES_PER_EXTRA_COST).isqrt() as u64;
            lock(&self.0).insert(hash, attempt.cost);
        }
        Ok(attempt)
    }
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
