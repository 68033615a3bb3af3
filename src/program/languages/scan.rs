//! The one lexer of sources, so that a comment or a string is never taken for code.

use std::ops::Range;

/// A family of languages that write comments, strings and statements alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// And C++.
    C,
    /// It also does for finding names in Go, JavaScript, Kotlin and Rust.
    Java,
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    Number,
    /// A string or a character.
    Quoted,
    Symbol,
    /// A whole line of the C preprocessor's, other than a `#define`.
    Directive,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    pub(crate) start: usize,
    /// From 1.
    pub(crate) line: usize,
}

impl<'a> Token<'a> {
    /// The header that it names, if it is an `#include`.
    pub(crate) fn included(&self) -> Option<&'a str> {
        let directive = self.text.strip_prefix('#').filter(|_| self.kind == TokenKind::Directive)?;
        directive.trim_start().strip_prefix("include")?.split(['"', '<', '>']).nth(1)
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// 1 if it opens a bracket, and -1 if it closes one.
    pub(crate) fn nesting(&self) -> i32 {
        i32::from(["(", "[", "{"].contains(&self.text)) - i32::from([")", "]", "}"].contains(&self.text))
    }
}

/// Longest first.
const SYMBOLS: &str =
    "<<= >>= //= **= ... <= >= == != && || ++ -- += -= *= /= %= ^= |= &= << >> -> :: // ** :=";

/// Comments and directives are left out.
pub(crate) fn scan(source: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let mut tokens = scan_with_directives(source, syntax);
    tokens.retain(|token| token.kind != TokenKind::Directive);
    tokens
}

/// How often these tokens, written with spaces between them, stand in a row.
pub(crate) fn occurrences(tokens: &[Token<'_>], phrase: &str) -> usize {
    let wanted: Vec<&str> = phrase.split(' ').collect();
    tokens
        .windows(wanted.len())
        .filter(|row| row.iter().map(|token| token.text).eq(wanted.iter().copied()))
        .count()
}

pub(crate) fn scan_with_directives(source: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let (mut tokens, mut start, mut line) = (Vec::new(), 0, 1);
    while start < source.len() {
        let (kind, length) = next(&source[start..], syntax);
        let text = &source[start..start + length];
        tokens.extend(kind.map(|kind| Token { kind, text, start, line }));
        line += text.matches('\n').count();
        start += length;
    }
    tokens
}

/// What `rest` starts with, unless that is to be passed over, and its length.
fn next(rest: &str, syntax: Syntax) -> (Option<TokenKind>, usize) {
    let is_python = syntax == Syntax::Python;
    let first = rest.chars().next().unwrap_or_default();
    let run_of = |is_part: &dyn Fn(char) -> bool| rest.find(|c| !is_part(c)).unwrap_or(rest.len());
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';

    if first.is_whitespace() {
        (None, run_of(&char::is_whitespace))
    } else if rest.starts_with(if is_python { "#" } else { "//" }) {
        // In C, a backslash carries a line on.
        (None, through(rest, 1, "\n", syntax == Syntax::C))
    } else if syntax == Syntax::C && first == '#' && !rest[1..].trim_start().starts_with("define") {
        (Some(TokenKind::Directive), through(rest, 1, "\n", true))
    } else if !is_python && rest.starts_with("/*") {
        (None, through(rest, 2, "*/", false))
    } else if let Some(quote) = ["\"\"\"", "'''", "\"", "'"]
        .into_iter()
        .find(|quote| rest.starts_with(quote) && (quote.len() == 1 || syntax != Syntax::C))
    {
        let length = through(rest, quote.len(), quote, true);
        // A lone quote mark, as in Rust's `'a`, must not swallow the lines after it.
        let limit = if quote.len() == 1 { through(&rest[..length], 1, "\n", true) } else { length };
        (Some(TokenKind::Quoted), limit)
    } else if first.is_ascii_digit() {
        (Some(TokenKind::Number), number(rest, syntax))
    } else if is_word(first) {
        let length = run_of(&is_word);
        match rest[length..].strip_prefix('"').and_then(|raw| raw.split_once('(')) {
            Some((mark, _))
                if syntax == Syntax::C && ["R", "LR", "uR", "UR", "u8R"].contains(&&rest[..length]) =>
            {
                (Some(TokenKind::Quoted), through(rest, length, &format!("){mark}\""), false))
            }
            _ => (Some(TokenKind::Word), length),
        }
    } else {
        (
            Some(TokenKind::Symbol),
            SYMBOLS.split(' ').find(|symbol| rest.starts_with(symbol)).map_or(first.len_utf8(), str::len),
        )
    }
}

/// The length of `text` up to and with the first `close` from `start` on.
fn through(text: &str, start: usize, close: &str, has_escapes: bool) -> usize {
    let (bytes, mut at) = (text.as_bytes(), start);
    while at < bytes.len() {
        if bytes[at..].starts_with(close.as_bytes()) {
            return at + close.len();
        }
        at += match bytes[at..] {
            [b'\\', b'\r', b'\n', ..] if has_escapes => 3,
            [b'\\', ..] if has_escapes => 2,
            _ => 1,
        };
    }
    bytes.len()
}

fn number(text: &str, syntax: Syntax) -> usize {
    let bytes = text.as_bytes();
    let is_part = |at: usize| match bytes[at] {
        b'+' | b'-' => bytes[at - 1].eq_ignore_ascii_case(&b'e') && !text.starts_with("0x"),
        b'\'' => syntax == Syntax::C,
        byte => byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_',
    };
    (1..bytes.len()).find(|&at| !is_part(at)).unwrap_or(bytes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_hold_no_code() {
        let source = "// int main(\n/* main( */ char *s = \"main(\";\nint main (void) { domain(); }";
        assert_eq!(occurrences(&scan(source, Syntax::C), "main ("), 1);
    }

    #[test]
    fn a_lone_quote_mark_ends_with_its_line() {
        assert_eq!(occurrences(&scan("struct A<'a>;\nfn main() {}", Syntax::Java), "fn main ("), 1);
    }

    #[test]
    fn only_live_includes_name_headers() {
        let source = "# include <a.h>\n// #include <b.h>\n#include \"c/d.h\" // e\n#pragma once";
        let names: Vec<_> =
            scan_with_directives(source, Syntax::C).iter().filter_map(Token::included).collect();
        assert_eq!(names, ["a.h", "c/d.h"]);
    }
}
