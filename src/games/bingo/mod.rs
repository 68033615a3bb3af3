//! Two-player bingo: rules, strategies, simulation engines and exact analysis.
//!
//! ```
//! use solverlab::bingo::{Pairing, Player, Rules, Seat};
//! use solverlab::harness::Seed;
//!
//! let rules = Rules::default();
//! let pairing = Pairing::new(Player::named("greedy", rules)?, Player::named("random", rules)?, rules)?;
//! let tally = pairing.simulate(Seed(1), 100_000)?;
//! assert!(tally.wins(Seat::First) > 97_000);
//! # Ok::<(), solverlab::Error>(())
//! ```

pub(crate) mod bot;
pub(crate) mod card;
mod cells;
pub(crate) mod duel;
pub(crate) mod engines;
pub(crate) mod exact;
#[cfg(feature = "cli")]
pub(crate) mod experiments;
pub(crate) mod game;
mod marks;
pub mod open;
mod pairing;
pub(crate) mod player;
pub(crate) mod record;
pub(crate) mod referee;
pub(crate) mod rules;
#[cfg(feature = "cli")]
pub(crate) mod screens;
pub(crate) mod strategies;
pub(crate) mod tally;

pub use cells::{Cell, Cells};
pub use engines::Engine;
pub use exact::Chances;
pub use marks::Marks;
pub use pairing::Pairing;
pub use player::Player;
pub use rules::{Cards, Check, Rules, Seat, Ties};
pub use strategies::{OtherCard, Strategy, View};
pub use tally::Tally;
