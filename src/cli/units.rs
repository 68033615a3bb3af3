//! Times, sizes and shares as people type them.

use std::time::Duration;

use crate::base::error::{Result, error};

/// A positive amount with one of `units`, in the terms of their factors.
fn amount(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let (_, factor) =
        units.iter().find(|(names, _)| names.split('|').any(|name| name == &text[number.len()..]))?;
    Some(number.trim().parse::<f64>().ok()? * factor).filter(|&amount| amount > 0.0)
}

pub(super) fn duration(text: &str) -> Result<Duration> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = amount(text, &[("|s|sec", 1.0), ("ms", 0.001), ("m|min", 60.0), ("h", 3600.0)])
        .filter(|&seconds| seconds <= YEAR);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| error!(Usage, "a time is above 0 and at most a year, such as 2, 0.5s, 500ms or 3m"))
}

pub(super) fn kilobytes(text: &str) -> Result<u64> {
    let megabytes = amount(text, &[("|m|mb|mib", 1.0), ("k|kb|kib", 1.0 / 1024.0), ("g|gb|gib", 1024.0)]);
    let megabytes = megabytes.filter(|megabytes| (1.0..=1_048_576.0).contains(megabytes));
    megabytes
        .map(|megabytes| (megabytes * 1024.0) as u64)
        .ok_or_else(|| error!(Usage, "memory is from 1 MB to 1024 GB, such as 512, 256MB or 1GB"))
}

pub(super) fn percentage(text: &str) -> Result<f64> {
    let percent = text.trim().strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    let share = percent.filter(|percent| (0.0..1e9).contains(percent)).map(|percent| percent / 100.0);
    share.ok_or_else(|| error!(Usage, "give a percentage with its sign, such as 5%"))
}
