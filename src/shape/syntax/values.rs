//! Reads ranges, alphabets and sums.

use super::Parser;
use super::tokens::Tokens;
use crate::error::Result;
use crate::io::text::clipped;
use crate::shape::expr::{Expr, Term, rescaled};
use crate::shape::form::{Bounds, Domain};

const MAX_ALPHABET: usize = 20_000;
const TOO_LARGE: &str = "a number has at most 36 digits";

/// A sum as it is written: each term with the decimals that its factors have together.
#[derive(Clone)]
pub(super) struct Sum {
    terms: Vec<(Term, u32)>,
    column: usize,
}

impl Sum {
    pub(super) fn decimals(&self) -> u32 {
        self.terms.iter().map(|&(_, decimals)| decimals).max().unwrap_or(0)
    }

    pub(super) fn counted_with(self, decimals: u32, tokens: &Tokens<'_>) -> Result<Expr> {
        if self.decimals() > decimals {
            return Err(tokens.error_at(self.column, "this must be a whole number"));
        }
        let rescale =
            |(term, own): (Term, u32)| Some(Term { factor: rescaled(term.factor, own, decimals)?, ..term });
        let terms: Option<Vec<Term>> = self.terms.into_iter().map(rescale).collect();
        terms.filter(|_| decimals < 36).map(Expr).ok_or_else(|| tokens.error_at(self.column, TOO_LARGE))
    }
}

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

    pub(super) fn count(&self, tokens: &mut Tokens<'_>) -> Result<Expr> {
        self.sum(tokens)?.counted_with(0, tokens)
    }

    pub(super) fn sum(&self, tokens: &mut Tokens<'_>) -> Result<Sum> {
        let mut sum = Sum { terms: Vec::new(), column: tokens.column() };
        loop {
            let is_negative = tokens.eat("-");
            if !is_negative && !tokens.eat("+") && !sum.terms.is_empty() {
                return Ok(sum);
            }
            let (mut term, mut decimals) =
                (Term { factor: if is_negative { -1 } else { 1 }, names: Vec::new() }, 0);
            decimals += self.multiply(&mut term, tokens)?;
            while tokens.eat("*") {
                decimals += self.multiply(&mut term, tokens)?;
            }
            sum.terms.push((term, decimals));
        }
    }

    /// Multiplies a term by the next number, power or name, and gives that one's decimals.
    fn multiply(&self, term: &mut Term, tokens: &mut Tokens<'_>) -> Result<u32> {
        let column = tokens.column();
        if let Some((digits, decimals)) = tokens.number() {
            let mut factor = Some(digits);
            if decimals == 0 && tokens.eat("^") {
                let Some((power, 0)) = tokens.number() else { return Err(tokens.expected("a whole power")) };
                factor = u32::try_from(power).ok().and_then(|power| digits.checked_pow(power));
            }
            let product = factor.and_then(|factor| factor.checked_mul(term.factor));
            term.factor = product.ok_or_else(|| tokens.error_at(column, TOO_LARGE))?;
            return Ok(decimals);
        }
        let name = tokens.name().ok_or_else(|| tokens.expected("a number or a name"))?;
        let Some(&field) = self.visible.iter().rfind(|&&field| self.shape[field].name == name) else {
            let cause = format!(
                "'{}' is not an earlier single number, in this block or one around it",
                clipped(&name, 40)
            );
            return Err(tokens.error_at(column, &cause));
        };
        term.names.push(field);
        Ok(self.shape[field].decimals())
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
