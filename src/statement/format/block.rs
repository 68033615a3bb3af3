//! Reads a format that is drawn as a block, with dots for what repeats.

use super::layout::{Node, Outline, Times, Variable, line};
use super::row::{Entry, span, variables};
use crate::statement::pattern::pattern;
use crate::statement::text::formula::Formulas;
use crate::statement::text::term::Term;
use crate::statement::text::tokens::{Notation, Token, TokenKind};

/// The most lines that one round of a repeat may have.
const LONGEST_ROUND: usize = 4;
/// No block has more lines or longer ones.
const MAX_LINES: usize = 60;
const LONGEST_LINE: usize = 400;

/// The variables of a line. A line of dots has none.
type Row = Vec<Variable>;

/// The readings of the blocks in an input section, likeliest first. `forms` are the kinds of query.
pub(crate) fn outlines(input: &str, forms: &[Row], notation: Notation) -> Vec<Outline> {
    let blocks = blocks(input, notation);
    let Some((first, later)) = blocks.split_first() else { return Vec::new() };
    let Some(main) = outline(first).or_else(|| tests_drawn_twice(first)) else { return Vec::new() };
    let mut rounds: Vec<Outline> = Vec::new();
    let either = (forms.len() > 1).then(|| vec![Node::Either(forms.to_vec())]);
    for rows in [later.concat(), later.first().cloned().unwrap_or_default()] {
        let Some(round) = outline(&rows).filter(|round| !round.is_empty()) else { continue };
        rounds.extend(either.as_ref().and_then(|either| with_round(&round, either)));
        rounds.push(round);
    }
    if let Some(either) = either {
        rounds.insert(0, either);
    }
    let mut outlines: Vec<Outline> = rounds.iter().filter_map(|round| with_round(&main, round)).collect();
    if !main.iter().any(is_placeholder) {
        outlines.push(main.clone());
    }
    for round in rounds {
        for count in single_values(&main).rev() {
            outlines.push([main.clone(), vec![repeat_by(count, round.clone())]].concat());
        }
        outlines.push([main.clone(), round].concat());
    }
    outlines
}

/// Those outside of any repeat that are no lists, and so may count something.
fn single_values(outline: &Outline) -> impl DoubleEndedIterator<Item = &Variable> {
    outline.iter().filter_map(|node| match node {
        Node::Value(single @ Variable { count: None, .. }) => Some(single),
        _ => None,
    })
}

fn repeat_by(count: &Variable, body: Outline) -> Node<Variable> {
    Node::Repeat(Times::Counted(Term::Name(count.name.clone())), body)
}

/// Whether it repeats such as `case_i` or `query_i`, which is described elsewhere.
fn is_placeholder(node: &Node<Variable>) -> bool {
    let Node::Repeat(_, body) = node else { return false };
    matches!(&body[..], [Node::Value(only)] if only.count.is_none() && only.name.base.len() > 3)
}

fn with_round(outline: &Outline, round: &Outline) -> Option<Outline> {
    let is_single = |node: &Node<Variable>| matches!(node, Node::Repeat(_, body) if body.len() == 1);
    let index = outline.iter().rposition(is_placeholder).or_else(|| outline.iter().rposition(is_single))?;
    let mut outline = outline.clone();
    if let Node::Repeat(_, body) = &mut outline[index] {
        body.clone_from(round);
    }
    Some(outline)
}

/// Runs of lines that are fenced, quoted, or have nothing but names and dots. A block with a line that cannot be read
/// is left empty.
fn blocks(input: &str, notation: Notation) -> Vec<Vec<Row>> {
    let mut blocks: Vec<Vec<Option<Row>>> = vec![Vec::new()];
    let mut is_fenced = false;
    for text in input.lines().map(str::trim).filter(|text| !text.is_empty() && *text != ">") {
        is_fenced ^= text.starts_with("```");
        let is_marked = !text.starts_with("```") && (is_fenced || text.starts_with('>'));
        let looks_drawn = !pattern!(r"[A-Za-z]{2} [A-Za-z]{3}|[A-Za-z]{3} [A-Za-z]{2}|```|^[-*] |[.:]$")
            .is_match(text)
            || is_dots(text);
        let row = (is_marked || looks_drawn).then(|| row(text.trim_start_matches('>'), notation)).flatten();
        match blocks.last_mut() {
            Some(block) if is_marked || row.is_some() => block.push(row),
            _ => blocks.push(Vec::new()),
        }
    }
    let drawn = blocks.into_iter().filter(|block| (1..=MAX_LINES).contains(&block.len()));
    drawn.map(|block| block.into_iter().collect::<Option<_>>().unwrap_or_default()).collect()
}

fn is_dots(text: &str) -> bool {
    text.chars().all(|letter| " .:$".contains(letter))
}

/// The variables that a line draws.
pub(crate) fn row(text: &str, notation: Notation) -> Option<Row> {
    if text.len() > LONGEST_LINE {
        return None;
    }
    row_of_tokens(&notation.tokens(text, true))
}

