//! Reads the time limit and the memory limit.

use std::time::Duration;

use crate::statement::lexicon::{Language, Unit};
use crate::statement::pattern::{Pattern, head, on_one_line, pattern};
use crate::statement::stated_rule::{JudgingRule, StatedRule};
use crate::statement::text::markup::with_plain_letters;

/// Of a limit that could not be read.
const LONGEST_QUOTE: usize = 60;

/// An amount outside of this, in milliseconds or kilobytes, was misread.
const PLAUSIBLE: std::ops::RangeInclusive<f64> = 1.0..=1e9;

/// A limit that is announced and cannot be read is given as unread.
pub(crate) fn limits(text: &str) -> Vec<StatedRule> {
    let text = with_plain_letters(text);
    let words = || Language::ALL.into_iter().map(|language| &language.lexicon().limits);
    let time = limit(&text, words().map(|words| &words.time)).map(|(amount, sentence)| {
        let read = match amount {
            Some(Unit::Milliseconds(amount)) => Some(Duration::from_secs_f64(amount / 1000.0)),
            _ => None,
        };
        StatedRule { rule: JudgingRule::TimeLimit(read), sentence }
    });
    let memory = limit(&text, words().map(|words| &words.memory)).map(|(amount, sentence)| {
        let kilobytes = if let Some(Unit::Kilobytes(amount)) = amount { Some(amount as u64) } else { None };
        StatedRule { rule: JudgingRule::MemoryLimit { kilobytes }, sentence }
    });
    let mut extras = Vec::new();
    if let Some(words) = words().find(|words| words.gives_extra.is_match(&text)) {
        let extra = |rule, limit: &StatedRule| StatedRule { rule, sentence: limit.sentence.clone() };
        extras.extend(
            time.iter()
                .filter(|_| !words.no_extra_time.is_match(&text))
                .map(|time| extra(JudgingRule::ExtraTime, time)),
        );
        extras.extend(memory.iter().map(|memory| extra(JudgingRule::ExtraMemory, memory)));
    }
    time.into_iter().chain(memory).chain(extras).collect()
}

/// The amount, if it can be read, and the words that state it.
fn limit<'a>(text: &str, labels: impl Iterator<Item = &'a Pattern>) -> Option<(Option<Unit>, String)> {
    let mut unread = None;
    for label in labels.flat_map(|label| label.find_iter(text)) {
        let after = &text[label.end()..];
        if let Some((amount, length)) = amount(after) {
            return Some((amount, without_markup(&text[label.start()..label.end() + length])));
        }
        // A limit that is only spoken of does not open its line.
        let before = text[..label.start()].trim_end_matches([' ', '\t', '#', '*', '|', '>', '-']);
        let rest: String =
            after.chars().take_while(|letter| !"\n/".contains(*letter)).take(LONGEST_QUOTE).collect();
        if (before.is_empty() || before.ends_with(['\n', '/'])) && !rest.to_lowercase().contains("exceeded") {
            unread = unread.or_else(|| Some((None, without_markup(&[label.as_str(), &rest].concat()))));
        }
    }
    unread
}

/// The number and unit with which a text starts, unless they make no sense; and their length there.
fn amount(text: &str) -> Option<(Option<Unit>, usize)> {
    let found = pattern!(r"^(\d[\d.,]*(?: \d{3})*)(?:[\s*$~]|\\[,; ]|\\\w+\{)*").captures(head(text))?;
    let after = head(&text[found[0].len()..]);
    let mut units = Language::ALL.into_iter().flat_map(|language| &language.lexicon().limits.units);
    let (name, unit) = units.find_map(|(pattern, unit)| Some((pattern.find(after)?, *unit)))?;
    let scaled = |size: f64| {
        number(&found[1], size).map(|number| number * size).filter(|amount| PLAUSIBLE.contains(amount))
    };
    let amount = match unit {
        Unit::Milliseconds(size) => scaled(size).map(Unit::Milliseconds),
        Unit::Kilobytes(size) => scaled(size).map(Unit::Kilobytes),
    };
    Some((amount, found[0].len() + name.len()))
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

fn without_markup(words: &str) -> String {
    on_one_line(&words.replace(['*', '$', '#', '|'], " "))
}
