//! What one clause of prose says about the layout, such as "each of the next m lines contains u and v".

use super::layout::{Spacing, Variable};
use super::lexicon::Noun;
use super::pattern::{first_group, pattern};
use super::row::variables;
use super::sentence::Sentence;
use super::term::{Name, Term};

pub(super) struct Clause {
    pub(super) sentence: usize,
    /// How many lines it speaks of.
    pub(super) lines: Option<Term>,
    /// Whether it says that something is given.
    pub(super) gives: bool,
    /// Whether it opens a line, and does not go on about the last one.
    pub(super) opens_line: bool,
    pub(super) counts_tests: bool,
    /// Such as "n integers" or "a string".
    pub(super) amount: Option<Amount>,
    pub(super) mentions: Vec<Mention>,
    /// What its comparisons name.
    pub(super) compared: Vec<Variable>,
}

#[derive(Clone)]
pub(super) struct Amount {
    pub(super) count: Term,
    pub(super) of: Noun,
}

pub(super) struct Mention {
    pub(super) variable: Variable,
    /// Whether it directly follows such as "two integers".
    pub(super) is_announced: bool,
    /// Whether it stands in the explanation after a dash or a "where".
    pub(super) is_in_explanation: bool,
}

pub(super) fn clauses<'a>(sentences: impl Iterator<Item = &'a Sentence>) -> Vec<Clause> {
    let mut clauses = Vec::new();
    for (number, sentence) in sentences.enumerate() {
        let (skeleton, words) = (&sentence.skeleton, &sentence.lexicon().format);
        if words.aside.is_match(skeleton) {
            continue;
        }
        let mut start = 0;
        for end in words.turn.find_iter(skeleton).map(|found| found.start()).chain([skeleton.len()]) {
            clauses.push(Clause::of(sentence, number, &skeleton[start..end]));
            start = end;
        }
    }
    clauses
}

impl Clause {
    fn of(sentence: &Sentence, number: usize, text: &str) -> Self {
        let words = &sentence.lexicon().format;
        let line_count = words.lines.captures(text).and_then(|parts| sentence.amount(first_group(&parts)?));
        let rest = words.lines.replace(text, "lines");
        let explanation = words.explanation.find(&rest);
        let explanation = explanation.map_or(rest.len(), |found| found.start());
        let compared = sentence.chains_in(text).flat_map(|chain| chain.terms()).flat_map(Term::names);
        Self {
            sentence: number,
            lines: line_count,
            gives: words.gives.is_match(text),
            opens_line: words.opens_line.is_match(text),
            counts_tests: words.counts_tests.is_match(text),
            amount: amount(sentence, &rest),
            mentions: mentions(sentence, &rest, explanation),
            compared: compared
                .filter(|name| !name.is_index())
                .map(|name| in_prose(Variable::new(name.clone())))
                .collect(),
        }
    }
}

fn amount(sentence: &Sentence, text: &str) -> Option<Amount> {
    let words = &sentence.lexicon().format;
    let found = words.amounts.iter().filter_map(|(pattern, noun)| Some((pattern.captures(text)?, *noun)));
    let Some((parts, of)) = found.min_by_key(|(parts, _)| parts.get(0).map(|whole| whole.start())) else {
        return words.holds_word.is_match(text).then_some(Amount { count: Term::Whole(1), of: Noun::Words });
    };
    Some(Amount { count: sentence.amount(first_group(&parts)?)?, of })
}

fn mentions(sentence: &Sentence, text: &str, explanation: usize) -> Vec<Mention> {
    let words = &sentence.lexicon().format;
    let announced = words.announced.find(text).map_or(0..0, |found| found.range());
    let mut mentions = Vec::new();
    for found in pattern!("<T>").find_iter(text) {
        if words.after_reference.is_match(&text[found.end()..]) {
            continue;
        }
        let entries: Vec<_> = sentence
            .terms_in(found.as_str())
            .into_iter()
            .flat_map(unpacked)
            .map(|term| (term, false))
            .collect();
        for variable in variables(&entries)
            .into_iter()
            .flatten()
            .filter(|variable| !variable.is_fixed && !variable.name.is_index())
        {
            mentions.push(Mention {
                variable: in_prose(variable),
                is_announced: announced.contains(&found.start()),
                is_in_explanation: found.start() > explanation,
            });
        }
    }
    mentions
}

/// The terms of a point such as `(x, y)`, or of a row such as `s_1 s_2`, which was read as a product.
fn unpacked(term: Term) -> Vec<Term> {
    let is_row = matches!(&term, Term::Operation('*', _))
        && term.names().iter().all(|name| !name.subscripts.is_empty())
        && !term.parts().iter().any(Term::is_number);
    if matches!(term, Term::Call(super::term::Function::Tuple, _)) || is_row {
        return term.parts().iter().cloned().flat_map(unpacked).collect();
    }
    vec![term]
}

/// In prose, a subscript that runs is a letter such as `i`.
fn in_prose(mut variable: Variable) -> Variable {
    let is_running =
        |subscript: &Term| subscript.names().iter().any(|name: &&Name| name.is_index() || name.base == "k");
    if variable.name.subscripts.iter().any(is_running) {
        variable.name.subscripts.retain(|subscript| !is_running(subscript));
        variable.first_index.get_or_insert(1);
    }
    variable.spacing = Spacing::Spaces;
    variable
}
