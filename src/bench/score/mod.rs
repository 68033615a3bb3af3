//! Compares contestants by the scores of their outputs.
//!
//! Each runs once on each case (`play`), which fills a `Scoreboard`. Everything else follows from that: contestants are
//! compared in pairs, case by case (`compare`), and ranked (`ranking`).

mod api;
mod board;
mod compare;
mod play;
mod ranking;
pub(crate) mod saved;
#[cfg(test)]
mod tests;
pub(crate) mod text;

pub use api::Scores;
pub use board::Goal;
pub(crate) use board::{Card, CaseId, Mark, Played, Scoreboard};
pub(crate) use compare::Comparison;
pub(crate) use play::{Contest, Racing, play};
pub(crate) use ranking::{Loss, Ranking, ScoreStanding, Winner};
