//! The process-wide "please stop" flag that long loops poll.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::error::{Error, Result};

static REQUESTED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static ABANDONED: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// Runs `work`, during which [`check`] also fails on this thread once `abandoned` is set.
pub(crate) fn also_when<T>(abandoned: &Arc<AtomicBool>, work: impl FnOnce() -> T) -> T {
    let outer = ABANDONED.replace(Some(Arc::clone(abandoned)));
    let result = work();
    ABANDONED.set(outer);
    result
}

pub(crate) fn request() {
    REQUESTED.store(true, Ordering::Relaxed);
}

pub(crate) fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Fails with an interruption once a stop has been requested.
pub(crate) fn check() -> Result<()> {
    let is_abandoned =
        ABANDONED.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)));
    if requested() || is_abandoned { Err(Error::interrupted()) } else { Ok(()) }
}
