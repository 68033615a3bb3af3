//! Arithmetic as a statement writes it.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    Whole(i128),
    Decimal(String),
    Name(Name),
    /// One of `+ - * / % ^`, and its two sides.
    Operation(char, Box<[Term; 2]>),
    Call(Function, Vec<Term>),
    /// The index in a list or a repeat, from 1.
    Index,
    Ellipsis,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name {
    pub(crate) base: String,
    pub(crate) subscripts: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Min,
    Max,
    /// `|x|`, which is a number's absolute value or a word's length.
    Bars,
    Length,
    Sum,
    /// 1 for a prime, and else 0.
    Prime,
    /// In round brackets.
    Tuple,
    /// In braces.
    Set,
    /// In square brackets.
    Interval,
}

impl Name {
    pub(crate) fn plain(base: &str) -> Self {
        Self { base: base.to_owned(), subscripts: Vec::new() }
    }

    /// Whether it is one of the letters that statements keep for an index in a list.
    pub(crate) fn is_index(&self) -> bool {
        self.subscripts.is_empty() && ["i", "j", "ij"].contains(&&*self.base)
    }
}

impl Term {
    pub(crate) fn named(base: &str) -> Self {
        Self::Name(Name::plain(base))
    }

    pub(crate) fn operation(left: Self, sign: char, right: Self) -> Self {
        Self::Operation(sign, Box::new([left, right]))
    }

    pub(crate) fn negated(self) -> Self {
        Self::operation(Self::Whole(0), '-', self)
    }

