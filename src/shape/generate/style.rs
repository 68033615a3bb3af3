//! The ways in which one field's values are drawn.

use std::ops::RangeInclusive;

use super::bisect::last_where;
use super::pattern::Pattern;
use crate::base::seed::Rng;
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
    NearGreatest,
    /// Each number of digits is equally likely.
    AnyMagnitude,
    /// Next to a power of 2 or of 10.
    Round,
    /// A square, a cube or a higher power, or next to one.
    PerfectPower,
    /// Successive values, each once, in another order on each row. The generator draws these.
    EachOnce,
    /// Next to an earlier value of the input, or to a constant of the program. The generator draws these.
    Echo,
    Pattern(Pattern),
}

impl Style {
    pub(super) fn for_a_value(rng: &mut Rng) -> Self {
        use Style::*;
        rng.pick(&[
            Uniform, Uniform, Uniform, Uniform, Small, Small, Small, Ends, Least, Greatest, Equal, Rising,
            Falling, Sparse,
        ])
    }

    /// As [`for_a_value`](Self::for_a_value), or one of the styles that seek boundaries and coincidences.
    pub(super) fn for_exploring(rng: &mut Rng) -> Self {
        use Style::*;
        if rng.chance(0.6) {
            Self::for_a_value(rng)
        } else {
            rng.pick(&[
                NearGreatest,
                AnyMagnitude,
                AnyMagnitude,
                Round,
                PerfectPower,
                EachOnce,
                EachOnce,
                Echo,
                Echo,
            ])
        }
    }

    pub(super) fn for_a_size(rng: &mut Rng) -> Self {
        rng.pick(&[Self::Uniform, Self::Uniform, Self::Uniform, Self::Greatest, Self::Greatest, Self::Ends])
    }

    /// Draws the value at `index` of `count`. `field_seed` stays the same for all values of a field.
    pub(super) fn draw(
        self,
        range: &RangeInclusive<Value>,
        (index, count): (usize, usize),
        field_seed: u64,
        rng: &mut Rng,
    ) -> Value {
        let (low, high) = (*range.start(), *range.end());
        let steps = (count as Value - 1).max(1);
        let rise = (high - low) / steps * index as Value + (high - low) % steps * index as Value / steps;
        match self {
            Self::Least => low,
            Self::Greatest => high,
            Self::Ends => rng.pick(&[low, high]),
            Self::Equal => low + Value::from(field_seed) % (high - low + 1),
            Self::Small => uniform(&within_reach(range, Value::from(2 + field_seed % 8)), rng),
            Self::Rising if count > 1 => low + rise,
            Self::Falling if count > 1 => high - rise,
            Self::Alternating => [low, high][index % 2],
            Self::Sparse if rng.below(5) > 0 => [low, high][field_seed as usize % 2],
            Self::NearGreatest => uniform(&(low.max(high - Value::from(2 + field_seed % 8))..=high), rng),
            Self::AnyMagnitude => {
                let bits = rng.between(1, (high - low).max(1).ilog2() as usize + 1);
                uniform(&within_reach(range, 1 << bits), rng)
            }
            Self::Round => {
                let base: Value = rng.pick(&[2, 10]);
                let power = base.pow(rng.between(0, high.abs().max(1).ilog(base) as usize) as u32);
                (power + rng.pick(&[-1, 0, 0, 1])).clamp(low, high)
            }
            Self::PerfectPower => (perfect_power(high, rng) + rng.pick(&[-1, 0, 0, 1])).clamp(low, high),
            Self::Pattern(pattern) => pattern.value(range, index, count).clamp(low, high),
            Self::Echo | Self::EachOnce | Self::Uniform | Self::Rising | Self::Falling | Self::Sparse => {
                uniform(range, rng)
            }
        }
    }
}

/// One of at most `high`. Half are among the greatest, whose roots floating point gets wrong.
fn perfect_power(high: Value, rng: &mut Rng) -> Value {
    let exponent =
        if rng.chance(0.7) { rng.between(2, 3) } else { rng.between(2, high.max(4).ilog2() as usize) };
    let is_in_range = |base: Value| base.checked_pow(exponent as u32).is_some_and(|power| power <= high);
    let greatest = last_where(1..=high, is_in_range).unwrap_or(1);
    let least = if rng.chance(0.5) { (greatest - 3).max(1) } else { 1 };
    uniform(&(least..=greatest), rng).pow(exponent as u32)
}

/// The value at `index` of a row of `count`. No row repeats a value while the range has room, and no column does.
pub(super) fn each_once(
    range: &RangeInclusive<Value>,
    (index, count): (usize, usize),
    row: usize,
    field_seed: u64,
) -> Value {
    /// No count has a factor in common with one of these primes, so stepping by it visits every index.
    const STEPS: [Value; 6] = [1, 15_485_863, 32_452_843, 49_979_687, 67_867_967, 86_028_121];
    let (low, high) = (*range.start(), *range.end());
    let step = |digit: u32| STEPS[(field_seed >> (8 * digit)) as usize % STEPS.len()];
    let steps = index as Value * step(0) + row as Value * step(1) + Value::from(field_seed >> 16);
    low + steps % (count as Value).clamp(1, high - low + 1)
}

/// The part of a range that is at most so far from its value nearest to zero. The range must not be empty.
pub(super) fn within_reach(range: &RangeInclusive<Value>, reach: Value) -> RangeInclusive<Value> {
    let (low, high) = (*range.start(), *range.end());
    let centre = 0.clamp(low, high);
    low.max(centre - reach)..=high.min(centre + reach)
}

/// The range must not be empty.
pub(in crate::shape) fn uniform(range: &RangeInclusive<Value>, rng: &mut Rng) -> Value {
    let bits = Value::from(rng.bits() >> 1) << 64 | Value::from(rng.bits());
    range.start() + bits % (range.end() - range.start() + 1)
}
