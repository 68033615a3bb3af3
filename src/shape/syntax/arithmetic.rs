//! Reads sums, products and calls.

use super::Parser;
use super::tokens::{TOO_LARGE, Token, Tokens};
use crate::base::error::Result;
use crate::base::io::text::clipped;
use crate::shape::expr::{Call, Expr, FieldId, Function, Term, rescaled};

/// Reading and working out brackets is recursive, so their number on one line is bounded.
const MAX_CALLS: usize = 60;

/// A sum as it is written: each term with the decimals that its factors have together.
#[derive(Clone)]
pub(super) struct Sum {
    terms: Vec<(Term, u32)>,
    pub(super) column: usize,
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

impl Parser<'_> {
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
            let (mut term, decimals) = self.product(tokens)?;
            term.factor *= if is_negative { -1 } else { 1 };
            sum.terms.push((term, decimals));
        }
    }

    /// A term, and the decimals that its factors have together.
    fn product(&self, tokens: &mut Tokens<'_>) -> Result<(Term, u32)> {
        let column = tokens.column();
        let mut left = self.power(tokens)?;
        loop {
            if tokens.eat("*") {
                let (right, decimals) = self.power(tokens)?;
                let factor = left.0.factor.checked_mul(right.factor);
                left.0.factor = factor.ok_or_else(|| tokens.error_at(column, TOO_LARGE))?;
                left.0.names.extend(right.names);
                left.0.calls.extend(right.calls);
                left.1 += decimals;
            } else if let Some(function) =
                [Function::Quotient, Function::Remainder].into_iter().find(|sign| tokens.eat(sign.name()))
            {
                let right = self.power(tokens)?;
                left = operation(function, [left, right], column, tokens)?;
            } else {
                return Ok(left);
            }
        }
    }

    fn power(&self, tokens: &mut Tokens<'_>) -> Result<(Term, u32)> {
        let column = tokens.column();
        let base = self.factor(tokens)?;
        if !tokens.eat("^") {
            return Ok(base);
        }
        let exponent = self.factor(tokens)?;
        if [&base, &exponent].iter().all(|(term, decimals)| *term == Term::of(term.factor) && *decimals == 0)
        {
            let power =
                u32::try_from(exponent.0.factor).ok().and_then(|power| base.0.factor.checked_pow(power));
            return Ok((Term::of(power.ok_or_else(|| tokens.error_at(column, TOO_LARGE))?), 0));
        }
        operation(Function::Power, [base, exponent], column, tokens)
    }

    /// A number, a name, a call, or a sum in brackets.
    fn factor(&self, tokens: &mut Tokens<'_>) -> Result<(Term, u32)> {
        let column = tokens.column();
        if let Some((digits, decimals)) = tokens.number() {
            return Ok((Term::of(digits), decimals));
        }
        if tokens.peek() == Some(&Token::Sign("(")) {
            return self.call(Function::Group, tokens);
        }
        let is_call = tokens.second_is("(");
        let name = tokens.name().ok_or_else(|| tokens.expected("a number or a name"))?;
        match (name.parse::<Function>(), self.visible_field(&name)) {
            (Ok(function), _) if is_call && function != Function::Index => self.call(function, tokens),
            (_, Some(field)) if self.shape[field].range().is_some() => {
                Ok((named(field), self.shape[field].decimals()))
            }
            (Ok(Function::Index), None) => Ok(called(Function::Index, Vec::new())),
            _ => {
                let cause = format!(
                    "'{}' is not an earlier number, in this block or one around it",
                    clipped(&name, 40)
                );
                Err(tokens.error_at(column, &cause))
            }
        }
    }

    fn call(&self, function: Function, tokens: &mut Tokens<'_>) -> Result<(Term, u32)> {
        count_call(tokens)?;
        tokens.expect("(")?;
        let mut arguments =
            vec![if function == Function::Length { self.word_named(tokens)? } else { self.count(tokens)? }];
        while matches!(function, Function::Min | Function::Max) && tokens.eat(",") {
            arguments.push(self.count(tokens)?);
        }
        tokens.expect(")")?;
        Ok(called(function, arguments))
    }

    fn word_named(&self, tokens: &mut Tokens<'_>) -> Result<Expr> {
        let column = tokens.column();
        let field = tokens.name().and_then(|name| self.visible_field(&name));
        let word = field.filter(|&field| !self.shape[field].alphabet().is_empty());
        word.map(|word| Expr(vec![named(word)]))
            .ok_or_else(|| tokens.error_at(column, "len takes the name of an earlier word"))
    }

    fn visible_field(&self, name: &str) -> Option<FieldId> {
        self.visible.iter().copied().rfind(|&field| self.shape[field].name == name)
    }
}

fn named(field: FieldId) -> Term {
    Term { names: vec![field], ..Term::of(1) }
}

fn count_call(tokens: &mut Tokens<'_>) -> Result<()> {
    tokens.calls += 1;
    if tokens.calls > MAX_CALLS {
        return Err(tokens.error(&format!("a line has at most {MAX_CALLS} brackets, divisions and powers")));
    }
    Ok(())
}

fn called(function: Function, arguments: Vec<Expr>) -> (Term, u32) {
    (Term { calls: vec![Call { function, arguments }], ..Term::of(1) }, 0)
}

fn operation(
    function: Function,
    sides: [(Term, u32); 2],
    column: usize,
    tokens: &mut Tokens<'_>,
) -> Result<(Term, u32)> {
    count_call(tokens)?;
    let whole = |side| Sum { terms: vec![side], column }.counted_with(0, tokens);
    Ok(called(function, sides.into_iter().map(whole).collect::<Result<_>>()?))
}
