//! All that differs by operating system, behind one small interface.

mod exit;
mod output;
#[cfg(unix)]
mod unix;
mod usage;
#[cfg(windows)]
mod windows;

pub(crate) use exit::Exit;
use output::Output;
#[cfg(unix)]
pub(crate) use unix::*;
use usage::Usage;
#[cfg(windows)]
pub(crate) use windows::*;