    pub(crate) fn name(&self) -> Option<&Name> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::Operation(_, sides) => &sides[..],
            Self::Call(_, arguments) => arguments,
            _ => &[],
        }
    }

    /// Those in subscripts are left out.
    pub(crate) fn names(&self) -> Vec<&Name> {
        self.name().into_iter().chain(self.parts().iter().flat_map(Self::names)).collect()
    }

    pub(crate) fn is_number(&self) -> bool {
        !matches!(self, Self::Name(_) | Self::Index | Self::Ellipsis)
            && self.parts().iter().all(Self::is_number)
    }

    /// The term without a constant at its end, and that constant.
    pub(crate) fn split_offset(&self) -> (Option<&Self>, i128) {
        match (self, self.parts()) {
            (Self::Whole(value), _) => (None, *value),
            (Self::Operation('+', _), [rest, Self::Whole(offset)]) => (Some(rest), *offset),
            (Self::Operation('-', _), [rest, Self::Whole(offset)]) => (Some(rest), offset.saturating_neg()),
            _ => (Some(self), 0),
        }
    }

    pub(crate) fn plus(&self, more: i128) -> Self {
        let (rest, offset) = self.split_offset();
        match (rest.cloned(), offset.saturating_add(more)) {
            (None, value) => Self::Whole(value),
            (Some(rest), 0) => rest,
            (Some(rest), offset @ 1..) => Self::operation(rest, '+', Self::Whole(offset)),
            (Some(rest), offset) => Self::operation(rest, '-', Self::Whole(offset.saturating_neg())),
        }
    }

    /// `self - other`, less what they have in common: `M` for `N+M+1` and `N+1`.
    pub(crate) fn minus(&self, other: &Self) -> Self {
        let mut parts = Vec::new();
        self.signed_parts('+', &mut parts);
        other.signed_parts('-', &mut parts);
        let (mut kept, mut offset): (Vec<(char, &Self)>, i128) = (Vec::new(), 0);
        for (sign, part) in parts {
            match (part, kept.iter().position(|&(own, known)| own != sign && known == part)) {
                (Self::Whole(value), _) => {
                    offset = offset.saturating_add(if sign == '+' { *value } else { value.saturating_neg() })
                }
                (_, Some(opposite)) => drop(kept.remove(opposite)),
                _ => kept.push((sign, part)),
            }
        }
        let add = |sum, (sign, part): (char, &Self)| match (sum, sign) {
            (Self::Whole(0), '+') => part.clone(),
            (sum, _) => Self::operation(sum, sign, part.clone()),
        };
        kept.into_iter().fold(Self::Whole(0), add).plus(offset)
    }

    fn signed_parts<'a>(&'a self, sign: char, parts: &mut Vec<(char, &'a Self)>) {
        let Self::Operation(own @ ('+' | '-'), sides) = self else { return parts.push((sign, self)) };
        sides[0].signed_parts(sign, parts);
        sides[1].signed_parts(if *own == sign { '+' } else { '-' }, parts);
    }

    pub(crate) fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// `known` gives the values of names, of their lengths and of the index.
    pub(crate) fn value(&self, known: &impl Fn(&Self) -> Option<i128>) -> Option<i128> {
        let values: Vec<i128> = match self {
            Self::Whole(value) => return Some(*value),
            Self::Operation(..) | Self::Call(Function::Min | Function::Max, _) => {
                self.parts().iter().map(|part| part.value(known)).collect::<Option<_>>()?
            }
            _ => return known(self),
        };
        match self {
            Self::Operation('+', _) => values[0].checked_add(values[1]),
            Self::Operation('-', _) => values[0].checked_sub(values[1]),
            Self::Operation('*', _) => values[0].checked_mul(values[1]),
            Self::Operation('/', _) => values[0].checked_div_euclid(values[1]),
            Self::Operation('%', _) => values[0].checked_rem_euclid(values[1]),
            Self::Operation(..) => values[0].checked_pow(values[1].try_into().ok()?),
            Self::Call(Function::Min, _) => values.into_iter().min(),
            _ => values.into_iter().max(),
        }
    }

    /// The same term, with each part replaced. `None` if one cannot be.
    pub(crate) fn with_parts(&self, replace: impl Fn(&Self) -> Option<Self>) -> Option<Self> {
        Some(match self {
            Self::Operation(sign, sides) => Self::operation(replace(&sides[0])?, *sign, replace(&sides[1])?),
            Self::Call(function, arguments) => {
                Self::Call(*function, arguments.iter().map(replace).collect::<Option<_>>()?)
            }
            _ => self.clone(),
        })
    }

    /// The term for any element, where it was for one: `A_i` for `A_N`.
    pub(crate) fn generalised(&self) -> Self {
        match self {
            Self::Name(name) if !name.subscripts.is_empty() => {
                Self::Name(Name { base: name.base.clone(), subscripts: vec![Self::named("i")] })
            }
            _ => self.with_parts(|part| Some(part.generalised())).unwrap_or_else(|| self.clone()),
        }
    }

    /// How tightly it holds together.
    fn precedence(&self) -> u8 {
        match self {
            Self::Operation('+' | '-', _) | Self::Whole(..0) => 0,
            Self::Operation('*' | '/' | '%', _) => 1,
            Self::Operation(..) => 2,
            _ => 3,
        }
    }
}

/// In the language of shapes, as far as that has the words.
impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = |term: &Self, least: u8| {
            if term.precedence() < least { format!("({term})") } else { term.to_string() }
        };
        match self {
            Self::Whole(value) => write!(out, "{value}"),
            Self::Decimal(text) => out.write_str(text),
            Self::Name(name) => {
                out.write_str(&name.base)?;
                name.subscripts.iter().try_for_each(|subscript| write!(out, "_{subscript}"))
            }
            Self::Operation('-', sides) if sides[0] == Self::Whole(0) => {
                write!(out, "-{}", held(&sides[1], 1))
            }
            Self::Operation(sign, sides) => {
                write!(
                    out,
                    "{}{sign}{}",
                    held(&sides[0], self.precedence()),
                    held(&sides[1], self.precedence() + 1)
                )
            }
            Self::Call(function, arguments) => {
                let name = match function {
                    Function::Min => "min",
                    Function::Max => "max",
                    Function::Bars => "abs",
                    Function::Length => "len",
                    Function::Sum => "sum",
                    Function::Prime => "prime",
                    Function::Tuple | Function::Set | Function::Interval => "list",
                };
                write!(
                    out,
                    "{name}({})",
                    arguments.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
                )
            }
            Self::Index => out.write_str("index"),
            Self::Ellipsis => out.write_str("…"),
        }
    }
}
