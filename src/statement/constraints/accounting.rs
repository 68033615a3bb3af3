//! Decides whether a sentence was used whole, by what no phrase took out of it. Any other is listed.

use super::fact::Fact;
use super::parser::{Role, SentenceParser};
use crate::statement::format::layout::Times;
use crate::statement::lexicon::Framing;
use crate::statement::pattern::{look_up, pattern};
use crate::statement::text::term::Term;

/// Prose counts from 0 or from 1, and speaks of halves and pairs, without bounding anything.
const GREATEST_PLAIN_NUMBER: i128 = 2;

impl SentenceParser<'_> {
    pub(crate) fn asks_no_more(&self) -> bool {
        if self.has_guessed || self.sentence.has_unread_formula {
            return false;
        }
        let rest = self.words.guarantee_opening.replace_all(&self.rest, "");
        let is_free_prose = matches!(self.role, Role::Prose(_)) && rest.len() == self.rest.len();
        let numbers = self.stray_numbers(&rest);
        if self.is_all_filler(&rest) && numbers.is_empty() {
            return true;
        }
        let is_plain =
            |number: &Term| number.constant().is_some_and(|number| number.abs() <= GREATEST_PLAIN_NUMBER);
        is_free_prose
            && self.tells_or_explains()
            && numbers.iter().all(is_plain)
            && !self.words.cues.is_match(&rest)
            && !self.has_unknown_qualifier(&rest)
    }

    /// Whether values are counted out with a word that no rule knows, as in "n squarefree integers".
    fn has_unknown_qualifier(&self, rest: &str) -> bool {
        let is_unknown = |word: &str| {
            let unused = self.words.filler.replace_all(word, "");
            !self.words.plain_qualifier.is_match(word) && unused.contains(char::is_alphabetic)
        };
        self.words.qualifiers.captures_iter(rest).any(|parts| parts[1].split(' ').any(is_unknown))
    }

    /// The words that describe a subject are used too, unless they restrict it.
    fn is_all_filler(&self, rest: &str) -> bool {
        let has_subject = self.findings.facts.iter().any(|fact| !matches!(fact, Fact::Legend(_)));
        let is_told = self.layout().is_told();
        let topic = &self.sentence.lexicon().subjects.topic;
        let rest = if has_subject && is_told && !self.words.cues.is_match(rest) {
            topic.replace_all(rest, " ")
        } else {
            rest.into()
        };
        let rest = self.words.filler.replace_all(&rest, "");
        // Comparisons have been read, but a formula alone says nothing that was.
        pattern!("^(<T>|<C>|[,.:;()·—…= -])*$").is_match(&rest)
    }

    pub(crate) fn brings_in_a_variable(&self) -> bool {
        let number = self.findings.names.sentence;
        number.is_some() && self.layout().variables.iter().any(|variable| variable.sentence == number)
    }

    /// Whether the sentence tells the format, or what a value means. Such sentences have words of any kind.
    fn tells_or_explains(&self) -> bool {
        let skeleton = &self.sentence.skeleton;
        // Pasted text has no fence around a format that is drawn.
        let is_drawn = 4 * pattern!("<T>").find_iter(skeleton).count() >= 3 * skeleton.split(' ').count();
        is_drawn
            || self.brings_in_a_variable()
            || self.words.tells_format.is_match(skeleton)
            || self.words.explains.is_match(skeleton)
            || self.findings.facts.iter().any(|fact| matches!(fact, Fact::Legend(_)))
    }

    /// Those that count no lines or values, end no input, and are in no legend.
    fn stray_numbers(&self, rest: &str) -> Vec<Term> {
        let framing = look_up(&self.sentence.lexicon().format.framings, &self.sentence.skeleton);
        if framing == Some(Framing::LastLine) && matches!(self.layout().tests(), Some(Times::Until(_))) {
            return Vec::new();
        }
        let is_in_legend =
            |number: &Term| self.layout().legend.iter().any(|symbol| symbol.text == number.to_string());
        let mut terms = self.sentence.terms_in(&self.words.counting.replace_all(rest, ""));
        terms.retain(|term| term.is_number() && !is_in_legend(term));
        terms
    }
}
