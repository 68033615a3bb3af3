//! Finds the functions and statements of a C or C++ source by their brackets alone.

use std::ops::RangeInclusive;

use super::scan::{Syntax, Token, scan};

/// What may stand between a function's parameters and its body.
const QUALIFIERS: [&str; 4] = ["const", "noexcept", "override", "mutable"];

/// A function that is within no other, as indices among the tokens.
pub(super) struct Function {
    pub(super) heading: usize,
    /// With its braces.
    pub(super) body: RangeInclusive<usize>,
    /// Whether it may run while compiling, so that nothing can be added to it.
    pub(super) is_constexpr: bool,
}

/// The tokens that are in no directive.
pub(super) fn code_tokens(source: &str) -> Vec<Token<'_>> {
    let is_in_a_directive = |token: &Token<'_>| {
        let start = source[..token.start].rfind('\n').map_or(0, |end| end + 1);
        source[start..].trim_start().starts_with('#') || source[..start].trim_end().ends_with('\\')
    };
    scan(source, Syntax::C).into_iter().filter(|token| !is_in_a_directive(token)).collect()
}

pub(super) fn functions(tokens: &[Token<'_>]) -> Vec<Function> {
    let mut functions = Vec::new();
    let (mut heading, mut index) = (0, 0);
    while index < tokens.len() {
        let words = &tokens[heading..index];
        let last = words.iter().rev().find(|token| !QUALIFIERS.contains(&token.text));
        if tokens[index].text == "{" && last.is_some_and(|last| last.text == ")") {
            let Some(end) = closing(tokens, index) else { break };
            let is_constexpr = words.iter().any(|token| ["constexpr", "consteval"].contains(&token.text));
            functions.push(Function { heading, body: index..=end, is_constexpr });
            index = end;
        }
        if [";", "{", "}"].contains(&tokens[index].text) {
            heading = index + 1;
        }
        index += 1;
    }
    functions
}

/// Where the bracket at `open` is closed.
pub(super) fn closing(tokens: &[Token<'_>], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&index| {
        depth += tokens[index].nesting();
        depth == 0
    })
}

/// Where the statement at `start` ends, or at least its first part.
pub(super) fn end_of_statement(tokens: &[Token<'_>], start: usize) -> Option<usize> {
    let mut depth = 0;
    (start..tokens.len()).find(|&index| {
        depth += tokens[index].nesting();
        depth <= 0 && [";", "}"].contains(&tokens[index].text)
    })
}
