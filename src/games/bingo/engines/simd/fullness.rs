//! The marks on all twelve lines, counted in bit planes: a few steps then serve every line at once.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::card::{COLUMNS, LaneCard, row_of};
use super::{Lanes, look_up};

const FALLING: u8 = 1 << 5;
const RISING: u8 = 1 << 6;

/// A set of lines in each lane. Its bits are in the rules' order of lines.
#[derive(Clone, Copy)]
pub(super) struct LaneLines<S: Simd> {
    rows: Lanes<S>,
    /// The five columns, then `\` and `/`.
    others: Lanes<S>,
}

impl<S: Simd> LaneLines<S> {
    #[inline(always)]
    fn all(simd: S) -> Self {
        Self { rows: S::u8s::splat(simd, COLUMNS), others: S::u8s::splat(simd, COLUMNS | FALLING | RISING) }
    }

    #[inline(always)]
    fn through(spot: Lanes<S>) -> Self {
        let (row, column) = (row_of::<S>(spot), spot & COLUMNS);
        let rows = look_up::<S, _>([1, 2, 4, 8, 16], row);
        let others = column.simd_eq(rows).select(column + FALLING, column);
        let is_rising = column.simd_eq(look_up::<S, _>([16, 8, 4, 2, 1], row));
        Self { rows, others: is_rising.select(others + RISING, others) }
    }

    /// Adds one to the bits of `carry`, as one plane of a counter, and gives what carries on.
    #[inline(always)]
    fn add(&mut self, carry: Self) -> Self {
        let further = self.and(carry);
        *self = Self { rows: self.rows ^ carry.rows, others: self.others ^ carry.others };
        further
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self { rows: self.rows & other.rows, others: self.others & other.others }
    }

    /// Only the first of the lines.
    #[inline(always)]
    pub(super) fn first(self) -> Self {
        let Self { rows, others } = self;
        let others = rows.simd_eq(0).select(others & !(others - 1), S::u8s::splat(rows.token(), 0));
        Self { rows: rows & !(rows - 1), others }
    }

    /// The cells of `card` that lie on these lines.
    #[inline(always)]
    pub(super) fn cells_of(self, mut card: LaneCard<S>) -> LaneCard<S> {
        let diagonals = self.others >> 5;
        for (row, cells) in card.0.iter_mut().enumerate() {
            let (falling, rising) = (1 << row, 16 >> row);
            let crossing = self.others | look_up::<S, _>([0, falling, rising, falling | rising], diagonals);
            *cells &= (self.rows & falling)
                .simd_eq(falling)
                .select(S::u8s::splat(cells.token(), u8::MAX), crossing);
        }
        card
    }
}

/// A three-bit counter for each line, lowest plane first. It starts at 3, so that the fifth mark wraps it
/// round to 0 and a complete line is never the fullest.
#[derive(Clone, Copy)]
pub(super) struct Fullness<S: Simd>([LaneLines<S>; 3]);

impl<S: Simd> Fullness<S> {
    #[inline(always)]
    pub(super) fn blank(simd: S) -> Self {
        let none = LaneLines { rows: S::u8s::splat(simd, 0), others: S::u8s::splat(simd, 0) };
        Self([LaneLines::all(simd), LaneLines::all(simd), none])
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, spot: Lanes<S>) {
        let mut carry = LaneLines::through(spot);
        for plane in &mut self.0 {
            carry = plane.add(carry);
        }
    }

    /// The incomplete lines that have the most marks.
    #[inline(always)]
    pub(super) fn fullest(self) -> LaneLines<S> {
        let [ones, twos, fours] = self.0;
        let mut fullest = LaneLines::all(ones.rows.token());
        for plane in [fours, twos, ones] {
            let fuller = fullest.and(plane);
            let are_none = (fuller.rows | fuller.others).simd_eq(0);
            fullest.rows = are_none.select(fullest.rows, fuller.rows);
            fullest.others = are_none.select(fullest.others, fuller.others);
        }
        fullest
    }
}
