//! Guesses what a sentence that was not understood is about.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::pattern::table;
use crate::shape::{Suspect, Topic};

static TOPICS: LazyLock<Vec<(Regex, Topic)>> = LazyLock::new(|| {
    table(&[
        (
            r"(?i)\b(odd|even|parity|multiple of|divis\w+|divides)\b|equiv|≡|偶数|奇数|倍数|約数",
            Topic::Divisibility,
        ),
        (r"(?i)\b(distinct|differ\w*|unique|same|twice|origin)\b|\\ne|≠|異な|原点", Topic::Differences),
        (
            r"(?i)\b(contain|occur|appear|exactly|at least one|balanced|bracket|parenthes|indices|times)|`s\b|含|ちょうど|ずつ|括弧",
            Topic::Counts,
        ),
        (
            r"(?i)\b(begin|start|end|lead|trail)(s|ing|ning)?\b|\b(first|last) (char|letter|digit|element)|先頭|末尾|最初|最後",
            Topic::Ends,
        ),
        (r"(?i)\\[lg][et]|[<>≤≥]|\b(exceed\w*|at most|sorted|order|sum)\b|以下|以上|昇順|総和", Topic::Order),
    ])
});

pub(crate) fn suspect(sentence: &str) -> Suspect<'_> {
    let topics = TOPICS.iter().filter(|(cue, _)| cue.is_match(sentence)).map(|&(_, topic)| topic).collect();
    Suspect { sentence, topics }
}
