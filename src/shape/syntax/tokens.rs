//! Cuts a line of a shape into tokens.

use crate::base::error::{Error, Result};
use crate::base::io::lines::is_blank;
use crate::base::io::text::clipped;
use crate::shape::expr::{Value, parse_number, rescaled};

pub(super) const TOO_LARGE: &str =
    "a number has at most 36 digits; write a longer one as `word 1..1000 of \"0-9\"`";

/// Longest first.
const SIGNS: [&str; 21] = [
    "..=", "..", "<=", ">=", "!=", "==", "<", ">", "=", ":", ",", "[", "]", "(", ")", "+", "-", "*", "^",
    "/", "%",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Name(String),
    /// Its digits, and how many of them are decimals.
    Number(Value, u32),
    Text(String),
    Sign(&'static str),
}

/// The tokens of one line, and how far they have been read.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    file: &'a str,
    line: u64,
    pub(super) indent: usize,
    /// Each with its column.
    tokens: Vec<(Token, usize)>,
    end_column: usize,
    next: usize,
    /// How many have been read on this line.
    pub(super) calls: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn of(file: &'a str, line: u64, text: &str) -> Result<Self> {
        let mut rest = text.trim_start_matches(is_blank);
        let indent = text[..text.len() - rest.len()].chars().map(|c| if c == '\t' { 4 } else { 1 }).sum();
        let mut tokens = Self { file, line, indent, tokens: Vec::new(), end_column: 1, next: 0, calls: 0 };
        let mut counted = text;
        loop {
            tokens.end_column += counted[..counted.len() - rest.len()].chars().count();
            counted = rest;
            if rest.is_empty() || rest.starts_with('#') {
                return Ok(tokens);
            }
            let (token, after) =
                first_token(rest).map_err(|cause| tokens.error_at(tokens.end_column, &cause))?;
            // `2n` is a product, and `2 n` is two things.
            let is_factor = matches!(token, Token::Number(..)) && after.starts_with(char::is_alphabetic);
            tokens.tokens.push((token, tokens.end_column));
            if is_factor {
                tokens.tokens.push((Token::Sign("*"), tokens.end_column));
            }
            rest = after.trim_start_matches(is_blank);
        }
    }

    pub(super) fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.next).map(|(token, _)| token)
    }

    pub(super) fn column(&self) -> usize {
        self.tokens.get(self.next).map_or(self.end_column, |&(_, column)| column)
    }

    /// Whether the token after the next is this sign.
    pub(super) fn second_is(&self, sign: &'static str) -> bool {
        self.tokens.get(self.next + 1).is_some_and(|(token, _)| *token == Token::Sign(sign))
    }

    /// Takes the next token if `convert` makes something of it.
    pub(super) fn take<T>(&mut self, convert: impl FnOnce(&Token) -> Option<T>) -> Option<T> {
        let taken = convert(self.peek()?)?;
        self.next += 1;
        Some(taken)
    }

    /// Takes this sign or keyword, if it comes next.
    pub(super) fn eat(&mut self, wanted: &str) -> bool {
        let matches = |token: &Token| match token {
            Token::Name(name) => name == wanted,
            Token::Sign(sign) => *sign == wanted,
            Token::Number(..) | Token::Text(_) => false,
        };
        self.take(|token| matches(token).then_some(())).is_some()
    }

    pub(super) fn expect(&mut self, wanted: &str) -> Result<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(&format!("'{wanted}'"))) }
    }

    pub(super) fn expect_end(&self) -> Result<()> {
        if self.peek().is_none() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub(super) fn name(&mut self) -> Option<String> {
        self.take(|token| if let Token::Name(name) = token { Some(name.clone()) } else { None })
    }

    pub(super) fn text(&mut self) -> Option<String> {
        self.take(|token| if let Token::Text(text) = token { Some(text.clone()) } else { None })
    }

    pub(super) fn number(&mut self) -> Option<(Value, u32)> {
        self.take(
            |token| {
                if let Token::Number(digits, decimals) = *token { Some((digits, decimals)) } else { None }
            },
        )
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let found = match self.peek() {
            None => "the end of the line".to_owned(),
            Some(Token::Name(name)) => format!("'{}'", clipped(name, 40)),
            Some(Token::Sign(sign)) => format!("'{sign}'"),
            Some(Token::Number(..)) => "a number".to_owned(),
            Some(Token::Text(_)) => "text in quotes".to_owned(),
        };
        self.error(&format!("expected {what}, not {found}"))
    }

    pub(super) fn error(&self, cause: &str) -> Error {
        self.error_at(self.column(), cause)
    }

    pub(super) fn error_at(&self, column: usize, cause: &str) -> Error {
        Error::in_file(self.file, self.line, format!("column {column}: {cause}"))
    }
}

