//! The two built-in games, and the main job, which reports on both. Neither game uses the other.

pub mod bingo;
pub mod coins;
#[cfg(feature = "cli")]
pub(crate) mod main_job;

#[cfg(feature = "cli")]
use crate::runs::merge::TableKind;

/// The tables of the games' experiments. That of deals has a simulation's signature too, and so comes first.
#[cfg(feature = "cli")]
pub(crate) const TABLES: [TableKind; 5] = [
    TableKind::of::<bingo::experiments::deals::DealTally>(),
    TableKind::of::<coins::experiments::check::CheckTally>(),
    TableKind::of::<coins::experiments::census::Census>(),
    TableKind::of::<bingo::experiments::sim::SimTally>(),
    TableKind::of::<bingo::duel::Duel>(),
];
