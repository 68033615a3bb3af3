//! Inputs that are made from a shape.

use crate::base::error::{Error, Result, error};
use crate::base::seed::Seed;
use crate::problem::{Inputs, Provenance};
use crate::program::Runner;
use crate::shape::{Recipe, Schedule, Shape};

/// The tiny inputs, the extremes at each scale, and then a mix.
pub(crate) struct Extremes(Schedule);

impl Extremes {
    pub(crate) fn new(shape: Shape, seed: Seed) -> Self {
        Self(Schedule::new(shape, seed))
    }
}

pub(super) fn cannot_generate() -> Error {
    error!(
        Input,
        "no input was found that keeps all the rules of the shape, within the limit of 4 million values and 64 MB"
    )
}

/// What a shape has made, as an input.
pub(super) fn as_input(made: Option<String>) -> Result<Vec<u8>> {
    made.map(String::into_bytes).ok_or_else(cannot_generate)
}

impl Inputs for Extremes {
    fn input(&self, index: u64, _: &mut Runner) -> Result<Vec<u8>> {
        as_input(self.0.input(index))
    }

    fn provenance(&self) -> Provenance {
        Provenance::Shape
    }

    fn origin(&self, index: u64) -> String {
        let Recipe { theme, scale, .. } = self.0.recipe(index);
        let name = theme.name();
        format!("the shape ({name}, sizes up to {scale})")
    }
}

/// Inputs for timing: uniform values, and the greatest sizes.
pub(crate) struct Uniform(pub(crate) Shape, pub(crate) Seed);

impl Inputs for Uniform {
    fn input(&self, index: u64, _: &mut Runner) -> Result<Vec<u8>> {
        as_input(self.0.generate(Recipe::uniform(u32::MAX.into()), &mut self.1.rng(index)))
    }

    fn provenance(&self) -> Provenance {
        Provenance::Shape
    }

    fn origin(&self, index: u64) -> String {
        format!("input {} of the shape", index + 1)
    }
}
