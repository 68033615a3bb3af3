//! What the bingo commands show: text, CSV rows and pages.

pub(crate) mod duels;
pub(crate) mod exact;
pub(crate) mod open;
pub(crate) mod play;
pub(crate) mod replay;
pub(crate) mod values;
