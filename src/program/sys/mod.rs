//! All that differs by operating system, behind one small interface.

mod exit;
#[cfg(unix)]
mod unix;

pub(crate) use exit::Exit;
#[cfg(unix)]
pub(crate) use unix::*;
