//! Keeps shrinking from trying an input twice.

use std::collections::HashSet;
use std::sync::Mutex;

use crate::base::lock::lock;
use crate::problem::distinct::InputHash;
use crate::problem::{EditCursor, Simplifier};

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) input: Vec<u8>,
    step: EditCursor,
    /// How many were offered in its round, up to and with itself.
    rank: usize,
}

impl Candidate {
    pub(super) fn first(input: Vec<u8>) -> Self {
        Self { input, step: EditCursor::default(), rank: 0 }
    }
}

/// What a simplifier has offered.
#[derive(Default)]
pub(super) struct Offers(Mutex<Memory>);

#[derive(Default)]
struct Memory {
    seen: HashSet<InputHash>,
    this_round: Vec<InputHash>,
}

impl Offers {
    /// The new inputs that are simpler than the one that won the last round.
    pub(super) fn after<'a>(
        &'a self,
        winner: &Candidate,
        simplifier: &'a dyn Simplifier,
    ) -> impl Iterator<Item = Candidate> + Send + use<'a> {
        // How far the workers ran ahead of the winner depends on their number, so it must leave no trace.
        let Memory { seen, this_round } = &mut *lock(&self.0);
        for unjudged in this_round.drain(..).skip(winner.rank) {
            seen.remove(&unjudged);
        }
        simplifier.simpler(&winner.input, winner.step).filter_map(|(step, input)| {
            let (hash, mut memory) = (InputHash::of(&input), lock(&self.0));
            memory.seen.insert(hash).then(|| {
                memory.this_round.push(hash);
                Candidate { input, step, rank: memory.this_round.len() }
            })
        })
    }
}
