//! What every other folder may use. Nothing here knows a program, a problem or a game.

pub(crate) mod clock;
pub(crate) mod cross_check;
pub(crate) mod error;
pub(crate) mod events;
pub(crate) mod hint;
pub(crate) mod interrupt;
pub(crate) mod io;
pub(crate) mod lock;
pub(crate) mod named;
pub(crate) mod notice;
pub(crate) mod outcome;
pub(crate) mod panics;
pub(crate) mod parallel;
pub(crate) mod render;
pub(crate) mod seed;
pub(crate) mod shrink;
pub(crate) mod solver;
pub(crate) mod stats;
pub(crate) mod terms;
