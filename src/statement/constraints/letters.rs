//! Turns the phrases about words and their letters into facts.

use super::fact::{Anchor, Fact};
use super::parser::{Phrase, Role, SentenceParser};
use super::subject::Wanted;
use crate::statement::format::layout::{Symbol, VariableId};
use crate::statement::pattern::{first_group, pattern};
use crate::statement::text::term::Term;

/// A longer quotation is an example, or a line's form.
const LONGEST_SYMBOL: usize = 12;

impl SentenceParser<'_> {
    /// A string of digits looks like a number in the samples. It is named in "the string S" or in "S is a string".
    pub(crate) fn note_words(&mut self, phrase: &Phrase<'_>) -> Option<()> {
        let words = &self.sentence.lexicon().subjects;
        let (before, after) = self.rest.split_at_checked(phrase.start)?;
        let after = after.trim_start().strip_prefix("· ").unwrap_or_default();
        let follows = words.terms.find(after).filter(|terms| terms.start() == 0);
        let named = follows.or_else(|| words.opening.captures(before)?.get(1))?;
        let layout = self.layout();
        let named = self.named_in(named.as_str()).into_iter().filter(|&id| !layout.is_a_count(id));
        self.findings.facts.extend(named.map(Fact::IsWord));
        Some(())
    }

    pub(crate) fn length(&mut self, relations: &[&str], phrase: &Phrase<'_>) -> Option<()> {
        let bounds = self.amounts(phrase, relations.len())?;
        let words = self.words_in_or_before(phrase)?;
        if let ([word], [Term::Name(name)]) = (&words[..], &bounds[..])
            && self.layout().meant_by(name).is_empty()
        {
            self.findings.facts.push(Fact::NamesLength(name.clone(), *word));
            return Some(());
        }
        self.compare_each(&words, relations, &bounds)
    }

    pub(crate) fn same_length(&mut self, phrase: &Phrase<'_>) -> Option<()> {
        match self.words_in_or_before(phrase)?[..] {
            [words] => self.findings.together("same_length", &[words]),
            [first, second] => self.findings.compare(&self.measure(second), "=", &self.measure(first)),
            _ => None,
        }
    }

    /// "The length of S is N" names its word within the phrase, and "S is a string of length N" before it.
    fn words_in_or_before(&mut self, phrase: &Phrase<'_>) -> Option<Vec<VariableId>> {
        let within = self.named_in(&phrase.without_groups());
        let words = if within.is_empty() { self.subjects(Wanted::Word, phrase.start)? } else { within };
        let layout = self.layout();
        // "A is a sequence of length N" only repeats the format.
        let words: Vec<VariableId> =
            words.into_iter().filter(|&id| layout[id].is_word || !layout[id].is_list()).collect();
        if self.role == Role::Item && !self.words.sequence.is_match(&self.sentence.skeleton) {
            self.findings.facts.extend(words.iter().map(|&id| Fact::IsWord(id)));
        }
        words.iter().all(|&id| layout[id].is_word).then_some(words)
    }

    pub(crate) fn gather_letters(&mut self, phrase: &Phrase<'_>, is_range: bool) -> Option<()> {
        let quoted = self.quoted(phrase.text);
        if quoted.iter().any(|text| text.contains(' ')) {
            return self.are_kinds_of_query(&quoted);
        }
        let are_letters = quoted.iter().all(|letter| letter.chars().count() == 1);
        self.letters.extend(if is_range { vec![quoted.join("-")] } else { quoted });
        are_letters.then_some(())
    }

    pub(crate) fn gather_choices(&mut self, phrase: &Phrase<'_>) -> Option<()> {
        let choices = self.quoted(&pattern!(r"\([^()]*\)").replace_all(phrase.groups[0], ""));
        if choices.iter().any(|choice| choice.contains(' ')) {
            return self.are_kinds_of_query(&choices);
        }
        self.choices = choices;
        (self.choices.len() > 1).then_some(())
    }

    fn are_kinds_of_query(&self, forms: &[String]) -> Option<()> {
        let layout = self.layout();
        let is_a_kind =
            |form: &String| form.split(' ').next().and_then(|tag| layout.line_tagged(tag)).is_some();
        forms.iter().all(is_a_kind).then_some(())
    }

    /// Gives what has been gathered to its subject.
    pub(crate) fn note_letters(&mut self) -> Option<()> {
        if self.letters.is_empty() && self.choices.is_empty() {
            return Some(());
        }
        let are_numbers =
            self.letters.is_empty() && self.choices.iter().all(|choice| choice.parse::<i128>().is_ok());
        for id in self.subjects(if are_numbers { Wanted::Any } else { Wanted::Word }, self.rest.len())? {
            if self.letters.is_empty() {
                self.findings.facts.push(Fact::Choices(id, self.choices.clone()));
            } else {
                self.findings.facts.extend((self.role == Role::Item).then_some(Fact::IsWord(id)));
                self.findings.facts.push(Fact::letters(id, &[&self.letters[..], &self.choices].concat()));
            }
        }
        Some(())
    }

    /// Notes each symbol whose meaning the sentence gives, as in "0 is land, 1 is water".
    pub(crate) fn note_legend(&mut self) {
        for entry in self.sentence.skeleton.split(" , ") {
            let entry = format!("{entry} ,");
            for parts in self.words.legend.captures_iter(&entry) {
                let symbols = self.quoted(first_group(&parts).unwrap_or_default());
                self.add_to_legend(symbols, &entry);
            }
        }
    }

    fn add_to_legend(&mut self, symbols: Vec<String>, description: &str) {
        let sentence = self.findings.names.sentence;
        let is_symbol = |text: &String| {
            (1..=LONGEST_SYMBOL).contains(&text.len())
                && !text.contains(' ')
                && !["i", "j"].contains(&&**text)
        };
        let symbol = |text| Fact::Legend(Symbol { text, description: description.to_owned(), sentence });
        self.findings.facts.extend(symbols.into_iter().filter(is_symbol).map(symbol));
    }

    /// The phrase's only group, if it has one, says how often; and otherwise it is once.
    pub(crate) fn count(&mut self, relation: &str, phrase: &Phrase<'_>) -> Option<()> {
        let layout = self.layout();
        let amount =
            if phrase.groups.is_empty() { Term::Whole(1) } else { self.amounts(phrase, 1)?.remove(0) };
        let mut symbols = self.quoted(&phrase.without_groups());
        if symbols.is_empty() {
            symbols.push(self.symbol_described_in(&[self.before(phrase), phrase.text].concat())?);
        }
        let has_symbol = |id: &VariableId| {
            layout[*id].is_word
                || layout[*id].is_indexed() && symbols.iter().all(|symbol| symbol.parse::<i128>().is_ok())
        };
        let named =
            [Wanted::Word, Wanted::Many].map(|wanted| self.searching(&self.rest, wanted).named(phrase.start));
        let mut named = named.into_iter().find(|ids| !ids.is_empty()).unwrap_or_default();
        named.retain(has_symbol);
        let is_named = !named.is_empty();
        let subjects = if is_named { named } else { vec![layout.ids().rfind(has_symbol)?] };
        for id in subjects {
            let amount = self.findings.names.written(&amount, id)?;
            for symbol in &symbols {
                let rule = |anchor| {
                    Fact::rule(
                        anchor,
                        format!("count({}, {symbol:?}) {relation} {amount}", layout[id].label()),
                    )
                };
                let on_line =
                    rule(if layout[id].is_word { Anchor::LineOf(id) } else { layout.anchor_of_all(id)? });
                self.findings.facts.push(match layout.grid_of(id).map(|grid| rule(Anchor::Repeat(grid))) {
                    Some(on_grid) if is_named => on_line.or(on_grid),
                    Some(on_grid) => on_grid.or(on_line),
                    None => on_line,
                });
            }
        }
        self.add_to_legend(symbols, "");
        Some(())
    }

    /// The only one of the legend that is called by one of these words, as a coin may be.
    fn symbol_described_in(&self, text: &str) -> Option<String> {
        let stems = self.sentence.lexicon().subjects.stems(text);
        let is_described = |symbol: &&Symbol| stems.iter().any(|stem| symbol.description.contains(stem));
        let mut symbols = self.layout().legend.iter().filter(is_described);
        symbols
            .next()
            .filter(|first| symbols.all(|other| other.text == first.text))
            .map(|symbol| symbol.text.clone())
    }

    pub(crate) fn balanced(&mut self, phrase: &Phrase<'_>) -> Option<()> {
        let words = self.subjects(Wanted::Word, phrase.start)?;
        self.rule_for_each(&words, |label| format!("balanced({label})"));
        Some(())
    }

    pub(crate) fn end_letter(&mut self, end: &str, relation: &str, phrase: &Phrase<'_>) -> Option<()> {
        let [letter] = &self.quoted(phrase.groups.last()?)[..] else { return None };
        let words = self.words_in_or_before(phrase)?;
        self.rule_for_each(&words, |label| format!("{end}({label}) {relation} {letter:?}"));
        Some(())
    }

    /// A number is written with none anyway.
    pub(crate) fn no_leading_zero(&mut self, phrase: &Phrase<'_>) -> Option<()> {
        let layout = self.layout();
        let mut words = self.subjects(Wanted::Word, phrase.start).unwrap_or_default();
        words.retain(|&id| layout[id].is_word);
        self.rule_for_each(&words, |label| format!("first({label}) != \"0\""));
        Some(())
    }
}
