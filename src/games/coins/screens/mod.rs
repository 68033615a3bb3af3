//! What the Two Coins commands show: text, CSV rows and pictures.

pub(crate) mod boards;
pub(crate) mod faults;
pub(crate) mod picture;
