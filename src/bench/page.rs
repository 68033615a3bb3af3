//! What the HTML pages share.

use crate::base::io::text::counted;

pub(crate) fn machine() -> String {
    let model = crate::program::sys::processor();
    let (system, workers) = (std::env::consts::OS, counted(rayon::current_num_threads(), "worker"));
    format!("{}, {system}, {workers}", model.as_deref().unwrap_or(std::env::consts::ARCH))
}

/// Blue above a half, and orange below.
pub(crate) fn shade(rate: f64) -> String {
    format!("rgb({} / {:.2})", if rate >= 0.5 { "0 114 178" } else { "213 94 0" }, 0.8 * (rate - 0.5).abs())
}
