//! Times and sizes in words.

pub(super) fn milliseconds(time_ms: f64) -> String {
    format!("{} ms", time_ms.floor())
}

pub(super) fn megabytes(kilobytes: u64) -> String {
    format!("{:.1} MB", kilobytes as f64 / 1024.0)
}
