//! Numbers as people type them.

use super::text::clipped;
use crate::base::error::{Result, error};

/// The most boards or games in one run. Spreadsheets keep 15 digits, and sums cannot overflow.
pub(crate) const MAX_COUNT: u64 = 1_000_000_000_000_000;

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e6`, `1M` or `2.5k`, exactly.
pub(crate) fn parse_count(text: &str) -> Result<u64> {
    let quoted = clipped(text, 40);
    match whole_number(text.trim()) {
        Some(count) if count <= u128::from(MAX_COUNT) => Ok(count as u64),
        Some(_) => Err(error!(Limit, "'{quoted}' is over the limit of 1e15")),
        None => Err(error!(
            Usage,
            "'{quoted}' is not a count; write a whole number like 1000000, 1_000_000, 1e6 or 1M"
        )),
    }
}

fn whole_number(text: &str) -> Option<u128> {
    let text = ungrouped(text, &[',']).unwrap_or_else(|| text.replace('_', "")).to_ascii_lowercase();
    let suffixes = [('k', 3), ('m', 6), ('g', 9), ('b', 9), ('t', 12)];
    let scaled = suffixes.iter().find_map(|&(suffix, zeros)| Some((text.strip_suffix(suffix)?, zeros)));
    let (mantissa, zeros) = match (scaled, text.split_once('e')) {
        (Some(scaled), _) => scaled,
        (None, Some((mantissa, exponent))) => (mantissa, exponent.parse::<u32>().ok()?),
        (None, None) => (text.as_str(), 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // With no exponent, 1.000 is a thousand to some and one to others.
    if zeros == 0 && fraction.len() == 3 {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
    let zeros = zeros.checked_sub(u32::try_from(fraction.len()).ok()?)?;
    Some(digits.saturating_mul(10u128.saturating_pow(zeros)))
}

/// The digits of `text`, if it is digits in groups of three parted by one of `separators`.
pub(crate) fn ungrouped(text: &str, separators: &[char]) -> Option<String> {
    let groups: Vec<&str> = text.split(separators).collect();
    let (head, tail) = groups.split_first()?;
    let digits = groups.concat();
    let is_grouped = (1..=3).contains(&head.len())
        && !head.starts_with('0')
        && !tail.is_empty()
        && tail.iter().all(|group| group.len() == 3)
        && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_grouped.then_some(digits)
}

pub(crate) fn parse_positive_count(text: &str) -> Result<u64> {
    Some(parse_count(text)?).filter(|&count| count > 0).ok_or_else(|| error!(Usage, "it must be at least 1"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million() {
        for text in ["1000000", "1_000_000", "1,000,000", "1e6", "1E+6", "1M", "1000k", "0.001G", "1000000.0"]
        {
            assert_eq!(parse_count(text).unwrap(), 1_000_000, "{text}");
        }
    }

    #[test]
    fn what_is_not_a_count_is_refused() {
        for text in ["", "-1", "1.5", "1,5", "1.000", "1e-3", "M", "1e99", "nan", "2e15", "1.0005k"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
