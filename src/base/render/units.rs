//! Times, sizes and ratios in words.

use crate::base::io::text::grouped;
use crate::base::stats::Estimate;

pub(crate) fn milliseconds(time_ms: f64) -> String {
    format!("{} ms", time_ms.floor())
}

pub(crate) fn megabytes(kilobytes: u64) -> String {
    format!("{:.1} MB", kilobytes as f64 / 1024.0)
}

/// With three significant digits.
pub(crate) fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 12.0) as usize;
    if decimals == 0 { grouped(value.round() as u64) } else { format!("{value:.decimals$}") }
}

/// Such as `1.25 ms`.
pub(crate) fn time(nanoseconds: f64) -> String {
    let (scale, unit) = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")]
        .into_iter()
        .find(|(scale, _)| nanoseconds >= *scale)
        .unwrap_or((1.0, "ns"));
    format!("{} {unit}", figure(nanoseconds / scale))
}

/// Such as `1.052 (1.031 to 1.074)`.
pub(crate) fn ratio_text(ratio: Estimate) -> String {
    let shown =
        |value: f64| if (0.5..2.0).contains(&ratio.value) { format!("{value:.3}") } else { figure(value) };
    format!("{} ({} to {})", shown(ratio.value), shown(ratio.bounds.low), shown(ratio.bounds.high))
}

/// A gate's fraction, as it was typed.
pub(crate) fn allowance_text(allowed: f64) -> String {
    // The rounding undoes that of the division by 100.
    format!("{}%", (1e8 * allowed).round() / 1e6)
}
