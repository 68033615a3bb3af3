//! Guesses what a sentence that was not understood is about.

use std::sync::LazyLock;

use super::lexicon::Language;
use super::pattern::{Table, table};
use crate::shape::{Suspect, Topic};

static SIGNS: LazyLock<Table<Topic>> = LazyLock::new(|| {
    table(
        &[],
        &[
            ("equiv|≡", Topic::Divisibility),
            (r"\\ne|≠", Topic::Differences),
            (r"\\[lg][et]|[<>≤≥]", Topic::Order),
        ],
    )
});

pub(crate) fn suspect(sentence: &str) -> Suspect<'_> {
    let cues = Language::of(sentence).lexicon().constraints.topics.iter().chain(SIGNS.iter());
    let topics = cues.filter(|(cue, _)| cue.is_match(sentence)).map(|&(_, topic)| topic).collect();
    Suspect { sentence, topics }
}
