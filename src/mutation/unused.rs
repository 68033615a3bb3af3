//! Finds the definitions that only unreached code uses, such as a contest template's macros and constants.
//!
//! A trace cannot show these: a macro never runs, and a constant always does.

use std::collections::BTreeSet;

use crate::program::Syntax;
use crate::program::scan::{Token, TokenKind, scan};

/// `unreached`, with the lines that define nothing that another line uses.
pub(crate) fn with_unused_definitions(
    source: &str,
    syntax: Syntax,
    mut unreached: BTreeSet<usize>,
) -> BTreeSet<usize> {
    let tokens = scan(source, syntax);
    let lines: Vec<&[Token<'_>]> = tokens.chunk_by(|a, b| a.line == b.line).collect();
    loop {
        let live = || lines.iter().filter(|line| !unreached.contains(&line[0].line));
        let is_used_beyond = |own: usize, name: &str| {
            live().any(|line| {
                line[0].line != own
                    && line.iter().any(|token| {
                        token.text.contains(name) && (token.text == name || token.kind == TokenKind::Quoted)
                    })
            })
        };
        let is_unused = |line: &&&[Token<'_>]| {
            let names = defined_names(line);
            !names.is_empty()
                && !names.iter().any(|name| name.starts_with("__") || is_used_beyond(line[0].line, name))
        };
        let unused: Vec<usize> = live().filter(is_unused).map(|line| line[0].line).collect();
        if unused.is_empty() {
            return unreached;
        }
        unreached.extend(unused);
    }
}

/// Empty unless defining them is all that the line does.
fn defined_names<'a>(line: &[Token<'a>]) -> Vec<&'a str> {
    let words: Vec<&str> = line.iter().map(|token| token.text).collect();
    match words[..] {
        // These macros are for the headers.
        ["#", "define", name, ..] if name.starts_with('_') || name == "NDEBUG" => Vec::new(),
        ["#", "define", name, ..]
        | ["def" | "using", name, "(" | "=", ..]
        | [name, "=", "lambda", ..]
        | ["typedef", .., name, ";"] => vec![name],
        _ if words
            .iter()
            .any(|word| ["(", ".", "->", ":", "++", "--", "<<", ">>", "return"].contains(word)) =>
        {
            Vec::new()
        }
        _ if line.iter().map(Token::nesting).sum::<i32>() != 0 || words.last() == Some(&",") => Vec::new(),
        _ => {
            let is_target = |pair: &&[Token<'_>]| {
                pair[0].kind == TokenKind::Word && ["=", "[", ","].contains(&pair[1].text)
            };
            let targets = line.windows(2).filter(is_target).map(|pair| pair[0].text);
            targets.filter(|_| words.contains(&"=")).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_only_dead_code_uses_is_dead() {
        let source = "#define ONE 1\n#define TWO ONE + 1\nconst int A = 3, B[2] = {};\nconst int C = 4;\n\
            int f() { return TWO + A; }\nint main() { int n = read(); return C; }";
        assert_eq!(Vec::from_iter(with_unused_definitions(source, Syntax::C, [5].into())), [1, 2, 3, 5]);
    }
}
