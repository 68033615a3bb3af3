//! Turns the terms of one line, such as `K A_1 A_2 … A_K`, into variables.

use super::layout::{Spacing, Variable};
use crate::statement::text::term::{Name, Term};

/// A term of a line, and whether it touches the one before.
pub(crate) type Entry = (Term, bool);

/// A list keeps the subscripts that do not run along it. `None` if there are dots that make no list.
pub(crate) fn variables(entries: &[Entry]) -> Option<Vec<Variable>> {
    let mut variables = Vec::new();
    let mut rest = entries;
    while let Some((first, _)) = rest.first() {
        let name = match first {
            Term::Name(name) => name,
            Term::Whole(number) => {
                variables.push(Variable::fixed(&number.to_string()));
                rest = &rest[1..];
                continue;
            }
            _ => return None,
        };
        let is_alike = |(term, _): &&Entry| term.name().is_some_and(|other| other.base == name.base);
        let alike = rest.iter().take_while(is_alike).count();
        let has_dots = rest.get(alike).is_some_and(|(term, _)| *term == Term::Ellipsis);
        let after_dots = if has_dots { rest[alike + 1..].iter().take_while(is_alike).count() } else { 0 };
        let length = match after_dots {
            0 if alike > 1 && rest[1].1 => alike,
            0 => 1,
            _ => alike + 1 + after_dots,
        };
        let (run, after) = rest.split_at(length);
        variables.push(if length == 1 { Variable::new(name.clone()) } else { list(name, run)? });
        rest = after;
    }
    Some(variables)
}

fn list(first: &Name, run: &[Entry]) -> Option<Variable> {
    let (first, last) = with_matching_subscripts(first, run.last()?.0.name()?);
    let running = (0..first.subscripts.len())
        .rfind(|&index| first.subscripts.get(index) != last.subscripts.get(index))?;
    let mut name = first.clone();
    let from = name.subscripts.remove(running);
    Some(Variable {
        count: Some(span(&from, last.subscripts.get(running)?)),
        first_index: Some(from.constant().unwrap_or(1)),
        spacing: if run[1].1 && run[run.len() - 1].1 { Spacing::Nothing } else { Spacing::Spaces },
        ..Variable::new(name)
    })
}

/// `a_{11}` and `a_{1n}` have two subscripts each, and so have `a_{i1}` and `a_{im}`.
fn with_matching_subscripts(first: &Name, last: &Name) -> (Name, Name) {
    let spelled = |name: &Name| -> String {
        let text: String = name.subscripts.iter().map(Term::to_string).collect();
        text.replace('*', "")
    };
    let [from, to] = [first, last].map(spelled);
    if from.len() != 2 || to.len() != 2 || from.get(..1) != to.get(..1) || !from.ends_with('1') {
        return (first.clone(), last.clone());
    }
    let apart = |text: &str| {
        let subscript = |letter: char| {
            letter.to_digit(10).map_or(Term::named(&letter.to_string()), |digit| Term::Whole(digit.into()))
        };
        Name { base: first.base.clone(), subscripts: text.chars().map(subscript).collect() }
    };
    (apart(&from), apart(&to))
}

/// How many indices there are from one to another, both included.
pub(crate) fn span(first: &Term, last: &Term) -> Term {
    last.minus(first).plus(1)
}