pub(crate) fn row_of_tokens(tokens: &[Token]) -> Option<Row> {
    if tokens.iter().all(|token| matches!(token.kind, TokenKind::Sign("…" | ":" | "." | "{" | "}"))) {
        return Some(Vec::new());
    }
    let mut row = Vec::new();
    let mut entries: Vec<Entry> = Vec::new();
    let mut formulas = Formulas::new(tokens, false);
    while let Some(token) = formulas.peek() {
        match (formulas.term(), &token.kind) {
            (Some(Term::Ellipsis), _) if entries.last().is_some_and(|(last, _)| *last == Term::Ellipsis) => {}
            (Some(term), _) => entries.push((term, token.is_glued)),
            (None, TokenKind::Literal(text)) if !text.is_empty() => {
                row.extend(variables(&std::mem::take(&mut entries))?);
                row.push(Variable::fixed(text));
                formulas.at += 1;
            }
            (None, TokenKind::Sign(",")) => formulas.at += 1,
            (None, _) => return None,
        }
    }
    row.extend(variables(&entries)?);
    Some(row)
}

fn are_alike(one: &Row, other: &Row) -> bool {
    let bases = |row: &Row| {
        let mut bases: Vec<String> = row.iter().map(|variable| variable.name.base.clone()).collect();
        bases.dedup();
        bases
    };
    bases(one) == bases(other)
}

fn outline(mut rows: &[Row]) -> Option<Outline> {
    let mut outline = Vec::new();
    while let Some(dots) = rows.iter().position(Vec::is_empty) {
        let before = &rows[..dots];
        let after = &rows[dots + rows[dots..].iter().take_while(|row| row.is_empty()).count()..];
        let is_round = |start: &[Row], model: &[Row]| {
            start.len() >= model.len() && start.iter().zip(model).all(|(one, other)| are_alike(one, other))
        };
        let period =
            (1..=LONGEST_ROUND.min(dots)).find(|&period| is_round(after, &before[dots - period..]))?;
        let model = &before[dots - period..];
        let earlier = before.rchunks(period).take_while(|round| is_round(round, model)).count() * period;
        let later = after.chunks(period).take_while(|round| is_round(round, model)).count() * period;
        outline.extend(before[..dots - earlier].iter().cloned().flat_map(line));
        let first_round = &before[dots - earlier..][..period];
        outline.push(
            repeat(first_round, &after[later - period..later])
                .or_else(|| unnumbered_repeat(&outline, first_round))?,
        );
        rows = &after[later..];
    }
    outline.extend(rows.iter().cloned().flat_map(line));
    Some(outline)
}

/// A count, two tests in full, and dots.
fn tests_drawn_twice(rows: &[Row]) -> Option<Outline> {
    let [heading, tests @ .., dots] = rows else { return None };
    let test = outline(&tests[..tests.len() / 2]).filter(|_| dots.is_empty())?;
    Some([line(heading.clone()), vec![repeat_by(heading.first()?, test)]].concat())
}

/// Rounds with no subscripts are counted by the last number before them.
fn unnumbered_repeat(before: &Outline, round: &[Row]) -> Option<Node<Variable>> {
    let count = single_values(before).next_back()?;
    Some(repeat_by(count, round.iter().cloned().flat_map(line).collect()))
}

/// The repeat that has these first and last rounds.
fn repeat(first: &[Row], last: &[Row]) -> Option<Node<Variable>> {
    let pairs = || first.iter().zip(last).flat_map(|(first, last)| first.iter().zip(last));
    let (index, from, to) = pairs().find_map(|(first, last)| {
        let mut subscripts = first.name.subscripts.iter().zip(&last.name.subscripts).enumerate();
        subscripts.find(|(_, (from, to))| from != to).map(|(index, (from, to))| (index, from, to))
    })?;
    let mut body = Vec::new();
    for (first, last) in first.iter().zip(last) {
        // A triangle's shortest row is drawn with no dots.
        let has_list = |row: &Row| row.iter().any(|variable| variable.count.is_some());
        let model = if has_list(first) || !has_list(last) { first } else { last };
        let mut row = model.clone();
        for (column, variable) in row.iter_mut().enumerate().filter(|(_, variable)| !variable.is_fixed) {
            if !variable.name.subscripts.is_empty() {
                variable.name.subscripts.remove(index.min(variable.name.subscripts.len() - 1));
            }
            if variable.count.is_some() {
                let count_in =
                    |row: &Row| row.get(column).and_then(|own| own.count.clone()).unwrap_or(Term::Whole(1));
                variable.count = Some(row_length(count_in(first), &count_in(last)));
            }
            variable.first_index.get_or_insert(from.constant().unwrap_or(1));
        }
        body.extend(line(row));
    }
    Some(Node::Repeat(Times::Counted(span(from, to)), body))
}

/// The length of each row, given those of the first and the last. A triangle's changes by one from row to row.
fn row_length(first: Term, last: &Term) -> Term {
    const ANY_SIZE: i128 = 100;
    let [from, to] = [&first, last].map(|count| count.value(&|_| Some(ANY_SIZE)));
    let (rest, offset) = first.split_offset();
    match (from.cmp(&to), rest) {
        (std::cmp::Ordering::Less, None) => Term::Index.plus(offset - 1),
        (std::cmp::Ordering::Greater, _) => Term::operation(first.plus(1), '-', Term::Index),
        _ if first != *last => first.generalised(),
        _ => first,
    }
}
