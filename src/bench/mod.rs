//! Times contestants against a baseline, and checks their answers; or compares them [by score](Bench::scores).
//!
//! They run in short turns, in random order, on the same cases, so that a machine's changing speed
//! affects all alike. Each gets a ratio to the first, with a 95% interval.
//!
//! [`Bench::functions`] has an example for times, and [`Bench::scores`] for scores.

mod api;
pub(crate) mod contestant;
mod functions;
pub(crate) mod gate;
pub(crate) mod growth;
#[cfg(feature = "cli")]
pub(crate) mod page;
pub(crate) mod process;
pub(crate) mod race;
#[cfg(feature = "cli")]
pub(crate) mod ratio_bars;
pub(crate) mod saved;
pub(crate) mod score;
mod scored_functions;
pub(crate) mod solver;
pub(crate) mod standing;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod verdict;

pub use api::{Bench, Routine};
pub use functions::{Agreement, Functions};
pub use score::{Goal, Scores};
pub use scored_functions::ScoredFunctions;
