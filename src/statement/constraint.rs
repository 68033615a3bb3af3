//! Reads what one sentence asks of the input, and notices if it asks more than that.

use super::comparison::Findings;
use super::fact::Fact;
use super::layout::{Layout, Node, VariableId};
use super::lexicon::Meaning;
use super::meanings::{Role, SentenceParser};
use super::names::Names;
use super::pattern::{first_group, pattern};
use super::sentence::Sentence;

pub(super) struct Constraint<'a> {
    pub(super) sentence: &'a Sentence,
    pub(super) role: Role,
    pub(super) facts: Vec<Fact>,
    pub(super) is_understood: bool,
}

impl<'a> Constraint<'a> {
    pub(super) fn read(sentence: &'a Sentence, role: Role, layout: &Layout) -> Self {
        let number = if let Role::Prose(number) = role { Some(number) } else { None };
        let names = Names { layout, sentence: number, query: query_meant(sentence, layout) };
        let findings = Findings { names, facts: Vec::new() };
        let mut reader = SentenceParser {
            sentence,
            words: &sentence.lexicon().constraints,
            role,
            findings,
            rest: sentence.skeleton.clone(),
            letters: String::new(),
            choices: Vec::new(),
        };
        let is_understood =
            reader.chains() & reader.phrases() & reader.note_letters().is_some() && reader.asks_no_more();
        Self { sentence, role, facts: reader.findings.facts, is_understood }
    }
}

/// The first word of the kind of query that a sentence is about, if it names one.
fn query_meant(sentence: &Sentence, layout: &Layout) -> Option<VariableId> {
    fn kinds(nodes: &[Node]) -> Option<&Vec<Vec<VariableId>>> {
        nodes.iter().find_map(|node| match node {
            Node::Either(lines) => Some(lines),
            Node::Repeat(_, body) => kinds(body),
            Node::Value(_) => None,
        })
    }
    let lines = kinds(&layout.nodes)?;
    let named = sentence.lexicon().constraints.query_kind.captures(&sentence.skeleton)?;
    let number = sentence.amount(first_group(&named)?)?.constant()?;
    let tagged = lines.iter().find(|line| layout[line[0]].name.base == number.to_string());
    tagged.or_else(|| lines.get(usize::try_from(number - 1).ok()?)).map(|line| line[0])
}

impl SentenceParser<'_> {
    /// Says whether all the comparisons were understood. One that holds on some condition is taken to hold always.
    fn chains(&mut self) -> bool {
        let skeleton = &self.sentence.skeleton;
        if self.role == Role::Story {
            return false;
        }
        let mut asked = self.words.condition.replace_all(skeleton, "").into_owned();
        let mut is_whole = true;
        if let Some(found) = self.words.alternatives.find(&asked) {
            let chains: Vec<_> = self.sentence.chains_in(found.as_str()).collect();
            is_whole = self.findings.alternatives(&chains, &self.sentence.terms_in(found.as_str())).is_some();
            asked.replace_range(found.range(), "");
        }
        let explains_values = self.role != Role::Item && self.words.explains_values.is_match(skeleton);
        for chain in
            self.sentence.chains_in(&asked).filter(|chain| !explains_values || chain.relations != ["="])
        {
            is_whole &= self.findings.chain(chain).is_some();
        }
        is_whole
    }

    /// Says whether each phrase that was found had a subject.
    fn phrases(&mut self) -> bool {
        let mut is_whole = true;
        let mut overlapping = Vec::new();
        for (pattern, meaning) in &self.words.overlapping_phrases {
            if let Some(parts) = pattern
                .captures(&self.sentence.skeleton)
                .filter(|_| !self.words.negation.is_match(&self.sentence.skeleton))
            {
                is_whole &= self.apply(*meaning, &parts).is_some();
                overlapping.push(parts[0].to_owned());
            }
        }
        for (pattern, meaning) in &self.words.phrases {
            loop {
                let text = self.rest.clone();
                let Some(parts) = pattern.captures(&text) else { break };
                self.rest.replace_range(parts.get(0).map_or(0..0, |whole| whole.range()), " · ");
                self.rest = self.rest.split_whitespace().collect::<Vec<_>>().join(" ");
                let is_read = self.apply(*meaning, &parts).is_some();
                // "A string" or "positive" describes the format more than it asks.
                let only_describes = self.role != Role::Item && self.words.describes.is_match(&self.rest);
                is_whole &= is_read
                    || only_describes
                    || matches!(meaning, Meaning::Word | Meaning::NotEmpty | Meaning::Sign(..));
            }
        }
        for word in overlapping.iter().flat_map(|phrase| phrase.split(' ')).filter(|word| word.len() > 1) {
            self.rest = self.rest.replacen(word, "", 1);
        }
        is_whole
    }

    fn asks_no_more(&self) -> bool {
        let has_read_something = !self.findings.facts.is_empty();
        let rest = self.words.guarantee_opening.replace_all(&self.rest, "");
        match self.role {
            Role::Item => self.is_all_filler(&rest),
            _ if rest.len() < self.rest.len() => {
                has_read_something && !self.words.cues.is_match(&rest) && !rest.contains(" and ")
                    || self.is_all_filler(&rest)
            }
            _ => !self.words.cues.is_match(&rest),
        }
    }

    fn is_all_filler(&self, rest: &str) -> bool {
        let rest = self.words.filler.replace_all(rest, "");
        pattern!("^(<T>|<C>|[,.:;()·—= -])*$").is_match(&rest)
    }
}
