//! Reads what one sentence asks of the input, and notices if it asks more than that.

use super::comparison::Findings;
use super::fact::Fact;
use super::layout::{Layout, Node, VariableId};
use super::leftovers::{has_cue, is_all_filler};
use super::meanings::{Role, SentenceParser};
use super::names::Names;
use super::pattern::pattern;
use super::phrases::{Meaning, OVERLAPPING_PHRASES, PHRASES};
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
    let named =
        pattern!(r"(?:type|タイプ) (<T>)|(<T>) (?:種類|番)目|(first|second|third|fourth) (?:type|kind|form)")
            .captures(&sentence.skeleton)?;
    let word = named.iter().flatten().last()?.as_str();
    let spelled = ["first", "second", "third", "fourth"].iter().position(|ordinal| *ordinal == word);
    let numbered = || {
        let tag = sentence.amount(word)?.to_string();
        lines.iter().find(|line| layout[line[0]].name.base == tag)
    };
    spelled.map_or_else(numbered, |index| lines.get(index)).map(|line| line[0])
}

impl SentenceParser<'_> {
    /// Says whether all the comparisons were understood. One that holds on some condition is taken to hold always.
    fn chains(&mut self) -> bool {
        let skeleton = &self.sentence.skeleton;
        if self.role == Role::Story {
            return false;
        }
        let conditions = pattern!(
            r"\b(if|when|unless) <C>( (,|and|or) <C>)*(?: , then| then)|\b(if|when|unless) <C>|(<C> (または|かつ) )*<C> (ならば?|のとき)|<C> (rightarrow|implies)"
        );
        let mut asked = conditions.replace_all(skeleton, "").into_owned();
        let mut is_whole = true;
        let alternatives = pattern!(r"<C>( (, )?(or|または|もしくは) (<C>|<T>))+");
        if let Some(found) = alternatives.find(&asked) {
            let chains: Vec<_> = self.sentence.chains_in(found.as_str()).collect();
            is_whole = self.findings.alternatives(&chains, &self.sentence.terms_in(found.as_str())).is_some();
            asked.replace_range(found.range(), "");
        }
        let explains_values =
            self.role != Role::Item && pattern!(r"means|denot|indicat|otherwise|\bif\b").is_match(skeleton);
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
        for (pattern, meaning) in OVERLAPPING_PHRASES.iter() {
            if let Some(parts) = pattern
                .captures(&self.sentence.skeleton)
                .filter(|_| !self.sentence.skeleton.contains(" not "))
            {
                is_whole &= self.apply(*meaning, &parts).is_some();
                overlapping.push(parts[0].to_owned());
            }
        }
        for (pattern, meaning) in PHRASES.iter() {
            loop {
                let text = self.rest.clone();
                let Some(parts) = pattern.captures(&text) else { break };
                self.rest.replace_range(parts.get(0).map_or(0..0, |whole| whole.range()), " · ");
                self.rest = self.rest.split_whitespace().collect::<Vec<_>>().join(" ");
                let is_read = self.apply(*meaning, &parts).is_some();
                // "A string" or "positive" describes the format more than it asks.
                let only_describes = self.role != Role::Item
                    && pattern!(r"(number|length|size) of [a-z ]*·|· length").is_match(&self.rest);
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
        let rest = pattern!(r"(it is|it's) (also )?guarant[a-z]+|additional constraints? on the input|保証")
            .replace_all(&self.rest, "");
        match self.role {
            Role::Item => is_all_filler(&rest),
            _ if rest.len() < self.rest.len() => {
                has_read_something && !has_cue(&rest) && !rest.contains(" and ") || is_all_filler(&rest)
            }
            _ => !has_cue(&rest),
        }
    }
}
