//! The ways in which one field's values are drawn.

use std::ops::RangeInclusive;

use crate::harness::Dice;
use crate::shape::expr::Value;

/// How a field's values are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::shape) enum Style {
    Uniform,
    Least,
    Greatest,
    /// The least or the greatest.
    Ends,
    /// One value throughout.
    Equal,
    /// Near zero, so that values repeat.
    Small,
    Rising,
    Falling,
    Alternating,
    /// Mostly the least, as in an almost empty grid.
    Sparse,
}

impl Style {
    pub(super) fn for_a_value(dice: &mut Dice) -> Self {
        use Style::*;
        dice.pick(&[
            Uniform, Uniform, Uniform, Uniform, Small, Small, Small, Ends, Least, Greatest, Equal, Rising,
            Falling, Sparse,
        ])
    }

    pub(super) fn for_a_size(dice: &mut Dice) -> Self {
        dice.pick(&[Self::Uniform, Self::Uniform, Self::Uniform, Self::Greatest, Self::Greatest, Self::Ends])
    }

    /// Draws the value at `place` of `count`. `luck` stays the same for all values of a field.
    pub(super) fn draw(
        self,
        range: &RangeInclusive<Value>,
        (place, count): (usize, usize),
        luck: u64,
        dice: &mut Dice,
    ) -> Value {
        let (low, high) = (*range.start(), *range.end());
        let steps = (count as Value - 1).max(1);
        let rise = (high - low) / steps * place as Value + (high - low) % steps * place as Value / steps;
        match self {
            Self::Least => low,
            Self::Greatest => high,
            Self::Ends => dice.pick(&[low, high]),
            Self::Equal => low + Value::from(luck) % (high - low + 1),
            Self::Small => {
                let (centre, reach) = (0.clamp(low, high), Value::from(2 + luck % 8));
                uniform(&(low.max(centre - reach)..=high.min(centre + reach)), dice)
            }
            Self::Rising if count > 1 => low + rise,
            Self::Falling if count > 1 => high - rise,
            Self::Alternating => [low, high][place % 2],
            Self::Sparse if dice.below(5) > 0 => [low, high][luck as usize % 2],
            Self::Uniform | Self::Rising | Self::Falling | Self::Sparse => uniform(range, dice),
        }
    }
}

/// The range must not be empty.
pub(super) fn uniform(range: &RangeInclusive<Value>, dice: &mut Dice) -> Value {
    let bits = Value::from(dice.bits() >> 1) << 64 | Value::from(dice.bits());
    range.start() + bits % (range.end() - range.start() + 1)
}
