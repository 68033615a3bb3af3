//! One sentence, as far as it has been read.

use regex_lite::Captures;

use super::comparison::Findings;
use super::fact::{Anchor, Fact};
use super::subject::{Subjects, Wanted};
use crate::statement::format::layout::{Layout, VariableId};
use crate::statement::lexicon::ConstraintWords;
use crate::statement::pattern::pattern;
use crate::statement::text::sentence::{Piece, Sentence};
use crate::statement::text::term::{Function, Name, Term};

/// Where a sentence stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// In a list of constraints.
    Item,
    /// In the input section, with its number there.
    Prose(usize),
    /// Elsewhere, and worded as a guarantee.
    Guarantee,
    /// In the story, where most words are about something else.
    Story,
}

pub(crate) struct SentenceParser<'a> {
    pub(crate) sentence: &'a Sentence,
    pub(crate) words: &'static ConstraintWords,
    pub(crate) role: Role,
    pub(crate) findings: Findings<'a>,
    /// The skeleton, with a dot for each phrase that has been read.
    pub(crate) rest: String,
    /// Letters are gathered over the whole sentence, as in "lowercase letters and `?`".
    pub(crate) letters: Vec<String>,
    pub(crate) choices: Vec<String>,
    /// Whether some phrase may mean something else than it was taken for.
    pub(crate) has_guessed: bool,
}

/// What a row of the lexicon has matched.
pub(crate) struct Phrase<'a> {
    /// Where its dot is in the rest.
    pub(crate) start: usize,
    pub(crate) text: &'a str,
    /// Those that took part.
    pub(crate) groups: Vec<&'a str>,
}

impl<'a> Phrase<'a> {
    pub(crate) fn of(parts: &Captures<'a>) -> Option<Self> {
        let whole = parts.get(0)?;
        let groups = parts.iter().skip(1).flatten().map(|group| group.as_str()).collect();
        Some(Self { start: whole.start(), text: whole.as_str(), groups })
    }

    /// Its text, less each word that is a group.
    pub(crate) fn without_groups(&self) -> String {
        let others: Vec<&str> = self.text.split(' ').filter(|word| !self.groups.contains(word)).collect();
        others.join(" ")
    }
}

impl<'a> SentenceParser<'a> {
    pub(crate) fn layout(&self) -> &'a Layout {
        self.findings.names.layout
    }

    pub(crate) fn before(&self, phrase: &Phrase<'_>) -> &str {
        self.rest.get(..phrase.start).unwrap_or_default()
    }

    pub(crate) fn searching<'s>(&'s self, rest: &'s str, wanted: Wanted) -> Subjects<'s> {
        Subjects { sentence: self.sentence, names: self.findings.names, rest, wanted }
    }

    /// What a phrase that starts there is about. The story must name it.
    pub(crate) fn subjects(&mut self, wanted: Wanted, start: usize) -> Option<Vec<VariableId>> {
        let search = self.searching(&self.rest, wanted);
        let subject = if self.role == Role::Story { search.named(start).into() } else { search.find(start) };
        // A guarantee may as well be about the answer.
        if subject.is_guess && self.role == Role::Guarantee {
            return None;
        }
        self.has_guessed |= subject.is_guess && !subject.ids.is_empty();
        Some(subject.ids).filter(|ids| !ids.is_empty())
    }

    /// The formula or the single element that a phrase is about, as in "n + m is even".
    pub(crate) fn formula_before(&self, phrase: &Phrase<'_>) -> Option<Term> {
        let before = self.before(phrase);
        let piece = pattern!("<T>").find_iter(before).last()?;
        let [term] = &self.sentence.terms_in(piece.as_str())[..] else { return None };
        let is_subject = self.sentence.lexicon().subjects.link.is_match(&before[piece.end()..]);
        let term = self.layout().spelled_out(term)?;
        let is_more_than_a_name = match &term {
            Term::Name(name) => self.findings.names.is_one_element(name),
            Term::Call(Function::Bars, inner) => inner[0].name().is_none(),
            _ => matches!(
                term,
                Term::Operation(..) | Term::Call(Function::Sum | Function::Min | Function::Max, _)
            ),
        };
        (is_subject && !term.is_number() && is_more_than_a_name).then_some(term)
    }

    /// The numbers that a phrase is about.
    pub(crate) fn quantities(&mut self, phrase: &Phrase<'_>) -> Option<Vec<Term>> {
        if let Some(formula) = self.formula_before(phrase) {
            return Some(vec![formula]);
        }
        let subjects = match self.role {
            // The story's "n even numbers" says nothing of n.
            Role::Story => Some(self.searching(&self.rest, Wanted::Number).modified(phrase.start))
                .filter(|ids| !ids.is_empty())?,
            _ => self.subjects(Wanted::Number, phrase.start)?,
        };
        Some(subjects.into_iter().map(|id| self.measure(id)).collect())
    }

    pub(crate) fn named_in(&self, part: &str) -> Vec<VariableId> {
        self.searching(part, Wanted::Any).named(part.len())
    }

    /// What so many of a phrase's last groups stand for.
    pub(crate) fn amounts(&self, phrase: &Phrase<'_>, count: usize) -> Option<Vec<Term>> {
        let groups = &phrase.groups[phrase.groups.len().checked_sub(count)?..];
        groups.iter().map(|group| self.layout().spelled_out(&self.sentence.amount(group)?)).collect()
    }

    /// A word is compared by its length.
    pub(crate) fn measure(&self, id: VariableId) -> Term {
        let variable = &self.findings.names.layout[id];
        if variable.is_word { Term::Call(Function::Length, vec![variable.term()]) } else { variable.term() }
    }

    pub(crate) fn compare_each(
        &mut self,
        subjects: &[VariableId],
        relations: &[&str],
        bounds: &[Term],
    ) -> Option<()> {
        let terms: Vec<Term> = subjects.iter().map(|&id| self.measure(id)).collect();
        self.compare_terms(&terms, relations, bounds)
    }

    pub(crate) fn compare_terms(
        &mut self,
        terms: &[Term],
        relations: &[&str],
        bounds: &[Term],
    ) -> Option<()> {
        for term in terms {
            for (relation, bound) in relations.iter().zip(bounds) {
                self.findings.compare(term, relation, bound)?;
            }
        }
        Some(())
    }

    /// A rule on the line of each variable, which is made from its name in the shape.
    pub(crate) fn rule_for_each(&mut self, ids: &[VariableId], rule: impl Fn(&str) -> String) {
        let layout = self.layout();
        self.findings
            .facts
            .extend(ids.iter().map(|&id| Fact::rule(Anchor::LineOf(id), rule(&layout[id].label()))));
    }

    /// The literals and numbers in a part of the skeleton.
    pub(crate) fn quoted(&self, part: &str) -> Vec<String> {
        // Pasted text has lost its quotes.
        let is_unknown =
            |name: &Name| name.subscripts.is_empty() && self.findings.names.meant(name).is_empty();
        let is_text = |term: &&Term| {
            matches!(term, Term::Whole(_))
                || term.constant().is_some_and(|number| number < 0)
                || term.name().is_some_and(is_unknown)
        };
        let texts = |piece: &Piece| match piece {
            Piece::Literal(text) => vec![text.clone()],
            Piece::Terms(terms) => terms.iter().filter(is_text).map(Term::to_string).collect(),
            Piece::Chain(_) => Vec::new(),
        };
        self.sentence.pieces_in(part).flat_map(texts).collect()
    }
}
