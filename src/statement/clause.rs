//! What one clause of prose says about the layout, such as "each of the next m lines contains u and v".

use super::layout::{Spacing, Variable};
use super::pattern::pattern;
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Noun {
    Numbers,
    Letters,
    Words,
}

pub(super) struct Mention {
    pub(super) variable: Variable,
    /// Whether it directly follows such as "two integers".
    pub(super) is_announced: bool,
    /// Whether it stands in the explanation after a dash or a "where".
    pub(super) is_in_explanation: bool,
}

pub(super) fn clauses<'a>(sentences: impl Iterator<Item = &'a Sentence>) -> Vec<Clause> {
    let aside = pattern!(
        r"^(it is|it's|note|please|you (can|may|should)|additional|the (total )?sum|all |no |for example|if )"
    );
    let turn = pattern!(
        r" (, )?(and )?(then|followed by) | (,|;|and) (and )?(the |on the |in the )?(second|third|next|following|last) (line|<T> lines)"
    );
    let mut clauses = Vec::new();
    for (number, sentence) in
        sentences.enumerate().filter(|(_, sentence)| !aside.is_match(&sentence.skeleton))
    {
        let skeleton = &sentence.skeleton;
        let mut start = 0;
        for end in turn.find_iter(skeleton).map(|found| found.start()).chain([skeleton.len()]) {
            clauses.push(Clause::of(sentence, number, &skeleton[start..end]));
            start = end;
        }
    }
    clauses
}

impl Clause {
    fn of(sentence: &Sentence, number: usize, text: &str) -> Self {
        let lines = pattern!(
            r"(?:(?:next|following|last|each of(?: the)?|then|subsequent|remaining) (<AMOUNT>)|(<T>)) (?:(?:more|following|next|subsequent|input|other|additional|further|non-empty) )?(?:lines|rows|pairs|triples|blocks|descriptions|(?:queries|edges|operations|strings) follow)\b"
        );
        let marked = lines.captures(text);
        let line_count =
            marked.as_ref().and_then(|parts| sentence.amount(parts.get(1).or(parts.get(2))?.as_str()));
        let rest = lines.replace(text, "lines");
        let explanation =
            pattern!(r" (—|-|, the|where|denot|represent|describ|indicat|meaning|which (is|are|means))")
                .find(&rest);
        let explanation = explanation.map_or(rest.len(), |found| found.start());
        let compared = sentence.chains_in(text).flat_map(|chain| chain.terms()).flat_map(Term::names);
        Self {
            sentence: number,
            lines: line_count,
            gives: pattern!(r"\b(contain|consist|follow|given|giv|has|have|lines?\b|input|rows?\b|describ|specif|(represented|denoted|defined|set) (as|by)|is written|comes?\b|there (is|are)|starts|begins)").is_match(text),
            opens_line: pattern!(r"\b(first|second|third|fourth|fifth|next|last|final|following|single|only|one) (input )?line\b|^ ?(then|finally|after)\b").is_match(text),
            counts_tests: pattern!(r"number of (the )?(input )?(tests|test ?-?cases|cases|(data )?sets|queries|scenarios|games)|<T> test ?cases").is_match(text),
            amount: amount(sentence, &rest),
            mentions: mentions(sentence, &rest, explanation),
            compared: compared.filter(|name| !name.is_index()).map(|name| in_prose(Variable::new(name.clone()))).collect(),
        }
    }
}

fn amount(sentence: &Sentence, text: &str) -> Option<Amount> {
    let counted = pattern!(
        r"\b(<AMOUNT>|an?|pairs? of) (?:\( [^()]* \) )?(?:(?:[a-z-]*separated|space|pairwise|distinct|different|unique|positive|non-?negative|non-?zero|non-?empty|real|single|binary|decimal|lower-?case|upper-?case|small|capital|latin|english|integer|,) )*(?:(integer|number|value|digit|element)|(character|letter|symbol|char)|(string|word|name))s?\b"
    );
    let amount_of = |parts: regex_lite::Captures<'_>| {
        let count = match &parts[1] {
            "a" | "an" => Term::Whole(1),
            "pair of" | "pairs of" => Term::Whole(2),
            word => sentence.amount(word)?,
        };
        let of = if parts.get(3).is_some() {
            Noun::Letters
        } else if parts.get(4).is_some() {
            Noun::Words
        } else {
            Noun::Numbers
        };
        Some(Amount { count, of })
    };
    let first = counted.captures(text).and_then(amount_of);
    let uncounted = || {
        pattern!(r"contains? (the )?([a-z-]+ )?(string|word)")
            .is_match(text)
            .then_some(Amount { count: Term::Whole(1), of: Noun::Words })
    };
    first.or_else(uncounted)
}

fn mentions(sentence: &Sentence, text: &str, explanation: usize) -> Vec<Mention> {
    let announced =
        pattern!(r"(?:integers?|numbers?|strings?|characters?) (?:: )?(?:(?:<T>|<C>|and|[,;()]) ?)+");
    let announcements: Vec<_> = announced.find_iter(text).map(|found| found.range()).collect();
    let mut mentions = Vec::new();
    for found in pattern!(r"(<T>)( th\b)?")
        .captures_iter(text)
        .filter(|parts| parts.get(2).is_none())
        .filter_map(|parts| parts.get(1))
    {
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
                is_announced: announcements.first().is_some_and(|first| first.contains(&found.start())),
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
