//! Reads terms, and chains of comparisons, from tokens.

use super::term::{Function, Name, Term};
use super::tokens::{RELATIONS, Token, TokenKind};

/// Reading is recursive, and so is all work on a term. No real formula has more parts.
const MAX_PARTS: usize = 60;

/// Such as `1 ≤ a, b ≤ n`: groups of terms, and the relation between each two. One group alone only names its terms.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chain {
    pub(crate) groups: Vec<Vec<Term>>,
    pub(crate) relations: Vec<&'static str>,
}

impl Chain {
    pub(crate) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.groups.iter().flatten()
    }
}

pub(crate) struct Formulas<'a> {
    tokens: &'a [Token],
    pub(crate) at: usize,
    /// Whether `A_iB_i` is a product, and not two values in a row.
    multiplies_names: bool,
    parts: usize,
}

impl<'a> Formulas<'a> {
    pub(crate) fn new(tokens: &'a [Token], multiplies_names: bool) -> Self {
        Self { tokens, at: 0, multiplies_names, parts: 0 }
    }

    pub(crate) fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.at)
    }

    fn eat_any(&mut self, signs: &[&'static str]) -> Option<&'static str> {
        let TokenKind::Sign(sign) = self.peek()?.kind else { return None };
        self.at += usize::from(signs.contains(&sign));
        signs.contains(&sign).then_some(sign)
    }

    fn eat(&mut self, sign: &'static str) -> Option<()> {
        self.eat_any(&[sign]).map(drop)
    }

    /// Takes nothing if `read` fails.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let result = read(self);
        if result.is_none() {
            self.at = start;
        }
        result
    }

    pub(crate) fn term(&mut self) -> Option<Term> {
        self.parts = 0;
        self.attempt(Self::sum)
    }

    /// The chains that come next, parted by commas.
    pub(crate) fn chains(&mut self) -> Option<Vec<Chain>> {
        let mut whole = Chain { groups: vec![vec![self.term()?]], relations: Vec::new() };
        loop {
            let follows_dots = whole.terms().last() == Some(&Term::Ellipsis);
            let has_dots = self.peek().is_some_and(|token| token.is_sign("…"));
            let next = self.attempt(|this| {
                let sign = this.eat_any(&RELATIONS).or_else(|| this.eat_any(&[","]));
                Some((sign.or((follows_dots || has_dots).then_some(","))?, this.term()?))
            });
            match next {
                Some((",", term)) => whole.groups.last_mut()?.push(term),
                Some((relation, term)) => {
                    whole.relations.push(relation);
                    whole.groups.push(vec![term]);
                }
                None => return Some(parted(whole)),
            }
        }
    }

    fn sum(&mut self) -> Option<Term> {
        let mut sum = if self.eat("-").is_some() { self.product()?.negated() } else { self.product()? };
        while let Some((sign, right)) =
            self.attempt(|this| Some((this.eat_any(&["+", "-"])?, this.product()?)))
        {
            sum = Term::operation(sum, sign.chars().next()?, right);
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Term> {
        let mut product = self.power()?;
        loop {
            let is_implied = self.peek().is_some_and(|next| match next.kind {
                TokenKind::Name(_) => next.is_glued && (self.multiplies_names || product.is_number()),
                TokenKind::Sign("(") => next.is_glued,
                _ => false,
            });
            let next = self.attempt(|this| {
                let sign = this
                    .eat_any(&["*", "/", "%"])
                    .or((is_implied && product != Term::Ellipsis).then_some("*"))?;
                Some((sign.chars().next()?, this.power()?))
            });
            let Some((sign, right)) = next else { return Some(product) };
            product = scaled(&product, sign, &right).unwrap_or_else(|| Term::operation(product, sign, right));
        }
    }

    fn power(&mut self) -> Option<Term> {
        let base = self.atom()?;
        Some(match self.attempt(|this| this.eat("^").and_then(|()| this.script())).as_deref() {
            Some([exponent]) => Term::operation(base, '^', exponent.clone()),
            _ => base,
        })
    }

    /// What follows `^` or `_`.
    fn script(&mut self) -> Option<Vec<Term>> {
        if self.eat("{").is_some() {
            return self.list("}");
        }
        let term = match &self.peek()?.kind {
            TokenKind::Name(name) => Term::named(name),
            TokenKind::Number(digits) => Term::Whole(digits.parse().ok()?),
            _ => return None,
        };
        self.at += 1;
        Some(vec![term])
    }

    fn list(&mut self, close: &'static str) -> Option<Vec<Term>> {
        let mut terms = vec![self.sum()?];
        while self.eat(close).is_none() {
            // Commas may be left out around dots, and between subscripts.
            self.eat(",");
            terms.push(self.sum()?);
        }
        Some(terms)
    }

    fn only(&mut self, close: &'static str) -> Option<Term> {
        let term = self.sum()?;
        self.eat(close).map(|()| term)
    }

    fn atom(&mut self) -> Option<Term> {
        self.parts += 1;
        let token = self.peek().filter(|_| self.parts <= MAX_PARTS)?;
        self.at += 1;
        match &token.kind {
            TokenKind::Number(digits) if digits.contains('.') => Some(Term::Decimal(digits.clone())),
            TokenKind::Number(digits) => digits.parse().ok().map(Term::Whole),
            TokenKind::Name(name) if name == "min" || name == "max" => {
                let close = match self.eat_any(&["(", "{", "⦃"])? {
                    "(" => ")",
                    "{" => "}",
                    _ => "⦄",
                };
                let arguments = match &self.list(close)?[..] {
                    [Term::Call(Function::Tuple, arguments)] | [Term::Call(Function::Set, arguments)] => {
                        arguments.clone()
                    }
                    arguments => arguments.to_vec(),
                };
                Some(Term::Call(if name == "min" { Function::Min } else { Function::Max }, arguments))
            }
            TokenKind::Name(base) => {
                Some(Term::Name(Name { base: base.clone(), subscripts: self.subscripts() }))
            }
            TokenKind::Sign(open @ ("(" | "{")) => {
                let (close, function) =
                    if *open == "(" { (")", Function::Tuple) } else { ("}", Function::Set) };
                let mut terms = self.list(close)?;
                if terms.len() == 1 { terms.pop() } else { Some(Term::Call(function, terms)) }
            }
            TokenKind::Sign("⦃") => Some(Term::Call(Function::Set, self.list("⦄")?)),
            TokenKind::Sign("[") => Some(Term::Call(Function::Interval, self.list("]")?)),
            TokenKind::Sign("|") => Some(Term::Call(Function::Bars, vec![self.only("|")?])),
            TokenKind::Sign("⌊") => self.only("⌋"),
            TokenKind::Sign("frac") => Some(Term::operation(self.atom()?, '/', self.atom()?)),
            TokenKind::Sign("∑") => {
                self.skip_limits()?;
                Some(Term::Call(Function::Sum, vec![self.product()?]))
            }
            TokenKind::Sign("…") => Some(Term::Ellipsis),
            _ => None,
        }
    }

    /// `_i`, `_{i,j}` or `[i][j]`.
    fn subscripts(&mut self) -> Vec<Term> {
        let mut subscripts = Vec::new();
        while self.peek().is_some_and(|next| next.is_glued || next.is_sign("_")) {
            let more =
                self.attempt(
                    |this| if this.eat_any(&["_", "["])? == "_" { this.script() } else { this.list("]") },
                );
            let Some(more) = more else { break };
            subscripts.extend(more);
        }
        subscripts
    }

    /// A sum is taken to run over all there is.
    fn skip_limits(&mut self) -> Option<()> {
        while self.eat_any(&["_", "^"]).is_some() {
            let mut depth = 0;
            loop {
                depth += i32::from(self.peek()?.is_sign("{")) - i32::from(self.peek()?.is_sign("}"));
                self.at += 1;
                if depth <= 0 {
                    break;
                }
            }
        }
        Some(())
    }
}

/// The whole number that such as `1.5 × 10^6` is.
fn scaled(left: &Term, sign: char, right: &Term) -> Option<Term> {
    let (Term::Decimal(text), '*') = (left, sign) else { return None };
    let (digits, decimals) = crate::shape::parse_number(text)?;
    Some(Term::Whole(digits.checked_mul(right.constant()?)? / 10_i128.pow(decimals)))
}

/// A comma either joins terms, as in `1 ≤ n, m ≤ 9`, or parts chains, as in `1 ≤ n ≤ 9, 1 ≤ m ≤ n`.
fn parted(whole: Chain) -> Vec<Chain> {
    let mut chains = Vec::new();
    let mut open = Chain::default();
    for (index, group) in whole.groups.iter().enumerate() {
        let (Some(&relation), [first, .., last]) = (whole.relations.get(index), &group[..]) else {
            open.groups.push(group.clone());
            open.relations.extend(whole.relations.get(index));
            continue;
        };
        let ends_in_a_number = whole.groups[index + 1][0].is_number();
        let starts_at_an_element =
            open.terms().next().and_then(Term::name).is_some_and(|name| !name.subscripts.is_empty());
        let is_whole_already = match open.relations[..] {
            [] => false,
            [only] => starts_at_an_element || only != "≤" && only != "<",
            _ => !ends_in_a_number,
        };
        let comma = if last.is_number() {
            group.len() - 1
        } else if !open.relations.is_empty()
            && (first.is_number() || is_whole_already || !["≤", "<"].contains(&relation))
        {
            1
        } else {
            0
        };
        if comma > 0 {
            open.groups.push(group[..comma].to_vec());
            chains.push(std::mem::take(&mut open));
        }
        open.groups.push(group[comma..].to_vec());
        open.relations.push(relation);
    }
    // In "1 ≤ n ≤ 9, n is odd", the last name opens what follows.
    let following = match (open.groups.last_mut(), open.relations.is_empty()) {
        (Some(last), false)
            if last[0].is_number()
                && !last.iter().all(Term::is_number)
                && !last.contains(&Term::Ellipsis) =>
        {
            last.split_off(1)
        }
        _ => Vec::new(),
    };
    chains.push(open);
    chains.extend((!following.is_empty()).then(|| Chain { groups: vec![following], relations: Vec::new() }));
    chains
}
