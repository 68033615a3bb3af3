//! The ways of building an input that the search for a slow one climbs over.

use std::sync::Arc;

use super::climb::Ways;
use crate::base::seed::{Rng, Seed};
use crate::problem::InputEditor;
use crate::shape::{Design, Shape};

/// A small copy has at most this part of the bytes. Quadratic work then takes a hundredth, and still stands out.
const SMALL_PART: usize = 10;
/// An input of no more bytes is cheap enough as it is.
const CHEAP_BYTES: usize = 100_000;

/// The designs of a shape's inputs.
pub(crate) struct Designs {
    shape: Shape,
    seed: Seed,
    /// Of an input of full size, and of a small copy.
    scales: [u64; 2],
}

impl Designs {
    pub(crate) fn new(shape: Shape, seed: Seed) -> Self {
        let uniform = &shape.opening_designs(seed)[0];
        let bytes = |scale| shape.build(uniform, scale).map_or(0, |input| input.len());
        let full = shape.greatest_scale();
        let max_bytes = (bytes(full) / SMALL_PART).max(CHEAP_BYTES / SMALL_PART);
        let is_cheap = |scale: &u64| bytes(*scale) <= if *scale == full { CHEAP_BYTES } else { max_bytes };
        let small = [1, 3, 10, 30]
            .map(|part| (full / part).max(2))
            .into_iter()
            .find(is_cheap)
            .unwrap_or(full / 30 + 2);
        Self { shape, seed, scales: [full, small] }
    }
}

impl Ways for Designs {
    type Way = Design;

    fn opening(&self) -> Vec<Design> {
        self.shape.opening_designs(self.seed)
    }

    fn changed(&self, design: &Design, rng: &mut Rng) -> Design {
        self.shape.changed(design, rng)
    }

    fn has_small_copies(&self) -> bool {
        self.scales[0] != self.scales[1]
    }

    fn build(&self, design: &Design, is_small: bool) -> Option<Vec<u8>> {
        self.shape.build(design, self.scales[usize::from(is_small)]).map(String::into_bytes)
    }

    fn describe(&self, design: &Design) -> String {
        self.shape.describe(design)
    }
}

/// Inputs that are small enough to be edited as they are.
pub(crate) struct EditedInputs(pub(crate) Arc<dyn InputEditor>, pub(crate) Seed);

impl Ways for EditedInputs {
    /// An input, and the kind that it began as.
    type Way = (String, Vec<u8>);

    fn opening(&self) -> Vec<Self::Way> {
        self.0.largest_inputs(self.1)
    }

    fn changed(&self, (kind, input): &Self::Way, rng: &mut Rng) -> Self::Way {
        (format!("{}, edited", kind.trim_end_matches(", edited")), self.0.edited(input, rng))
    }

    fn has_small_copies(&self) -> bool {
        false
    }

    fn build(&self, (_, input): &Self::Way, _: bool) -> Option<Vec<u8>> {
        Some(input.clone())
    }

    fn describe(&self, (kind, _): &Self::Way) -> String {
        kind.clone()
    }
}
