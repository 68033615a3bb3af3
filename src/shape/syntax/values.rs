//! Reads ranges and alphabets.

use super::Parser;
use super::tokens::Tokens;
use crate::base::error::Result;
use crate::shape::form::{Bounds, Domain};

const MAX_ALPHABET: usize = 20_000;

/// One word in quotes, if text comes next.
pub(super) fn word(tokens: &mut Tokens<'_>) -> Result<Option<String>> {
    let column = tokens.column();
    match tokens.text() {
        Some(text) if text.is_empty() || text.contains(char::is_whitespace) => {
            Err(tokens.error_at(column, "put each word in quotes of its own"))
        }
        text => Ok(text),
    }
}

impl Parser<'_> {
    pub(super) fn domain(&self, tokens: &mut Tokens<'_>) -> Result<Domain> {
        if let Some(first) = word(tokens)? {
            let mut choices = vec![first];
            while tokens.eat("or") {
                let choice = word(tokens)?.ok_or_else(|| tokens.expected("a word in quotes"))?;
                if !choices.contains(&choice) {
                    choices.push(choice);
                }
            }
            return Ok(Domain::Choice(choices));
        }
        if !tokens.eat("word") {
            let (range, decimals) = self.bounds(tokens)?;
            return Ok(Domain::Number { range, decimals });
        }
        let column = tokens.column();
        let (length, 0) = self.bounds(tokens)? else {
            return Err(tokens.error_at(column, "a length is a whole number"));
        };
        tokens.expect("of")?;
        let mut first = None;
        if tokens.eat("first") {
            first = Some(self.count(tokens)?);
            tokens.expect("of")?;
        }
        Ok(Domain::Word { length, alphabet: alphabet(tokens)?, first })
    }

    /// `low..high` or one value, and its decimals.
    fn bounds(&self, tokens: &mut Tokens<'_>) -> Result<(Bounds, u32)> {
        let low = self.sum(tokens)?;
        let high = if tokens.eat("..") { self.sum(tokens)? } else { low.clone() };
        let (column, decimals) = (low.column, low.decimals().max(high.decimals()));
        let bounds = Bounds::new(low.counted_with(decimals, tokens)?, high.counted_with(decimals, tokens)?);
        if bounds.low.constant().zip(bounds.high.constant()).is_some_and(|(low, high)| low > high) {
            return Err(tokens.error_at(column, "this range is empty; put the lower bound first"));
        }
        Ok((bounds, decimals))
    }
}

/// Letters in quotes. A hyphen between two letters or two digits stands for all those between.
fn alphabet(tokens: &mut Tokens<'_>) -> Result<Vec<char>> {
    let column = tokens.column();
    let written: Vec<char> =
        tokens.text().ok_or_else(|| tokens.expected("letters in quotes, such as \"a-z\""))?.chars().collect();
    let (mut letters, mut rest) = (Vec::new(), &written[..]);
    while !rest.is_empty() && letters.len() <= MAX_ALPHABET {
        match *rest {
            [first, '-', last, ..] if first.is_alphanumeric() && last.is_alphanumeric() && first < last => {
                letters.extend(first..=last);
                rest = &rest[3..];
            }
            _ => letters.extend(rest.split_off_first()),
        }
    }
    if letters.is_empty()
        || letters.len() > MAX_ALPHABET
        || letters.iter().any(|letter| letter.is_whitespace())
    {
        return Err(tokens
            .error_at(column, &format!("an alphabet has from 1 to {MAX_ALPHABET} letters, and no space")));
    }
    let mut seen = std::collections::HashSet::new();
    letters.retain(|&letter| seen.insert(letter));
    Ok(letters)
}
