//! What a lexicon must say of its language.
//!
//! The patterns for the format and for constraints match a sentence's skeleton, as `sentence.rs` makes it. An entry
//! that a language leaves out matches nothing.

use super::meaning::{Heading, Meaning, Noun, Part, Unit};
use crate::shape::Topic;
use crate::statement::pattern::{Pattern, Table};
use crate::statement::stated_rule::JudgingRule;

pub(crate) struct Lexicon {
    /// Each matches a whole title, in lower case.
    pub(crate) headings: Table<Heading>,
    /// Words that stand for digits or signs, each with what replaces it.
    pub(crate) rewrites: Table<&'static str>,
    /// A line that is prose, and so no part of a sample's answer.
    pub(crate) prose_line: Pattern,
    /// Numbers that are written as words.
    pub(crate) numbers: &'static [(&'static str, i128)],
    pub(crate) format: FormatWords,
    pub(crate) constraints: ConstraintWords,
    pub(crate) output: OutputWords,
    pub(crate) limits: LimitWords,
}

/// How prose tells the layout of the input.
#[derive(Default)]
pub(crate) struct FormatWords {
    /// A sentence that tells nothing of it.
    pub(crate) aside: Pattern,
    /// Where a sentence turns to another line.
    pub(crate) turn: Pattern,
    /// A clause that says that something is given.
    pub(crate) gives: Pattern,
    /// A clause that opens a line, and does not go on about the last one.
    pub(crate) opens_line: Pattern,
    /// So many lines. A group has their number.
    pub(crate) lines: Pattern,
    pub(crate) counts_tests: Pattern,
    /// Such as "n integers". A group has the count, which is 1 if there is none. The earliest match is taken.
    pub(crate) amounts: Table<Noun>,
    /// It holds a word, if nothing is counted.
    pub(crate) holds_word: Pattern,
    /// The names that directly follow such as "two integers".
    pub(crate) announced: Pattern,
    /// What follows a name that only picks or counts something, as in "the i-th".
    pub(crate) after_reference: Pattern,
    /// Where a clause begins to explain what it gave.
    pub(crate) explanation: Pattern,
}

/// How a sentence restricts the input.
#[derive(Default)]
pub(crate) struct ConstraintWords {
    /// Rows are tried in order, and each takes its words out of the sentence. A new wording is a new row.
    pub(crate) phrases: Table<Meaning>,
    /// These stand among other phrases' words, so they are looked for before any is taken out.
    pub(crate) overlapping_phrases: Table<Meaning>,
    /// A sentence that denies such a phrase.
    pub(crate) negation: Pattern,

    // What a phrase is about
    /// Terms that are joined as by "and".
    pub(crate) terms: Pattern,
    /// The opening of "S is a string". A group has the terms.
    pub(crate) subject: Pattern,
    /// A kind of query. A group has its number.
    pub(crate) query_kind: Pattern,
    /// The number of tests, within what is said to be added up.
    pub(crate) tests_summed: Pattern,
    pub(crate) length: Pattern,
    pub(crate) sequence: Pattern,

    // How comparisons are joined
    /// Comparisons on which others depend.
    pub(crate) condition: Pattern,
    pub(crate) alternatives: Pattern,

    // Whether a sentence restricts anything
    /// In a sentence of the story, that it may say what the input is.
    pub(crate) introduces: Pattern,
    /// In such a sentence, that it certainly does.
    pub(crate) guarantees: Pattern,
    /// The words that only announce a guarantee.
    pub(crate) guarantee_opening: Pattern,
    /// In prose, that `x = 1` says what a value means.
    pub(crate) explains_values: Pattern,
    /// What is left of prose, with `·` for a phrase, if that only describes a value.
    pub(crate) describes: Pattern,
    /// Words that join a constraint's parts, or that restrict nothing by themselves.
    pub(crate) filler: Pattern,
    /// Words that announce a restriction.
    pub(crate) cues: Pattern,
    /// What a sentence that was not understood is about. These match its text.
    pub(crate) topics: Table<Topic>,
}

/// How an output is judged. These match a sentence's text, in lower case and without markup.
///
/// To miss that several answers are right would accuse a right program, whereas to suspect it wrongly only leaves a
/// failure undecided. So those patterns are generous.
pub(crate) struct OutputWords {
    /// A sentence has the meaning of the first row that it matches.
    pub(crate) rules: Table<(JudgingRule, Part)>,
    /// As in "Other outputs, such as 2 1, are also accepted".
    pub(crate) another_output: Pattern,
    pub(crate) absolute: Pattern,
    pub(crate) relative: Pattern,
    /// That -1 is to be printed.
    pub(crate) prints_minus_one: Pattern,
}

/// These match the statement's text.
pub(crate) struct LimitWords {
    /// Each matches all that stands before the amount.
    pub(crate) time: Pattern,
    pub(crate) memory: Pattern,
    /// Each matches the start of what follows an amount. Those of English serve every language.
    pub(crate) units: Table<Unit>,
}
