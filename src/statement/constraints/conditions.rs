//! Reads a sentence's comparisons, some of which may hold only on a condition.

use super::comparison::Findings;
use super::fact::{Anchor, Directness, Fact};
use super::parser::{Role, SentenceParser};
use crate::statement::pattern::pattern;
use crate::statement::text::formula::Chain;

impl SentenceParser<'_> {
    /// Says whether they were all understood.
    pub(crate) fn chains(&mut self) -> bool {
        let skeleton = &self.rest.clone();
        let conditions: Vec<&str> =
            self.words.condition.find_iter(skeleton).map(|found| found.as_str()).collect();
        let parts: Vec<&str> = self.words.condition.split(skeleton).collect();
        // A condition governs what follows it, or else what it follows.
        let is_trailing = matches!(parts[..], [_, after] if self.sentence.chains_in(after).next().is_none());
        let governing = if is_trailing { conditions } else { [&[""][..], &conditions].concat() };
        let mut is_whole = true;
        for (part, condition) in parts.into_iter().zip(governing) {
            let first_fact = self.findings.facts.len();
            is_whole &= self.chains_of(part) & self.put_under(condition, first_fact);
        }
        is_whole
    }

    fn chains_of(&mut self, part: &str) -> bool {
        let mut asked = part.to_owned();
        let mut is_whole = true;
        if let Some(found) = self.words.alternatives.find(part) {
            let chains: Vec<_> = self.sentence.chains_in(found.as_str()).collect();
            is_whole = self.findings.alternatives(&chains, &self.sentence.terms_in(found.as_str())).is_some();
            asked.replace_range(found.range(), "");
            self.rest = self.rest.replacen(found.as_str(), "·", 1);
        }
        let explains_values =
            self.role != Role::Item && self.words.explains_values.is_match(&self.sentence.skeleton);
        for chain in
            self.sentence.chains_in(&asked).filter(|chain| !explains_values || chain.relations != ["="])
        {
            is_whole &= self.findings.chain(chain).is_some();
        }
        is_whole
    }

    /// The story's bounds stand in brackets after their names.
    pub(crate) fn bounds_in_story(&mut self) {
        for found in pattern!(r"<T> \( (<C>( [,;] | )?)+").find_iter(&self.rest) {
            for chain in self.sentence.chains_in(found.as_str()) {
                self.findings.chain(chain);
            }
        }
        for fact in &mut self.findings.facts {
            *fact = fact.clone().demoted(Directness::Elsewhere);
        }
    }

    /// Makes the facts from this one on depend on a condition, and says whether it could. If not, they hold always, which
    /// makes fewer inputs and no illegal one.
    pub(crate) fn put_under(&mut self, condition: &str, first_fact: usize) -> bool {
        let names = self.findings.names;
        // One on the kind of query has chosen the variables already.
        let names_a_kind = |chain: &Chain| {
            names.query.is_some()
                && chain.terms().flat_map(|term| term.names()).all(|name| names.meant(name).is_empty())
        };
        let about_values = self
            .sentence
            .chains_in(condition)
            .filter(|chain| !self.findings.is_about_indices(chain) && !names_a_kind(chain));
        match about_values.collect::<Vec<_>>()[..] {
            _ if first_fact == self.findings.facts.len() => true,
            [] => true,
            [only] => self.findings.imply(only, first_fact).is_some(),
            _ => false,
        }
    }
}

impl Findings<'_> {
    fn imply(&mut self, condition: &Chain, first_fact: usize) -> Option<()> {
        let ([left, right], [relation]) = (&condition.groups[..], &condition.relations[..]) else {
            return None;
        };
        let ([left], [right]) = (&left[..], &right[..]) else { return None };
        let sign = [("≤", "<="), ("≥", ">="), ("≠", "!=")]
            .iter()
            .find(|(own, _)| own == relation)
            .map_or(*relation, |&(_, sign)| sign);
        let (names, layout) = (self.names, self.names.layout);
        let decided_at = *names.last_known(&[left, right]).first()?;
        let implied = |id, consequence: &str| {
            let line = decided_at.max(id);
            let [left, right] = [left, right].map(|side| names.written(side, line));
            Some(Fact::rule(
                Anchor::LineOf(line),
                format!("{} {sign} {} implies {consequence}", left?, right?),
            ))
        };
        let mut facts = Vec::new();
        for fact in &self.facts[first_fact..] {
            match fact {
                Fact::Bound { of, side, term, directness } => {
                    if *directness == Directness::Stated {
                        facts.push(implied(*of, &layout.bound_as_rule(*of, *side, term))?);
                    }
                    facts.push(fact.clone().demoted(Directness::Conditional));
                }
                Fact::Rule { anchor: Anchor::LineOf(id), text, .. } => {
                    facts.push(implied(*id, text)?.or(fact.clone()))
                }
                Fact::Rule { .. } | Fact::Letters(..) | Fact::Choices(..) => return None,
                Fact::IsWord(_) | Fact::NamesLength(..) | Fact::Legend(_) => facts.push(fact.clone()),
            }
        }
        self.facts.splice(first_fact.., facts);
        Some(())
    }
}
