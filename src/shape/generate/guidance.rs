//! What a search may tell the generator beyond a recipe.

use std::ops::RangeInclusive;

use super::style::Style;
use crate::base::seed::Rng;
use crate::shape::expr::Value;

#[derive(Clone, Copy, Default)]
pub(super) struct Guidance<'a> {
    /// Numbers that a program names.
    pub(super) constants: &'a [Value],
    /// One for each field, or none.
    pub(super) columns: &'a [Column],
}

/// How all the values of one field are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Column {
    /// For a size, or for the length of a word.
    pub(super) size: Share,
    pub(super) style: Style,
    /// If set, each half is a column of its own, and the second has this style.
    pub(super) second_half: Option<Style>,
}

/// How much a size takes of what it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Share {
    All,
    Half,
    SquareRoot,
    Least,
}

impl Share {
    pub(super) const ALL: [Self; 4] = [Self::All, Self::Half, Self::SquareRoot, Self::Least];

    pub(super) fn of(self, range: &RangeInclusive<Value>) -> Value {
        let (low, high) = (*range.start(), *range.end());
        low.max(match self {
            Self::All => high,
            Self::Half => high / 2,
            Self::SquareRoot => high.max(0).isqrt(),
            Self::Least => high.min(1),
        })
    }
}

impl Column {
    pub(super) fn of(style: Style) -> Self {
        Self { size: Share::All, style, second_half: None }
    }

    pub(super) fn draw(
        &self,
        range: &RangeInclusive<Value>,
        (index, count): (usize, usize),
        field_seed: u64,
        rng: &mut Rng,
    ) -> Value {
        let half = count.div_ceil(2);
        match self.second_half {
            None => self.style.draw(range, (index, count), field_seed, rng),
            Some(_) if index < half => self.style.draw(range, (index, half), field_seed, rng),
            Some(style) => style.draw(range, (index - half, count - half), field_seed, rng),
        }
    }
}
