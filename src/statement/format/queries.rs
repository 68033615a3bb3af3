//! Finds the kinds of query that a statement lists, such as `1 l r` and `2 x`.

use super::block::{row, row_of_tokens};
use super::layout::Variable;
use crate::statement::pattern::pattern;
use crate::statement::text::term::Term;
use crate::statement::text::tokens::{Notation, TokenKind};

/// Each is mentioned a few times, and no statement has more than a dozen.
const MAX_FORMS: usize = 60;

/// The line of each kind, from the first of the texts that has several.
pub(crate) fn forms(texts: [&str; 2], notation: Notation) -> Vec<Vec<Variable>> {
    let forms_in = |text: &str| {
        let mut forms: Vec<Vec<Variable>> = Vec::new();
        for form in text.lines().flat_map(|line| forms_of_line(line, notation)).take(MAX_FORMS) {
            if forms.iter().all(|other| other[0].name != form[0].name) {
                forms.push(form);
            }
        }
        forms
    };
    let mut forms = texts
        .into_iter()
        .map(forms_in)
        .find(|forms| forms.iter().any(|form| form.len() > 1) && forms.len() > 1)
        .unwrap_or_default();
    for form in &mut forms {
        for variable in form.iter_mut() {
            let is_running = |subscript: &Term| subscript.name().is_some_and(|name| name.is_index());
            if variable.name.subscripts.iter().any(is_running) {
                variable.name.subscripts.retain(|subscript| !is_running(subscript));
                variable.first_index = Some(1);
            }
        }
        if let Some(last) = form.last_mut() {
            last.ends_line = true;
        }
    }
    forms
}

/// A form is in quotes, or opens an item of a list, or is a line of a block.
fn forms_of_line(line: &str, notation: Notation) -> Vec<Vec<Variable>> {
    let item = pattern!(r"^\s*(?:[-*•>]|\d\.) ").replace(line, "");
    let is_item = item.len() < line.len();
    let tokens = notation.tokens(&item, false);
    let mut forms = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if let TokenKind::Literal(text) = &token.kind
            && (text.contains(' ')
                || is_item
                    && index < 6
                    && tokens.get(index + 1).is_none_or(|next| !matches!(next.kind, TokenKind::Name(_))))
        {
            let (tag, rest) = text.split_once(' ').unwrap_or((text, ""));
            let rest =
                row(rest, notation).filter(|rest| rest.iter().all(|variable| variable.name.base.len() < 4));
            forms.extend(
                rest.filter(|_| !tag.is_empty() && !tag.contains('_'))
                    .map(|rest| [vec![Variable::fixed(tag)], rest].concat()),
            );
        }
    }
    let opening = tokens
        .iter()
        .take_while(|token| {
            !matches!(token.kind, TokenKind::Word(_) | TokenKind::Sign("(" | ":" | "—" | "-" | "." | ","))
        })
        .count();
    if is_item || opening == tokens.len() {
        forms.extend(
            row_of_tokens(&tokens[..opening])
                .filter(|form| form.first().is_some_and(|tag| tag.is_fixed && !tag.name.base.contains(' '))),
        );
    }
    // A line of nothing but numbers is an example.
    forms.retain(|form| {
        form.len() == 1 || form.iter().any(|variable| variable.name.base.parse::<i128>().is_err())
    });
    forms
}
