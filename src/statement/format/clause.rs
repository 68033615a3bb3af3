//! What one clause of prose says about the layout, such as "each of the next m lines contains u and v".

use super::layout::{Spacing, Variable};
use super::row::{span, variables};
use crate::statement::lexicon::{Framing, Noun};
use crate::statement::pattern::{first_group, look_up, pattern};
use crate::statement::text::sentence::{Piece, Sentence};
use crate::statement::text::term::{Function, Name, Term};

pub(crate) struct Clause {
    pub(crate) sentence: usize,
    /// Its part of the sentence's skeleton.
    pub(crate) text: String,
    pub(crate) lines: Lines,
    /// Whether it says that something is given.
    pub(crate) gives: bool,
    /// Whether it opens a line, and does not go on about the last one.
    pub(crate) opens_line: bool,
    /// What it says of the input as a whole.
    pub(crate) framing: Option<Framing>,
    /// Such as "n integers" or "a string".
    pub(crate) amount: Option<Amount>,
    pub(crate) mentions: Vec<Mention>,
    /// What its comparisons name.
    pub(crate) compared: Vec<Variable>,
}

/// How many lines a clause speaks of.
#[derive(PartialEq)]
pub(crate) enum Lines {
    One,
    Counted(Term),
    /// As in "each following line".
    Uncounted,
}

#[derive(Clone)]
pub(crate) struct Amount {
    pub(crate) count: Term,
    pub(crate) of: Noun,
}

pub(crate) struct Mention {
    pub(crate) variable: Variable,
    /// Whether it directly follows such as "two integers".
    pub(crate) is_announced: bool,
    /// Whether it stands in the explanation after a dash or a "where".
    pub(crate) is_in_explanation: bool,
}

pub(crate) fn clauses<'a>(sentences: impl Iterator<Item = &'a Sentence>) -> Vec<Clause> {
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
        let rest = words.line_range.replace(text, "lines");
        let rest = words.lines.replace(&rest, "lines");
        let mentions = mentions(sentence, &rest);
        // "The last line has k" ends nothing.
        let framing = look_up(&words.framings, text)
            .filter(|framing| *framing != Framing::LastLine || mentions.is_empty());
        Self {
            sentence: number,
            text: text.to_owned(),
            lines: lines(sentence, text),
            gives: words.gives.is_match(text) && framing != Some(Framing::LastLine),
            opens_line: words.opens_line.is_match(text),
            framing,
            amount: amount(sentence, &rest),
            mentions,
            compared: compared(sentence, text),
        }
    }
}

fn lines(sentence: &Sentence, text: &str) -> Lines {
    let words = &sentence.lexicon().format;
    let counted = || sentence.amount(first_group(&words.lines.captures(text)?)?);
    let range = || {
        let ends = words.line_range.captures(text)?;
        Some(span(&sentence.amount(&ends[1])?, &sentence.amount(&ends[2])?))
    };
    match counted().or_else(range) {
        Some(Term::Whole(1)) => Lines::One,
        Some(count) => Lines::Counted(count),
        None if words.uncounted_lines.is_match(text) => Lines::Uncounted,
        None => Lines::One,
    }
}

fn compared(sentence: &Sentence, text: &str) -> Vec<Variable> {
    let names = sentence.chains_in(text).flat_map(|chain| chain.terms()).flat_map(Term::names);
    names.filter(|name| !name.is_index()).map(|name| in_prose(Variable::new(name.clone()))).collect()
}

fn amount(sentence: &Sentence, text: &str) -> Option<Amount> {
    let words = &sentence.lexicon().format;
    let found = words.amounts.iter().filter_map(|(pattern, noun)| Some((pattern.captures(text)?, *noun)));
    let Some((parts, of)) = found.min_by_key(|(parts, _)| parts.get(0).map(|whole| whole.start())) else {
        return words.holds_word.is_match(text).then_some(Amount { count: Term::Whole(1), of: Noun::Words });
    };
    Some(Amount { count: sentence.amount(first_group(&parts)?)?, of })
}

fn mentions(sentence: &Sentence, text: &str) -> Vec<Mention> {
    let words = &sentence.lexicon().format;
    let announced = words.announced.find(text).map_or(0..0, |found| found.range());
    let explanation = words.explanation.find(text).map_or(text.len(), |found| found.start());
    let mut mentions: Vec<Mention> = Vec::new();
    // Where nothing has a subscript, `i` and `j` may be given like any other number.
    let has_subscripts = sentence
        .pieces
        .iter()
        .flat_map(Piece::terms)
        .flat_map(Term::names)
        .any(|name| !name.subscripts.is_empty());
    let (mut described_from, mut before) = (0, "");
    for found in pattern!("<T>").find_iter(text) {
        let after = &text[found.end()..];
        if words.after_reference.is_match(after) || !words.after_mention.is_match(after) {
            continue;
        }
        // Names that are only joined share the words before the first.
        if !words.joining.is_match(&text[described_from..found.start()]) {
            before = &text[described_from..found.start()];
        }
        described_from = found.end();
        let next_word = after.split_whitespace().next().unwrap_or_default();
        let description = format!("{before} {next_word} {}", &text[explanation..]);
        let is_announced = announced.contains(&found.start());
        let entries: Vec<_> = sentence
            .terms_in(found.as_str())
            .into_iter()
            .flat_map(unpacked)
            .map(|term| (term, false))
            .collect();
        for variable in variables(&entries).into_iter().flatten() {
            if !variable.is_fixed && (is_announced && !has_subscripts || !variable.name.is_index()) {
                let variable = Variable { description: description.clone(), ..in_prose(variable) };
                mentions.push(Mention {
                    variable,
                    is_announced,
                    is_in_explanation: found.start() > explanation,
                });
            }
        }
    }
    mentions
}

/// The terms of a point such as `(x, y)`, or of a row such as `s_1 s_2`, which was read as a product.
fn unpacked(term: Term) -> Vec<Term> {
    let is_row = matches!(&term, Term::Operation('*', _))
        && term.names().iter().all(|name| !name.subscripts.is_empty())
        && !term.parts().iter().any(Term::is_number);
    if matches!(term, Term::Call(Function::Tuple, _)) || is_row {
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
