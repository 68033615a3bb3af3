//! Turns each phrase that a sentence has into facts. Those about words are in `letters.rs`.

use super::fact::{Anchor, Fact};
use super::parser::{Phrase, Role, SentenceParser};
use super::subject::Wanted;
use crate::statement::format::layout::{Times, VariableId};
use crate::statement::lexicon::Meaning;
use crate::statement::pattern::pattern;
use crate::statement::text::term::{Function, Term};

impl SentenceParser<'_> {
    /// `None` if the phrase has no subject, or a shape cannot say it.
    pub(crate) fn apply(&mut self, meaning: Meaning, phrase: &Phrase<'_>) -> Option<()> {
        // The story's numbers and symbols are more often about the task.
        let is_about_kind = matches!(
            meaning,
            Meaning::Word
                | Meaning::Letters(_)
                | Meaning::QuotedLetters
                | Meaning::Length(_)
                | Meaning::Permutation
                | Meaning::Graph(_)
        );
        if self.role == Role::Story && !is_about_kind && !meaning.is_a_property() {
            return None;
        }
        match meaning {
            Meaning::Nothing => Some(()),
            Meaning::Value(relations) => self.value(relations, phrase),
            Meaning::Sign(relation, number) => {
                let quantities = self.quantities(phrase)?;
                self.compare_terms(&quantities, &[relation], &[Term::Whole(number)])
            }
            Meaning::Bits(bits) => {
                let (quantities, half) = (self.quantities(phrase)?, 1 << (bits - 1));
                self.compare_terms(&quantities, &["≥", "<"], &[Term::Whole(-half), Term::Whole(half)])
            }
            Meaning::Real => {
                let subjects = self.subjects(Wanted::Number, phrase.start)?;
                subjects.iter().any(|&id| self.layout()[id].is_real()).then_some(())
            }
            Meaning::Parity(remainder) => self.remainder(phrase, &Term::Whole(2), remainder),
            Meaning::Multiple => self.remainder(phrase, &self.amounts(phrase, 1)?[0], 0),
            Meaning::Prime => self.each_gives(phrase, |number| Term::Call(Function::Prime, vec![number]), 1),
            Meaning::Sum(relation) => self.sum(phrase.groups[0], relation, &self.amounts(phrase, 1)?[0]),
            Meaning::Tests => self.most_tests(&self.amounts(phrase, 1)?[0]),

            Meaning::Word => self.note_words(phrase),
            Meaning::Length(relations) => self.length(relations, phrase),
            Meaning::NotEmpty => {
                let words = self.subjects(Wanted::Word, phrase.start)?;
                self.compare_each(&words, &["≥"], &[Term::Whole(1)])
            }
            Meaning::SameLength => self.same_length(phrase),
            Meaning::Letters(letters) => {
                self.letters.push(letters.to_owned());
                Some(())
            }
            Meaning::QuotedLetters | Meaning::LetterRange => {
                self.gather_letters(phrase, meaning == Meaning::LetterRange)
            }
            Meaning::OneOf => self.gather_choices(phrase),
            Meaning::Count(relation) => self.count(relation, phrase),
            Meaning::Balanced => self.balanced(phrase),
            Meaning::EndLetter(end, relation) => self.end_letter(end, relation, phrase),
            Meaning::NoLeadingZero => self.no_leading_zero(phrase),

            Meaning::List(rules) => {
                let lists = self.subjects(Wanted::Many, phrase.start)?;
                lists
                    .iter()
                    .try_for_each(|&id| rules.iter().try_for_each(|rule| self.findings.together(rule, &[id])))
            }
            Meaning::Permutation => self.permutation(phrase),
            Meaning::Distinct => self.distinct(phrase),
            Meaning::DistinctLines => self.distinct_places(phrase),
            Meaning::Unequal => {
                let values = self.subjects(Wanted::Number, self.rest.len())?;
                self.unequal(&values)
            }
            Meaning::Graph(rule) => self.graph(rule),
            Meaning::NoLoops => self.unequal(&self.findings.names.edge()?),
        }
    }

    /// The words before the phrase may say that it bounds a length, or an absolute value.
    fn value(&mut self, relations: &[&str], phrase: &Phrase<'_>) -> Option<()> {
        let before = self.before(phrase).to_owned();
        // Prose that gives its bounds in brackets uses such words to explain: "adds d to the towers from l to r".
        if self.role != Role::Item && pattern!(r"<C> \) (,|—)").is_match(&before) {
            return Some(());
        }
        let (layout, bounds) = (self.layout(), self.amounts(phrase, relations.len())?);
        if let Some(formula) = self.formula_before(phrase) {
            return self.compare_terms(&[formula], relations, &bounds);
        }
        let is_length = self.words.length.is_match(&before);
        if is_length
            && let Some(words) = self.subjects(Wanted::Word, phrase.start)
            && words.iter().all(|&id| layout[id].is_word)
        {
            return self.compare_each(&words, relations, &bounds);
        }
        let subjects = self.subjects(Wanted::Number, phrase.start)?;
        let named = self.named_in(&before);
        // The length of a number is how many digits it has.
        if is_length
            && subjects
                .iter()
                .any(|id| !named.contains(id) && !self.words.length.is_match(&layout[*id].description))
        {
            return None;
        }
        if !self.words.magnitude.is_match(&before) {
            return self.compare_each(&subjects, relations, &bounds);
        }
        let magnitude = |&id: &VariableId| Term::Call(Function::Bars, vec![layout[id].term()]);
        let magnitudes: Vec<Term> = subjects.iter().map(magnitude).collect();
        self.compare_terms(&magnitudes, relations, &bounds)
    }

    fn remainder(&mut self, phrase: &Phrase<'_>, divisor: &Term, remainder: i128) -> Option<()> {
        self.each_gives(phrase, |dividend| Term::operation(dividend, '%', divisor.clone()), remainder)
    }

    /// A formula has this result for each number that the phrase is about.
    fn each_gives(
        &mut self,
        phrase: &Phrase<'_>,
        formula: impl Fn(Term) -> Term,
        result: i128,
    ) -> Option<()> {
        for quantity in self.quantities(phrase)? {
            self.findings.rule_on_lines(&formula(quantity), "=", &Term::Whole(result))?;
        }
        Some(())
    }

    fn sum(&mut self, added: &str, relation: &str, most: &Term) -> Option<()> {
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
        if summands.is_empty()
            && let Some([only]) = self.subjects(Wanted::Many, self.rest.len()).as_deref()
        {
            summands.push(self.measure(*only));
            self.has_guessed |= !self
                .sentence
                .lexicon()
                .subjects
                .stems(&added)
                .iter()
                .all(|stem| names.layout[*only].description.contains(stem));
        }
        summands.first()?;
        for summand in summands {
            let summand = names.layout.spelled_out(&summand.generalised())?;
            let word = summand
                .name()
                .and_then(|name| names.meant(name).into_iter().find(|&id| names.layout[id].is_word));
            let summand = word.map_or(summand, |word| self.measure(word));
            self.findings.compare(&Term::Call(Function::Sum, vec![summand]), relation, most)?;
        }
        Some(())
    }

    fn most_tests(&mut self, most: &Term) -> Option<()> {
        let layout = self.layout();
        if let Times::Counted(count) = layout.tests()? {
            return self.findings.compare(count, "≤", most);
        }
        self.findings
            .facts
            .push(Fact::rule(Anchor::LineOf(layout.ids().next()?), format!("index <= {}", most.constant()?)));
        Some(())
    }

    fn permutation(&mut self, phrase: &Phrase<'_>) -> Option<()> {
        let layout = self.layout();
        for id in self.subjects(Wanted::Many, phrase.start)? {
            let is_too_great =
                |seen: &String| seen.parse().ok().is_none_or(|value: usize| value > layout[id].seen.len());
            if self.role == Role::Story && layout[id].seen.iter().any(is_too_great) {
                return None;
            }
            let first = layout.first_label(&[id]);
            let last = self.findings.names.written(&layout.amount_of(id)?.plus(first - 1), id)?;
            self.findings.facts.extend(Fact::implied_range(id, Term::Whole(first), last));
            self.findings.together("permutation", &[id])?;
        }
        Some(())
    }

    /// A line may have a weight, say, after its coordinates.
    fn distinct_places(&mut self, phrase: &Phrase<'_>) -> Option<()> {
        let layout = self.layout();
        let mut values = self.named_in(phrase.text);
        if values.is_empty() {
            values = self.subjects(Wanted::Many, phrase.start)?;
            self.has_guessed |= values.len() > 2 && self.named_in(&self.rest).is_empty();
            values.truncate(if self.has_guessed { 2 } else { values.len() });
        }
        // Two places on one line are set against each other, and not against the other lines.
        let has_two_places = values.len() == 4 && layout[values[0]].name.base == layout[values[2]].name.base;
        if has_two_places { None } else { self.findings.together("distinct", &values) }
    }

    fn distinct(&mut self, phrase: &Phrase<'_>) -> Option<()> {
        let layout = self.layout();
        let values = self
            .subjects(Wanted::Many, phrase.start)
            .or_else(|| self.subjects(Wanted::Number, phrase.start))?;
        let terms = self.sentence.terms_in(&self.rest);
        // "A_1 and A_N differ" says nothing of the rest.
        self.has_guessed |= !terms.contains(&Term::Ellipsis)
            && terms.iter().filter_map(Term::name).any(|name| self.findings.names.is_one_element(name));
        let is_named_bare =
            |id: &VariableId| terms.contains(&Term::Name(layout[*id].name.clone())) && !layout[*id].is_list();
        // "a and b differ" is about each line, and "a_i and b_i are distinct" about them all.
        if !layout[values[0]].is_indexed() || values.len() > 1 && values.iter().all(is_named_bare) {
            return self.unequal(&values);
        }
        if terms.iter().any(|term| matches!(term, Term::Call(Function::Tuple, _))) {
            return self.findings.together("distinct", &values);
        }
        for (index, &later) in values.iter().enumerate() {
            self.findings.together("distinct", &[later])?;
            // All of a grid's numbers differ, unless the samples show that only those of a row do.
            if let Some(grid) = layout.grid_of(later).filter(|_| layout[later].is_list()) {
                let in_rows = self.findings.facts.pop()?;
                self.findings.facts.push(
                    Fact::rule(Anchor::Repeat(grid), format!("distinct({})", layout[later].label()))
                        .or(in_rows),
                );
            }
            for &earlier in &values[..index] {
                self.findings.apart(earlier, later);
            }
        }
        Some(())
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
        // A shape takes such edges as directed.
        self.has_guessed |= rule == "acyclic" && !self.words.directed.is_match(&self.sentence.skeleton);
        let layout = self.layout();
        let is_meant = |ends: &[VariableId; 2]| {
            rule != "tree" || layout.is_one_short(ends[0]) || self.role != Role::Story
        };
        let Some(ends) = self.findings.names.edge().filter(is_meant) else {
            let parents = layout.ids().find(|&id| layout.is_one_short(id)).filter(|_| rule == "tree")?;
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
