//! All that differs by operating system, behind one small interface.

mod exit;
mod launch;
mod output;
mod rights;
#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
mod unconfined;
#[cfg(unix)]
mod unix;
mod usage;
#[cfg(windows)]
mod windows;

pub(crate) use exit::Exit;
pub(crate) use launch::{Confined, Launch};
use output::Output;
pub(crate) use rights::{MAX_TASKS, Rights, Support};
#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
pub(crate) use unconfined::*;
#[cfg(unix)]
pub(crate) use unix::*;
pub(crate) use usage::Usage;
#[cfg(windows)]
pub(crate) use windows::*;
