//! No meter is needed here, as a child's peak memory does not start at its parent's size.

use std::io;
use std::path::Path;
use std::process::Command;

use super::process::Ended;
use crate::program::sys::Ruleset;

pub(crate) fn is_available() -> bool {
    true
}

pub(crate) fn command(executable: &Path, _report: &Path, _ruleset: Option<&Ruleset>) -> io::Result<Command> {
    Ok(Command::new(executable))
}

pub(crate) fn take_reading(_report: &Path, own: Ended) -> io::Result<Option<Ended>> {
    Ok(Some(own))
}

pub(crate) fn serve() -> bool {
    false
}
