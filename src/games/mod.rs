//! The two built-in games, and the main job, which reports on both. Neither game uses the other.

pub mod bingo;
pub mod coins;
#[cfg(feature = "cli")]
pub(crate) mod main_job;
