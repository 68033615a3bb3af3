//! Reads the time limit and the memory limit.

use std::time::Duration;

use regex_lite::Regex;

use super::judging::{JudgingRule, StatedRule};
use super::pattern::{compiled, pattern};

const TIME_LABEL: &str = "time limit|limit on time|実行時間制限|時間制限";
const MEMORY_LABEL: &str = "memory limit|limit on memory|メモリ(?:使用量)?制限";

/// Each unit's spellings, and what one of it is in milliseconds or in kilobytes.
const TIME_UNITS: [(&str, f64); 2] = [(r"milli\w*|msecs?\b|ms\b|ミリ秒", 1.0), (r"sec\w*|s\b|秒", 1000.0)];
const MEMORY_UNITS: [(&str, f64); 3] = [
    (r"k[ie](?:lo|bi)bytes?|ki?b\b|キロバイト", 1.0),
    (r"me(?:ga|bi)bytes?|mi?b\b|メガバイト", 1024.0),
    (r"gi(?:ga|bi)bytes?|gi?b\b|ギガバイト", 1024.0 * 1024.0),
];

/// An amount outside of this, in those units, was misread.
const PLAUSIBLE: std::ops::RangeInclusive<f64> = 1.0..=1e9;

/// A limit that is announced and cannot be read is given as unread.
pub(super) fn limits(text: &str) -> Vec<StatedRule> {
    let text: String = text.chars().map(half_width).collect();
    let time = limit(&text, TIME_LABEL, &TIME_UNITS).map(|(amount, sentence)| {
        let read = amount.map(|milliseconds| Duration::from_secs_f64(milliseconds / 1000.0));
        StatedRule { rule: JudgingRule::TimeLimit(read), sentence }
    });
    let memory = limit(&text, MEMORY_LABEL, &MEMORY_UNITS).map(|(amount, sentence)| {
        let kilobytes = amount.map(|kilobytes| kilobytes as u64);
        StatedRule { rule: JudgingRule::MemoryLimit { kilobytes }, sentence }
    });
    time.into_iter().chain(memory).collect()
}

/// Japanese text may have `２` for `2`.
fn half_width(letter: char) -> char {
    match letter {
        '！'..='～' => char::from(b'!' + (letter as u32 - '！' as u32) as u8),
        _ => letter,
    }
}

/// The amount, if it can be read, and the words that state it.
fn limit(text: &str, label: &str, units: &[(&str, f64)]) -> Option<(Option<f64>, String)> {
    const FILLER: &str = r"(?:[\s:*$|#=~]|\\[,; ]|\\\w+\{|per test(?: case)?|for this \w+|is|of|は)*";
    let any_unit: Vec<String> = units.iter().map(|(unit, _)| format!("({unit})")).collect();
    let stated = compiled(&format!(
        r"(?i)(?:{label}){FILLER}(\d[\d.,]*(?: \d{{3}})*){FILLER}(?:{})",
        any_unit.join("|")
    ));
    if let Some(found) = stated.captures(text) {
        let unit =
            (0..units.len()).find(|index| found.get(index + 2).is_some()).map(|index| units[index].1)?;
        let amount = number(&found[1], unit).map(|number| number * unit);
        return Some((amount.filter(|amount| PLAUSIBLE.contains(amount)), on_one_line(&found[0])));
    }
    let announced =
        compiled(&format!(r"(?im)(?:^[ \t#*|>-]*|/ *)((?:cpu )?(?:{label}){FILLER}[^\n/]{{0,60}})"));
    announcement(&announced, text).map(|words| (None, words))
}

fn announcement(announced: &Regex, text: &str) -> Option<String> {
    let mut found = announced.captures_iter(text).map(|found| on_one_line(&found[1]));
    found.find(|words| !words.to_lowercase().contains("exceeded"))
}

/// In `1,500 ms` the comma parts thousands, and in `1,500 s` or `0,5 s` it is the decimal mark.
fn number(digits: &str, unit: f64) -> Option<f64> {
    let is_large_unit = unit == 1000.0 || unit > 1024.0;
    let is_grouped = pattern!(r"^[1-9]\d{0,2}([., ]\d{3})+$").is_match(digits);
    if is_grouped && !is_large_unit {
        digits.replace(['.', ',', ' '], "").parse().ok()
    } else {
        digits.replace(',', ".").parse().ok()
    }
}

fn on_one_line(words: &str) -> String {
    words.replace(['*', '$', '#', '|'], " ").split_whitespace().collect::<Vec<_>>().join(" ")
}
