//! The facts that the samples bear out become a shape, and what they leave open is guessed.

pub(super) mod domain;
pub(super) mod draft;
mod guesses;
