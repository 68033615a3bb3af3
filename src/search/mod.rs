//! The search for an input that breaks a solver.

pub(crate) mod reduce;
pub(crate) mod shaped;
pub(crate) mod stress;
mod text_edits;
