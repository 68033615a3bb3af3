//! Renders results: terminal text, hints, JSON, charts and pages. Nothing here runs anything, or prints.

pub(crate) mod bench;
mod failure;
pub(crate) mod hints;
pub(crate) mod judge;
mod notices;
pub(crate) mod scores;
pub(crate) mod screen;
pub(crate) mod stress;
pub(crate) mod table;
mod units;
pub(crate) mod verdicts;

#[cfg(feature = "packages")]
pub(crate) mod suite;

#[cfg(feature = "cli")]
pub(crate) mod bench_page;
#[cfg(feature = "cli")]
pub(crate) mod bench_screen;
#[cfg(feature = "cli")]
pub(crate) mod bingo;
#[cfg(feature = "cli")]
mod chart;
#[cfg(feature = "cli")]
pub(crate) mod coins;
#[cfg(feature = "cli")]
pub(crate) mod duels;
#[cfg(feature = "cli")]
pub(crate) mod exact;
#[cfg(feature = "cli")]
pub(crate) mod faults;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod merged;
#[cfg(feature = "cli")]
pub(crate) mod open;
#[cfg(feature = "cli")]
mod page;
#[cfg(feature = "cli")]
mod picture;
#[cfg(feature = "cli")]
mod ratio_bars;
#[cfg(feature = "cli")]
pub(crate) mod scores_page;
#[cfg(feature = "cli")]
pub(crate) mod scores_screen;
#[cfg(feature = "cli")]
pub(crate) mod summary;
#[cfg(feature = "cli")]
pub(crate) mod summary_page;
#[cfg(feature = "cli")]
pub(crate) mod worst;
