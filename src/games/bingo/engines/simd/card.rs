//! One card, or one set of cells, in each lane.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::rng::LaneRng;
use super::{Lanes, look_up};
use crate::games::bingo::Cell;
use crate::games::bingo::cells::CELLS;

/// The part of a spot that names its column, and the part that names its row.
pub(super) const COLUMNS: u8 = 0b000_11111;
const ROW: u8 = !COLUMNS;

/// Each cell's spot.
pub(super) const SPOTS: [u8; CELLS] = {
    let (mut spots, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        spots[cell] = ((cell / 5) << 5 | 1 << (cell % 5)) as u8;
        cell += 1;
    }
    spots
};

pub(super) fn cell_at(spot: u8) -> Cell {
    Cell(5 * (spot >> 5) + spot.trailing_zeros() as u8)
}

/// The spot of each lane's cell.
#[inline(always)]
pub(super) fn spot_of<S: Simd>(cell: Lanes<S>) -> Lanes<S> {
    // A table holds sixteen bytes, so two overlap to hold a card.
    const REST: usize = CELLS - 16;
    let first = look_up::<S, 16>(*SPOTS.first_chunk().unwrap(), cell);
    cell.simd_lt(16).select(first, look_up::<S, 16>(*SPOTS.last_chunk().unwrap(), cell - REST as u8))
}

#[inline(always)]
pub(super) fn row_of<S: Simd>(spot: Lanes<S>) -> Lanes<S> {
    spot >> 5
}

#[inline(always)]
pub(super) fn is_in_row<S: Simd>(spot: Lanes<S>, row: usize) -> S::mask8s {
    row_of::<S>(spot).simd_eq(row as u8)
}

/// For values below 128. Only AVX-512 compares unsigned bytes in one step.
#[inline(always)]
fn is_above<S: Simd>(values: Lanes<S>, bound: i8) -> S::mask8s {
    values.bitcast::<S::i8s>().simd_gt(bound)
}

/// How many of the five column bits are set. It takes fewer steps than counting all eight.
#[inline(always)]
fn count<S: Simd>(row: Lanes<S>) -> Lanes<S> {
    let in_four = look_up::<S, _>([0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4], row & 15);
    is_above::<S>(row, 15).select(in_four + 1, in_four)
}

/// Narrows a spot with several column bits to the first of them.
#[inline(always)]
fn first_in_row<S: Simd>(cells: Lanes<S>) -> Lanes<S> {
    cells & (!(cells - 1) | ROW)
}

/// Five rows of five bits. For a card, these are its unmarked cells.
#[derive(Clone, Copy)]
pub(super) struct LaneCard<S: Simd>(pub(super) [Lanes<S>; 5]);

impl<S: Simd> LaneCard<S> {
    #[inline(always)]
    pub(super) fn blank(simd: S) -> Self {
        Self([S::u8s::splat(simd, COLUMNS); 5])
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, spot: Lanes<S>) {
        for (row, cells) in self.0.iter_mut().enumerate() {
            *cells &= !is_in_row::<S>(spot, row).select(spot, Lanes::<S>::splat(spot.token(), 0));
        }
    }

    /// The unmarked cells of `\` and of `/`, each gathered into one row.
    #[inline(always)]
    fn diagonals(self) -> [Lanes<S>; 2] {
        let [a, b, c, d, e] = self.0;
        [a & 1 | b & 2 | c & 4 | d & 8 | e & 16, a & 16 | b & 8 | c & 4 | d & 2 | e & 1]
    }

    /// How many lines are complete.
    #[inline(always)]
    pub(super) fn lines(self) -> Lanes<S> {
        let ([a, b, c, d, e], [falling, rising]) = (self.0, self.diagonals());
        let mut incomplete = count::<S>(a | b | c | d | e);
        for line in [a, b, c, d, e, falling, rising] {
            incomplete += line.min(1);
        }
        S::u8s::splat(a.token(), 12) - incomplete
    }

    /// How many cells each of the twelve lines still lacks.
    #[inline(always)]
    pub(super) fn lacking(self) -> [Lanes<S>; 12] {
        let ([a, b, c, d, e], [falling, rising]) = (self.0, self.diagonals());
        let mut lacking = [a; 12];
        for index in 0..5 {
            let bit = 1u8 << index;
            lacking[index] = count::<S>(self.0[index]);
            lacking[5 + index] = ((a & bit) + (b & bit) + (c & bit) + (d & bit) + (e & bit)) >> index as u32;
        }
        (lacking[10], lacking[11]) = (count::<S>(falling), count::<S>(rising));
        lacking
    }

    /// The spot of one of the cells, drawn uniformly.
    #[inline(always)]
    pub(super) fn draw(self, rng: &mut LaneRng<S>) -> Lanes<S> {
        let counts = self.running_counts();
        self.nth(counts, rng.below(counts[4]))
    }

    /// The number of cells up to the end of each row.
    #[inline(always)]
    fn running_counts(self) -> [Lanes<S>; 5] {
        let mut counts = [count::<S>(self.0[0]); 5];
        for row in 1..5 {
            counts[row] = counts[row - 1] + count::<S>(self.0[row]);
        }
        counts
    }

    /// The spot of the cell that has `rank` others before it.
    #[inline(always)]
    fn nth(self, counts: [Lanes<S>; 5], rank: Lanes<S>) -> Lanes<S> {
        let (mut cells, mut rank_in_row) = (self.0[0], rank);
        for row in 1..5 {
            // A rank that falls short of this row wraps round to be large.
            let beyond = rank - counts[row - 1];
            rank_in_row = rank_in_row.min(beyond);
            cells = rank_in_row.simd_eq(beyond).select(self.0[row] | (row as u8) << 5, cells);
        }
        for skipped in 0..4 {
            cells &= is_above::<S>(rank_in_row, skipped).select(cells - 1, cells);
        }
        first_in_row::<S>(cells)
    }

    /// The spot of the first cell.
    #[inline(always)]
    pub(super) fn first(self) -> Lanes<S> {
        let mut cells = self.0[4] | 4 << 5;
        for row in (0..4).rev() {
            cells = self.0[row].simd_eq(0).select(cells, self.0[row] | (row as u8) << 5);
        }
        first_in_row::<S>(cells)
    }
}
