//! Inputs that are made from a shape.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Result, bad_request};
use crate::harness::Seed;
use crate::problem::Inputs;
use crate::program::Runner;
use crate::shape::{Recipe, Schedule, Shape};

/// A reference that is slow on inputs this small is slow on all.
const LEAST_CEILING: u64 = 5;

/// Inputs for finding faults, up to the size that the reference can manage.
pub(crate) struct Extremes {
    schedule: Schedule,
    /// The greatest scale still worth trying.
    ceiling: AtomicU64,
}

impl Extremes {
    pub(crate) fn new(shape: Shape, seed: Seed) -> Self {
        Self { schedule: Schedule::new(shape, seed), ceiling: u64::MAX.into() }
    }
}

fn cannot_generate() -> crate::Error {
    bad_request!(
        "no input was found that keeps all the rules of the shape, within the limit of 4 million values and 64 MB"
    )
}

impl Inputs for Extremes {
    fn input(&self, index: u64, _: &mut Runner) -> Result<Vec<u8>> {
        if self.schedule.recipe(index).scale > self.ceiling.load(Ordering::Relaxed) {
            return Err(bad_request!("the reference is too slow for inputs so large"));
        }
        self.schedule.input(index).map(String::into_bytes).ok_or_else(cannot_generate)
    }

    fn origin(&self, index: u64) -> String {
        let Recipe { name, scale, .. } = self.schedule.recipe(index);
        format!("the shape ({name}, sizes up to {scale})")
    }

    fn are_guesses(&self) -> bool {
        true
    }

    fn note_slow(&self, index: u64) {
        self.ceiling.fetch_min((self.schedule.recipe(index).scale - 1).max(LEAST_CEILING), Ordering::Relaxed);
    }
}

/// Inputs for timing: uniform values, and the greatest sizes.
pub(crate) struct Uniform(pub(crate) Shape, pub(crate) Seed);

impl Inputs for Uniform {
    fn input(&self, index: u64, _: &mut Runner) -> Result<Vec<u8>> {
        let text = self.0.generate(Recipe::uniform(u32::MAX.into()), &mut self.1.dice(index));
        text.map(String::into_bytes).ok_or_else(cannot_generate)
    }

    fn origin(&self, index: u64) -> String {
        format!("input {} of the shape", index + 1)
    }
}