/// The token with which `text` starts, and what follows it.
fn first_token(text: &str) -> Result<(Token, &str), String> {
    if let Some(sign) = SIGNS.into_iter().find(|sign| text.starts_with(sign)) {
        let default = match sign {
            "..=" => "..",
            "==" => "=",
            other => other,
        };
        return Ok((Token::Sign(default), &text[sign.len()..]));
    }
    match text.chars().next().unwrap_or_default() {
        quote @ ('"' | '\'') => quoted(&text[1..], quote),
        '0'..='9' => match number(text) {
            Some((_, rest)) if starts_a_thousand(rest) => {
                Err("this comma may group digits or part two values; write 200_000, or put a space after it"
                    .to_owned())
            }
            number => number.ok_or_else(|| TOO_LARGE.to_owned()),
        },
        first if first.is_alphabetic() => {
            let (name, rest) = split_while(text, |c| c.is_alphanumeric() || c == '_');
            Ok((Token::Name(name.to_owned()), rest))
        }
        other => Err(format!("{other:?} has no meaning here")),
    }
}

/// Whether a text starts as the end of `200,000` does.
fn starts_a_thousand(text: &str) -> bool {
    text.strip_prefix(',').is_some_and(|rest| split_while(rest, |c| c.is_ascii_digit()).0.len() == 3)
}

fn split_while(text: &str, is_wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !is_wanted(c)).unwrap_or(text.len()))
}

/// A backslash keeps the next character from ending the text.
fn quoted(text: &str, quote: char) -> Result<(Token, &str), String> {
    let (mut content, mut chars) = (String::new(), text.chars());
    while let Some(c) = chars.next() {
        match c {
            '\\' => content.extend(chars.next()),
            _ if c == quote => return Ok((Token::Text(content), chars.as_str())),
            _ => content.push(c),
        }
    }
    Err("this quote is never closed".to_owned())
}

/// Such as `20_000`, `0.25` or `2e5`.
fn number(text: &str) -> Option<(Token, &str)> {
    let digits_after = |sign: char, text: &str| {
        text.strip_prefix(sign).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_digit = |c: char| c.is_ascii_digit() || c == '_';
    let mut rest = split_while(text, is_digit).1;
    if digits_after('.', rest) {
        rest = split_while(&rest[1..], is_digit).1;
    }
    let written = text[..text.len() - rest.len()].replace('_', "");
    let padding = written
        .bytes()
        .zip(written.bytes().skip(1))
        .take_while(|&(digit, next)| digit == b'0' && next != b'.')
        .count();
    let (mut digits, mut decimals) = parse_number(&written[padding..])?;
    if digits_after('e', rest) {
        let (zeros, after) = split_while(&rest[1..], is_digit);
        let zeros: u32 = zeros.parse().ok()?;
        (digits, decimals, rest) =
            (rescaled(digits, decimals.min(zeros), zeros)?, decimals.saturating_sub(zeros), after);
    }
    Some((Token::Number(digits, decimals), rest))
}
