//! Times contestants against a baseline, and checks their answers; or compares them [by score](Bench::scores).
//!
//! They run in short turns, in random order, on the same cases, so that a machine's changing speed
//! affects all alike. Each gets a ratio to the first, with a 95% interval.
//!
//! ```
//! use std::time::Duration;
//!
//! use solverlab::bench::Bench;
//! use solverlab::coins::{Family, Recipe, SOLVERS, TwoCoins};
//! use solverlab::harness::Seed;
//!
//! let generator = Recipe::new(Family::Uniform).generator(Seed(1))?;
//! let boards: Vec<_> = (0..100).map(|index| generator.board(index)).collect();
//! let mut bench = Bench::new().time(Duration::from_millis(50));
//! bench.solvers("uniform", &TwoCoins::default(), SOLVERS, &boards)?;
//! assert!(bench.all_right());
//! println!("{bench}");
//! # Ok::<(), solverlab::Error>(())
//! ```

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
pub(crate) mod score;
mod scored_functions;
pub(crate) mod solver;
pub(crate) mod standing;
pub(crate) mod table;
pub(crate) mod text;

pub use api::{Bench, Routine};
pub use functions::{Agreement, Functions};
pub use score::{Goal, Scores};
pub use scored_functions::ScoredFunctions;
