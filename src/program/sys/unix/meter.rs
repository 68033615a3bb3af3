//! Measures a program's own peak memory.
//!
//! The kernel starts a child's peak at its parent's size, so every small program would seem as large as
//! the harness. The meter is this executable started afresh: it has touched next to nothing when it
//! forks the program, and it writes what it saw to a file.

use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::process::Pid;

use super::process::{Ended, reap};
use super::{entry_from_argument, ruleset_argument};
use crate::program::sys::Ruleset;

const FLAG: &str = "--internal-meter";

/// Stands where a ruleset would.
const UNCONFINED: &str = "-";

/// Whether this executable is known to call [`serve`]. One that only uses the library does not.
static IS_AVAILABLE: AtomicBool = AtomicBool::new(false);

pub(crate) fn is_available() -> bool {
    IS_AVAILABLE.load(Ordering::Relaxed)
}

/// A command that runs `executable` under the meter, which will write to `report`.
pub(crate) fn command(executable: &Path, report: &Path, ruleset: Option<&Ruleset>) -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .arg(FLAG)
        .arg(report)
        .arg(ruleset.map_or_else(|| UNCONFINED.to_owned(), ruleset_argument))
        .arg(executable);
    Ok(command)
}

/// Takes the meter's report; there is none if it was killed.
pub(crate) fn take_reading(report: &Path, _of_meter: Ended) -> io::Result<Option<Ended>> {
    let Ok(text) = std::fs::read_to_string(report) else { return Ok(None) };
    std::fs::remove_file(report)?;
    match text.split(' ').map(str::parse).collect::<Result<Vec<u64>, _>>().as_deref() {
        Ok(&[status, peak_kb, micros]) => {
            Ok(Some(Ended { status: status as i32, peak_kb, cpu: Duration::from_micros(micros) }))
        }
        _ if text.is_empty() => Ok(None),
        _ => Err(io::Error::other(text)),
    }
}

/// Acts as the meter, if this process was started as one, and says whether it did.
pub(crate) fn serve() -> bool {
    IS_AVAILABLE.store(true, Ordering::Relaxed);
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let [_, flag, report, ruleset, executable, rest @ ..] = &arguments[..] else { return false };
    if flag != FLAG {
        return false;
    }
    let text = measure(Command::new(executable).args(rest), &ruleset.to_string_lossy())
        .unwrap_or_else(|error| error.to_string());
    // The harness takes a missing report for an error.
    let _ = std::fs::write(report, text);
    true
}

#[expect(unsafe_code, reason = "a hook is the only way to make std fork")]
fn measure(command: &mut Command, ruleset: &str) -> io::Result<String> {
    let enter = entry_from_argument(ruleset);
    if enter.is_none() && ruleset != UNCONFINED {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    // `posix_spawn` would share our pages with the child until it starts, and they would count.
    // SAFETY: the hook makes only system calls, which is sound after a fork.
    unsafe { command.pre_exec(move || enter.as_ref().map_or(Ok(()), |enter| enter())) };
    let Ended { status, peak_kb, cpu } = reap(Pid::from_child(&command.spawn()?))?;
    Ok(format!("{status} {peak_kb} {}", cpu.as_micros()))
}
