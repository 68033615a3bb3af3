//! The form of an input. One [`Shape`] serves checking, generating, scaling and shrinking. Nothing here
//! runs a program.

mod bounds;
mod brackets;
mod export;
mod expr;
mod form;
mod gaps;
mod generate;
mod graph;
mod holds;
mod input;
mod learn;
mod likeness;
mod memory;
mod read;
mod rule;
mod simplify;
mod sizes;
mod subtask;
mod syntax;
#[cfg(test)]
mod tests;
mod vary;

pub(crate) use bounds::UnreachedBounds;
pub(crate) use export::Export;
pub(crate) use expr::parse_number;
pub use form::Shape;
pub(crate) use gaps::Gaps;
pub(crate) use generate::{Design, Recipe, Schedule, Theme};
pub(crate) use learn::{Caution, Reach, StatedRange, learn, widen};
pub(crate) use likeness::{Likeness, Suspect, Topic};
pub(crate) use simplify::{PASSES, Subject};
pub(crate) use subtask::Subtask;
pub(crate) use syntax::looks_like_a_shape;
