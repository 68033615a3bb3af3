//! Reads what one sentence asks of the input, and notices if it asks more than that.

use super::comparison::Findings;
use super::fact::{Directness, Fact};
use super::names::Names;
use super::parser::{Phrase, Role, SentenceParser};
use crate::statement::format::layout::{Layout, VariableId};
use crate::statement::lexicon::Meaning;
use crate::statement::pattern::{first_group, on_one_line};
use crate::statement::text::sentence::{Piece, Sentence};

pub(crate) struct Constraint<'a> {
    pub(crate) sentence: &'a Sentence,
    pub(crate) role: Role,
    pub(crate) facts: Vec<Fact>,
    pub(crate) is_understood: bool,
}

impl<'a> Constraint<'a> {
    pub(crate) fn read(sentence: &'a Sentence, role: Role, layout: &Layout) -> Self {
        let query = query_meant(sentence, layout);
        let mut constraint = Self::about(query, sentence, role, layout);
        if query.is_some() && role != Role::Item {
            // Prose does not bound a name again for each kind of query that has it.
            let shared = Self::about(None, sentence, role, layout)
                .facts
                .into_iter()
                .filter(|fact| matches!(fact, Fact::Bound { .. }));
            constraint.facts.extend(shared.map(|bound| bound.demoted(Directness::Elsewhere)));
        }
        constraint
    }

    fn about(query: Option<VariableId>, sentence: &'a Sentence, role: Role, layout: &Layout) -> Self {
        let number = if let Role::Prose(number) = role { Some(number) } else { None };
        let names = Names { layout, sentence: number, query };
        let mut parser = SentenceParser {
            sentence,
            words: &sentence.lexicon().constraints,
            role,
            findings: Findings { names, facts: Vec::new() },
            rest: asked_part(sentence, role),
            letters: Vec::new(),
            choices: Vec::new(),
            has_guessed: false,
        };
        let is_understood = !sentence.is_too_long && parser.read();
        Self { sentence, role, facts: parser.findings.facts, is_understood }
    }
}

/// The first word of the kind of query that a sentence is about: by its number, by a condition such as `t = 2`, or by
/// its form.
fn query_meant(sentence: &Sentence, layout: &Layout) -> Option<VariableId> {
    let (lines, words) = (layout.kinds_of_line(), &sentence.lexicon().constraints);
    lines.first()?;
    let by_number = || {
        let number =
            sentence.amount(first_group(&words.query_kind.captures(&sentence.skeleton)?)?)?.constant()?;
        layout
            .line_tagged(&number.to_string())
            .or_else(|| lines.get(usize::try_from(number.checked_sub(1)?).ok()?))
    };
    let by_condition = || {
        let conditions: Vec<_> = words.condition.find_iter(&sentence.skeleton).collect();
        let [condition] = conditions[..] else { return None };
        let chain = sentence.chains_in(condition.as_str()).find(|chain| chain.relations == ["="])?;
        let is_unknown = layout.meant_by(chain.terms().next()?.name()?).is_empty();
        layout.line_tagged(&chain.terms().last()?.to_string()).filter(|_| is_unknown)
    };
    let by_form = || {
        let literals = sentence
            .pieces
            .iter()
            .filter_map(|piece| if let Piece::Literal(text) = piece { Some(text) } else { None });
        let mut forms = literals.filter_map(|text| layout.line_tagged(text.split(' ').next()?));
        forms.next().filter(|_| forms.next().is_none())
    };
    by_number().or_else(by_condition).or_else(by_form).map(|line| line[0])
}

/// The skeleton, less what the sentence only allows, and less the task that a story goes on to.
fn asked_part(sentence: &Sentence, role: Role) -> String {
    let words = &sentence.lexicon().constraints;
    let task = words.task.find(&sentence.skeleton).filter(|_| role == Role::Story);
    let asked = &sentence.skeleton[..task.map_or(sentence.skeleton.len(), |task| task.start())];
    words.permission.replace_all(asked, "·").into_owned()
}

impl SentenceParser<'_> {
    /// Says whether the sentence was used whole.
    fn read(&mut self) -> bool {
        let mut is_whole = true;
        if self.role == Role::Story {
            self.bounds_in_story();
        } else {
            is_whole &= self.chains();
            self.note_legend();
        }
        let first_fact = self.findings.facts.len();
        is_whole &= self.phrases() & (self.note_letters().is_some() || self.role == Role::Story);
        if let Some(condition) = self.words.condition.find(&self.sentence.skeleton)
            && !self.brings_in_a_variable()
        {
            is_whole &= self.put_under(condition.as_str(), first_fact);
        }
        let restricts = |fact: &Fact| matches!(fact, Fact::Bound { .. } | Fact::Rule { .. });
        self.has_guessed |= self.findings.facts[first_fact..].iter().any(restricts)
            && self.words.hedge.is_match(&self.sentence.skeleton);
        is_whole && (self.role == Role::Story || self.asks_no_more())
    }

    /// Says whether each phrase that was found had a subject.
    fn phrases(&mut self) -> bool {
        let skeleton = &self.rest.clone();
        let mut is_whole = true;
        let mut overlapping = Vec::new();
        for (pattern, meaning) in
            self.words.overlapping_phrases.iter().filter(|_| !self.words.negation.is_match(skeleton))
        {
            if let Some(phrase) = pattern.captures(skeleton).and_then(|parts| Phrase::of(&parts)) {
                is_whole &= self.apply(*meaning, &phrase).is_some() || self.may_pass_over(*meaning);
                overlapping.push(phrase.text);
            }
        }
        for (pattern, meaning) in &self.words.phrases {
            while pattern.is_match(&self.rest) {
                let text = self.rest.clone();
                let Some(phrase) = pattern.captures(&text).and_then(|parts| Phrase::of(&parts)) else {
                    break;
                };
                self.rest.replace_range(phrase.start..phrase.start + phrase.text.len(), " · ");
                self.rest = on_one_line(&self.rest);
                // A row that matches its own dot would never end.
                if self.rest == text {
                    break;
                }
                is_whole &= self.apply(*meaning, &phrase).is_some() || self.may_pass_over(*meaning);
            }
        }
        for word in overlapping.iter().flat_map(|phrase| phrase.split(' ')).filter(|word| word.len() > 1) {
            self.rest = self.rest.replacen(word, "", 1);
        }
        is_whole
    }

    /// Whether a phrase with no subject only describes, as "a string" or "the number of trees" does.
    fn may_pass_over(&self, meaning: Meaning) -> bool {
        match self.role {
            Role::Story => !meaning.is_a_property(),
            _ if matches!(meaning, Meaning::Word | Meaning::NotEmpty | Meaning::Sign("≥", _)) => true,
            Role::Item => false,
            Role::Prose(_) | Role::Guarantee => self.words.describes.is_match(&self.rest),
        }
    }
}
