//! What a lexicon must say of its language.
//!
//! The patterns for the format and for constraints match a sentence's skeleton, as `sentence.rs` makes it. An entry
//! that a language leaves out matches nothing.

use super::meaning::{Framing, Heading, Meaning, Noun, Part, Unit};
use crate::shape::Topic;
use crate::statement::pattern::{Pattern, Table, first_group};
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
    pub(crate) subjects: SubjectWords,
    pub(crate) subtasks: SubtaskWords,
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
    /// From one line to another. Two groups have their numbers.
    pub(crate) line_range: Pattern,
    /// Many lines, with no word of how many.
    pub(crate) uncounted_lines: Pattern,
    /// The first row that matches is taken.
    pub(crate) framings: Table<Framing>,
    /// Such as "n integers". A group has the count, which is 1 if there is none. The earliest match is taken.
    pub(crate) amounts: Table<Noun>,
    /// It holds a word, if nothing is counted.
    pub(crate) holds_word: Pattern,
    /// The names that directly follow such as "two integers".
    pub(crate) announced: Pattern,
    /// What follows a name that only picks or counts something, as in "the i-th".
    pub(crate) after_reference: Pattern,
    /// What follows any other name, if it may be one that is given.
    pub(crate) after_mention: Pattern,
    /// All that stands between two names that share their description.
    pub(crate) joining: Pattern,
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
    /// What only allows something, or gives an example, with its comparisons. It is taken out first.
    pub(crate) permission: Pattern,
    /// Words under which a phrase asks less than it seems to, such as "if" or "or".
    pub(crate) hedge: Pattern,
    /// A sentence that denies such a phrase.
    pub(crate) negation: Pattern,

    // What a phrase or a comparison is about
    /// A kind of query. A group has its number.
    pub(crate) query_kind: Pattern,
    /// The number of tests, within what is said to be added up.
    pub(crate) tests_summed: Pattern,
    pub(crate) length: Pattern,
    /// An absolute value.
    pub(crate) magnitude: Pattern,
    pub(crate) sequence: Pattern,
    pub(crate) directed: Pattern,
    /// A symbol whose meaning is given. A group has it.
    pub(crate) legend: Pattern,

    // How comparisons are joined
    /// Comparisons on which others depend.
    pub(crate) condition: Pattern,
    pub(crate) alternatives: Pattern,

    // Whether a sentence restricts anything
    /// In a sentence of the story, that it may say what the input is.
    pub(crate) introduces: Pattern,
    /// Where such a sentence turns to the task, after which it says nothing of the input.
    pub(crate) task: Pattern,
    /// In such a sentence, that what it speaks of is the input.
    pub(crate) is_given: Pattern,
    /// In such a sentence, that it may restrict the input.
    pub(crate) restricts: Pattern,
    /// In a sentence of any section, that it certainly does.
    pub(crate) guarantees: Pattern,
    /// The words that only announce a guarantee.
    pub(crate) guarantee_opening: Pattern,
    /// In prose, that `x = 1` says what a value means.
    pub(crate) explains_values: Pattern,
    /// What is left of prose, with `·` for a phrase, if that only describes a value.
    pub(crate) describes: Pattern,
    /// A sentence that tells the format, though it may bring in no value.
    pub(crate) tells_format: Pattern,
    /// A sentence that says what a value means, or what is done with it.
    pub(crate) explains: Pattern,
    /// A number that counts or picks lines, values or kinds of query.
    pub(crate) counting: Pattern,
    /// Words that join a constraint's parts, or that restrict nothing by themselves.
    pub(crate) filler: Pattern,
    /// Words that announce a restriction.
    pub(crate) cues: Pattern,
    /// The words between a count and the values that it counts. Each may restrict those, unless it is plain or filler.
    pub(crate) qualifiers: Pattern,
    pub(crate) plain_qualifier: Pattern,
    /// What a sentence that was not understood is about. These match its text.
    pub(crate) topics: Table<Topic>,
}

/// How a sentence says what it is about.
#[derive(Default)]
pub(crate) struct SubjectWords {
    /// Terms that are joined as by "and".
    pub(crate) terms: Pattern,
    /// The opening of "S is a string". A group has the terms.
    pub(crate) opening: Pattern,
    /// A phrase's dot, and the terms that it goes with, as in "positive integers n and m". A group has them.
    pub(crate) modified: Pattern,
    /// What is spoken of, as in "the weight of a crate is". A group has it.
    pub(crate) topic: Pattern,
    /// A topic that is the output, or is worked out from the input, as a product is.
    pub(crate) derived: Pattern,
    /// All that stands between a formula and a phrase about it.
    pub(crate) link: Pattern,
    /// A topic that is all the input's values.
    pub(crate) everything: Pattern,
    /// A whole word that tells no variable from another.
    pub(crate) generic: Pattern,
    /// A whole word. A group has it without its endings.
    pub(crate) stem: Pattern,
}

impl SubjectWords {
    /// Those of a text's telling words, the last first.
    pub(crate) fn stems<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let telling = text.rsplit(' ').filter(|word| !self.generic.is_match(word));
        telling.filter_map(|word| first_group(&self.stem.captures(word)?)).collect()
    }
}

/// These match a line's text.
#[derive(Default)]
pub(crate) struct SubtaskWords {
    /// A sentence outside of the section on scoring that is about a subtask.
    pub(crate) in_passing: Pattern,
    /// A group has their number.
    pub(crate) points: Pattern,
    /// All the words that name a subtask and its points, and ask nothing.
    pub(crate) opening: Pattern,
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
#[derive(Default)]
pub(crate) struct LimitWords {
    /// Each matches all that stands before the amount.
    pub(crate) time: Pattern,
    pub(crate) memory: Pattern,
    /// The statements of a judge that raises its limits for slower languages.
    pub(crate) gives_extra: Pattern,
    /// That it does not raise the time limit here.
    pub(crate) no_extra_time: Pattern,
    /// Each matches the start of what follows an amount. Those of English serve every language.
    pub(crate) units: Table<Unit>,
}
