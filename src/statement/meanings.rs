//! Turns each phrase that a sentence has into facts.

use regex_lite::Captures;

use super::comparison::Findings;
use super::fact::{Anchor, Fact};
use super::layout::VariableId;
use super::lexicon::{ConstraintWords, Meaning};
use super::pattern::pattern;
use super::sentence::{Piece, Sentence};
use super::subject::{Subjects, Wanted};
use super::term::{Function, Name, Term};

/// Where a sentence stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// In a list of constraints.
    Item,
    /// In the input section, with its number there.
    Prose(usize),
    /// In the story, and called a guarantee.
    Guarantee,
    /// In the story, where most words are about something else.
    Story,
}

/// One sentence, as far as it has been read.
pub(super) struct SentenceParser<'a> {
    pub(super) sentence: &'a Sentence,
    pub(super) words: &'static ConstraintWords,
    pub(super) role: Role,
    pub(super) findings: Findings<'a>,
    /// The skeleton, with a dot for each phrase that has been read.
    pub(super) rest: String,
    pub(super) letters: String,
    pub(super) choices: Vec<String>,
}

impl SentenceParser<'_> {
    fn subjects(&self, wanted: Wanted, before: usize) -> Option<Vec<VariableId>> {
        let subjects = Subjects { sentence: self.sentence, names: self.findings.names, rest: &self.rest };
        let found = if self.role == Role::Story && wanted != Wanted::Edge {
            subjects.named(wanted, before)
        } else {
            subjects.find(wanted, before)
        };
        Some(found).filter(|found| !found.is_empty())
    }

    /// `parts` are what the phrase matched.
    pub(super) fn apply(&mut self, meaning: Meaning, parts: &Captures<'_>) -> Option<()> {
        let is_about_kind = matches!(
            meaning,
            Meaning::Word
                | Meaning::Letters(_)
                | Meaning::QuotedLetters
                | Meaning::Permutation
                | Meaning::Graph(_)
                | Meaning::Length(_)
                | Meaning::Distinct
        );
        if self.role == Role::Story && !is_about_kind {
            return None;
        }
        let layout = self.findings.names.layout;
        let start = parts.get(0)?.start();
        let groups: Vec<&str> = parts.iter().skip(1).flatten().map(|group| group.as_str()).collect();
        let last_terms = |count: usize| -> Option<Vec<Term>> {
            groups[groups.len().checked_sub(count)?..]
                .iter()
                .map(|group| layout.spelled_out(&self.sentence.amount(group)?))
                .collect()
        };
        match meaning {
            Meaning::Nothing => Some(()),
            // Prose that gives its bounds in brackets uses such words to explain: "adds d to the towers from l to r".
            Meaning::Value(_)
                if self.role != Role::Item
                    && self
                        .rest
                        .get(..start)
                        .is_some_and(|before| pattern!(r"<C> \) (,|—)").is_match(before)) =>
            {
                Some(())
            }
            Meaning::Value(relations) => self.compare_each(
                self.subjects(Wanted::Number, start)?,
                relations,
                &last_terms(relations.len())?,
            ),
            Meaning::Length(relations) => {
                let bounds = last_terms(relations.len())?;
                let words = self.words_in_or_before(&parts[0], &groups, start)?;
                if let ([word], [Term::Name(name)]) = (&words[..], &bounds[..])
                    && layout.meant_by(name).is_empty()
                {
                    self.findings.facts.push(Fact::NamesLength(name.clone(), *word));
                    return Some(());
                }
                self.compare_each(words, relations, &bounds)
            }
            Meaning::Sign(relation, number) => self.compare_each(
                self.subjects(Wanted::Number, self.rest.len())?,
                &[relation],
                &[Term::Whole(number)],
            ),
            Meaning::NotEmpty => {
                self.compare_each(self.subjects(Wanted::Word, start)?, &["≥"], &[Term::Whole(1)])
            }
            Meaning::Word => self.note_words(start),
            Meaning::Parity(remainder) => self.remainder(start, &Term::Whole(2), remainder),
            Meaning::Prime => {
                let is_prime =
                    |id| Fact::rule(Anchor::LineOf(id), format!("prime({}) = 1", layout[id].label()));
                let subjects = self.subjects(Wanted::Number, start)?;
                self.findings.facts.extend(subjects.into_iter().map(is_prime));
                Some(())
            }
            Meaning::Multiple => self.remainder(start, &last_terms(1)?[0], 0),
            Meaning::Sum => self.sum(groups[0], &last_terms(1)?[0]),
            Meaning::Letters(letters) => {
                self.letters += letters;
                Some(())
            }
            Meaning::QuotedLetters | Meaning::LetterRange => {
                let quoted = self.quoted(&parts[0]);
                self.letters += &quoted.join(if meaning == Meaning::LetterRange { "-" } else { "" });
                quoted.iter().all(|letter| letter.chars().count() == 1).then_some(())
            }
            Meaning::OneOf => {
                self.choices = self.quoted(&pattern!(r"\([^()]*\)").replace_all(groups[0], ""));
                (self.choices.len() > 1).then_some(())
            }
            Meaning::Once => self.once(&parts[0], start),
            Meaning::List(rules) => {
                let lists = self.subjects(Wanted::Many, start)?;
                lists
                    .iter()
                    .try_for_each(|&id| rules.iter().try_for_each(|rule| self.findings.together(rule, &[id])))
            }
            Meaning::SameLength => self.same_length(&parts[0], start),
            Meaning::Permutation => self.permutation(start),
            Meaning::Distinct => self.distinct(start),
            Meaning::DistinctLines => {
                let named = self.named_in(&parts[0]);
                let values = if named.is_empty() { self.subjects(Wanted::Many, start)? } else { named };
                self.findings.together("distinct", &values)
            }
            Meaning::Unequal => self.unequal(&self.subjects(Wanted::Number, self.rest.len())?),
            Meaning::Graph(rule) => self.graph(rule),
            Meaning::NoLoops => self.unequal(&self.subjects(Wanted::Edge, start)?),
        }
    }

    fn named_in(&self, part: &str) -> Vec<VariableId> {
        Subjects { sentence: self.sentence, names: self.findings.names, rest: part }
            .named(Wanted::Any, part.len())
    }

    /// "The length of S is N" names its word within the phrase, and "S is a string of length N" before it.
    fn words_in_or_before(&mut self, phrase: &str, bounds: &[&str], start: usize) -> Option<Vec<VariableId>> {
        let others: Vec<&str> = phrase.split(' ').filter(|word| !bounds.contains(word)).collect();
        let within = self.named_in(&others.join(" "));
        let words = if within.is_empty() { self.subjects(Wanted::Word, start)? } else { within };
        let layout = self.findings.names.layout;
        // "A is a sequence of length N" only repeats the format.
        let words: Vec<VariableId> =
            words.into_iter().filter(|&id| layout[id].is_word || !layout[id].is_list()).collect();
        if self.role == Role::Item && !self.words.sequence.is_match(&self.sentence.skeleton) {
            self.findings.facts.extend(words.iter().map(|&id| Fact::IsWord(id)));
        }
        words.iter().all(|&id| layout[id].is_word).then_some(words)
    }

    /// A word is compared by its length.
    fn measure(&self, id: VariableId) -> Term {
        let variable = &self.findings.names.layout[id];
        if variable.is_word { Term::Call(Function::Length, vec![variable.term()]) } else { variable.term() }
    }

    fn compare_each(&mut self, subjects: Vec<VariableId>, relations: &[&str], bounds: &[Term]) -> Option<()> {
        for id in subjects {
            for (relation, bound) in relations.iter().zip(bounds) {
                self.findings.compare(&self.measure(id), relation, bound)?;
            }
        }
        Some(())
    }

    /// A string of digits looks like a number in the samples. It is named in "the string S" or in "S is a string".
    fn note_words(&mut self, start: usize) -> Option<()> {
        let (before, after) = self.rest.split_at_checked(start)?;
        let after = after.trim_start().strip_prefix("· ").unwrap_or_default();
        let follows = self.words.terms.find(after).filter(|terms| terms.start() == 0);
        let named = follows.or_else(|| self.words.subject.captures(before)?.get(1))?;
        let layout = self.findings.names.layout;
        let words = self.named_in(named.as_str()).into_iter().filter(|&id| !layout.is_a_count(id));
        self.findings.facts.extend(words.map(Fact::IsWord));
        Some(())
    }

    fn remainder(&mut self, start: usize, divisor: &Term, remainder: i128) -> Option<()> {
        self.subjects(Wanted::Number, start)?.into_iter().try_for_each(|id| {
            self.findings.rule_on_lines(
                &Term::operation(self.measure(id), '%', divisor.clone()),
                "=",
                &Term::Whole(remainder),
            )
        })
    }

    fn sum(&mut self, added: &str, most: &Term) -> Option<()> {
        let names = self.findings.names;
        let added = self.words.tests_summed.replace_all(added, "");
        let mut summands: Vec<Term> =
            self.sentence.terms_in(&added).into_iter().filter(|term| *term != Term::Ellipsis).collect();
        if summands.is_empty() && self.words.length.is_match(&added) {
            summands = self
                .subjects(Wanted::Word, self.rest.len())?
                .into_iter()
                .map(|id| self.measure(id))
                .collect();
        }
        summands.first()?;
        for summand in summands {
            let summand = names.layout.spelled_out(&summand.generalised())?;
            let word = summand
                .name()
                .and_then(|name| names.meant(name).into_iter().find(|&id| names.layout[id].is_word));
            let summand = word.map_or(summand, |word| self.measure(word));
            self.findings.compare(&Term::Call(Function::Sum, vec![summand]), "≤", most)?;
        }
        Some(())
    }

    /// The literals and numbers in a part of the skeleton.
    fn quoted(&self, part: &str) -> Vec<String> {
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

    /// Letters are gathered over the whole sentence, as in "lowercase letters and `?`".
    pub(super) fn note_letters(&mut self) -> Option<()> {
        if self.letters.is_empty() && self.choices.is_empty() {
            return Some(());
        }
        let are_numbers =
            self.letters.is_empty() && self.choices.iter().all(|choice| choice.parse::<i128>().is_ok());
        let end = self.rest.len();
        for id in self.subjects(if are_numbers { Wanted::Any } else { Wanted::Word }, end)? {
            if self.letters.is_empty() {
                self.findings.facts.push(Fact::Choices(id, self.choices.clone()));
            } else {
                self.findings.facts.extend((self.role == Role::Item).then_some(Fact::IsWord(id)));
                self.findings.facts.push(Fact::Letters(id, self.letters.clone() + &self.choices.concat()));
            }
        }
        Some(())
    }

    fn once(&mut self, phrase: &str, start: usize) -> Option<()> {
        let layout = self.findings.names.layout;
        let word = *self.subjects(Wanted::Word, start)?.first()?;
        let index = if layout[word].is_indexed() { layout.anchor_of_all(word) } else { None };
        for letter in self.quoted(phrase) {
            let text = format!("count({}, {letter:?}) = 1", layout[word].label());
            self.findings.facts.push(Fact::rule(index.unwrap_or(Anchor::LineOf(word)), text));
        }
        Some(())
    }

    fn same_length(&mut self, phrase: &str, start: usize) -> Option<()> {
        match self.words_in_or_before(phrase, &[], start)?[..] {
            [words] => self.findings.together("same_length", &[words]),
            [first, second] => self.findings.compare(&self.measure(second), "=", &self.measure(first)),
            _ => None,
        }
    }

    fn permutation(&mut self, start: usize) -> Option<()> {
        let layout = self.findings.names.layout;
        for id in self.subjects(Wanted::Many, start)? {
            let first = layout.first_label(&[id]);
            let last = self.findings.names.written(&layout.amount_of(id)?.plus(first - 1), id)?;
            self.findings.facts.extend(Fact::implied_range(id, Term::Whole(first), last));
            self.findings.together("permutation", &[id])?;
        }
        Some(())
    }

    fn distinct(&mut self, start: usize) -> Option<()> {
        let layout = self.findings.names.layout;
        let values = self.subjects(Wanted::Many, start).or_else(|| self.subjects(Wanted::Number, start))?;
        let is_tuple = self
            .sentence
            .terms_in(&self.rest)
            .iter()
            .any(|term| matches!(term, Term::Call(Function::Tuple, _)));
        if !layout[values[0]].is_indexed() {
            return self.unequal(&values);
        }
        if is_tuple {
            return self.findings.together("distinct", &values);
        }
        values.iter().try_for_each(|&id| self.findings.together("distinct", &[id]))?;
        // Whether two lists may share a value is then left open.
        (values.len() == 1).then_some(())
    }

    fn unequal(&mut self, values: &[VariableId]) -> Option<()> {
        for (index, &later) in values.iter().enumerate().skip(1) {
            for &earlier in &values[..index] {
                let [earlier_label, later_label] =
                    [earlier, later].map(|id| self.findings.names.layout[id].label());
                self.findings
                    .facts
                    .push(Fact::rule(Anchor::LineOf(later), format!("{earlier_label} != {later_label}")));
            }
        }
        values.get(1).map(drop)
    }

    fn graph(&mut self, rule: &str) -> Option<()> {
        let layout = self.findings.names.layout;
        let is_one_short = |&id: &VariableId| layout.is_one_short(id);
        let edge = self
            .subjects(Wanted::Edge, 0)
            .filter(|ends| rule != "tree" || ends.iter().all(is_one_short) || self.role != Role::Story);
        let Some(ends) = edge else {
            let parents = layout.ids().find(is_one_short).filter(|_| rule == "tree")?;
            return self.findings.together("parents", &[parents]);
        };
        let vertices = layout
            .ids()
            .find(|&id| layout[id].label().eq_ignore_ascii_case("n") && layout.is_visible(id, ends[0]));
        if let Some(vertices) = vertices {
            let first = layout.first_label(&ends);
            let last = Term::named(&layout[vertices].label()).plus(first - 1);
            self.findings.facts.extend(
                ends.iter().flat_map(|&end| Fact::implied_range(end, Term::Whole(first), last.clone())),
            );
        }
        if rule == "simple" {
            self.unequal(&ends)?;
        }
        self.findings.together(rule, &ends)
    }
}
