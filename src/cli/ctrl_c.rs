//! Ctrl-C, and the termination signals that schedulers send.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Status;
use crate::base::interrupt;
use crate::base::io::temporary;
use crate::program::sys::{end_all_programs, keeping_hangup_ignored};

static WINDS_DOWN: AtomicBool = AtomicBool::new(false);

/// `timeout` and others deliver one interruption twice, which must not count as insisting.
const ECHO: Duration = Duration::from_secs(1);

/// Long enough for the workers to see the request and end the programs that they started.
const GRACE: Duration = Duration::from_millis(150);

/// A command that may be waiting for input is ended from here. One that has called [`wind_down`] is
/// left to stop by itself, unless the user insists.
pub(super) fn install() {
    let mut first = None;
    let handler = move || {
        interrupt::request();
        if !WINDS_DOWN.load(Ordering::Relaxed) || first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::thread::sleep(GRACE);
            end_all_programs();
            temporary::clean_up_and_exit(Status::Interrupted as u8);
        }
    };
    // This fails only if there is a handler already, which then stays in charge.
    keeping_hangup_ignored(|| drop(ctrlc::set_handler(handler)));
}

/// Promises that the command now polls for interruption, and will save what it has finished.
pub(super) fn wind_down() {
    WINDS_DOWN.store(true, Ordering::Relaxed);
}
