//! Finds the code that gets no mutants: assertions, debugging output, and lines that a comment spares.
//!
//! No output shows a change there, so its mutants would only lower a suite's score.

use std::ops::Range;

use crate::program::Syntax;
use crate::program::scan::{Token, scan};

/// A comment with these words spares its line.
const MARK: &str = "no mutants";

const ASSERTIONS: [&str; 2] = ["assert", "static_assert"];
const ERROR_STREAMS: [&str; 3] = ["stderr", "cerr", "clog"];

/// The bytes of each spared statement and line.
pub(super) fn spans(source: &str, syntax: Syntax) -> Vec<Range<usize>> {
    let tokens = scan(source, syntax);
    let statements = statements(&tokens, syntax).into_iter().filter(|statement| only_checks(statement));
    let mut spans: Vec<_> =
        statements.map(|statement| statement[0].start..statement[statement.len() - 1].span().end).collect();
    for (at, _) in source.match_indices(MARK) {
        let is_in_a_comment = !tokens.iter().any(|token| token.span().contains(&at));
        if is_in_a_comment {
            spans.push(source[..at].rfind('\n').unwrap_or(0)..at);
        }
    }
    spans
}

/// Splits the tokens after each simple statement, and after the heading of each compound one.
fn statements<'a>(tokens: &'a [Token<'a>], syntax: Syntax) -> Vec<&'a [Token<'a>]> {
    let is_python = syntax == Syntax::Python;
    let (mut statements, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        let is_a_block = !is_python && ["{", "}"].contains(&token.text);
        depth += if is_a_block { 0 } else { token.nesting() };
        let first = tokens[start].text;
        let ends_line = tokens.get(at + 1).is_none_or(|next| next.line > token.line) && token.text != "\\";
        let ends_heading = match token.text {
            ":" => is_python,
            ")" => !is_python && ["if", "for", "while"].contains(&first),
            text => text == "else" && !is_python,
        };
        let is_end =
            is_a_block || token.text == ";" || ends_heading || ends_line && (is_python || first == "#");
        if depth <= 0 && is_end {
            statements.push(&tokens[start..=at]);
            (start, depth) = (at + 1, 0);
        }
    }
    statements
}

/// Whether it is an assertion, or writes to stderr.
fn only_checks(statement: &[Token<'_>]) -> bool {
    let names_stderr = statement.iter().any(|token| ERROR_STREAMS.contains(&token.text))
        || statement.windows(3).any(|row| row[0].text == "System" && row[2].text == "err");
    ASSERTIONS.contains(&statement[0].text) || names_stderr
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checks_and_marked_lines_are_spared_and_their_neighbours_are_not() {
        for (syntax, source, spared) in [
            (
                Syntax::C,
                "if (a < b) assert(a + 1); b++; cerr << b\n<< 1; c++;",
                "assert(a + 1);|cerr << b\n<< 1;",
            ),
            (Syntax::C, "a++;\nb++; // no mutants\nputs(\"no mutants\");", "b++; //"),
            (
                Syntax::Java,
                "for (;;) { System.err.println(a); System.out.println(a); }",
                "System.err.println(a);",
            ),
            (
                Syntax::Python,
                "if a: assert b\nprint(a,\n  file=sys.stderr); a += 1\nb = 2  # no mutants\n",
                "assert b|print(a,\n  file=sys.stderr);|b = 2  #",
            ),
        ] {
            let texts: Vec<&str> =
                spans(source, syntax).into_iter().map(|span| source[span].trim()).collect();
            assert_eq!(texts.join("|"), spared);
        }
    }
}
