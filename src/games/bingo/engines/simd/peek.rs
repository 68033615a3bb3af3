//! `peek` for lanes.
//!
//! Looking up each number's score on the second card would cost more than all else. So those scores are kept in the
//! first card's order, and raised whenever one of their lines gains a mark. Either seat then chooses on the first card.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::card::{COLUMNS, LaneCard, row_of};
use super::strategies::{highest, scores, weights};
use super::{Lanes, look_up};
use crate::games::bingo::Seat;
use crate::games::bingo::cells::CELLS;

/// No unmarked cell scores more, so a difference of scores stays above 0.
const OFFSET: u8 = 64;

/// Where a spot lies.
#[derive(Clone, Copy)]
struct Position<S: Simd> {
    row: Lanes<S>,
    column: Lanes<S>,
    /// All bits are set if it is on `\`, and on `/`.
    diagonals: [Lanes<S>; 2],
}

impl<S: Simd> Position<S> {
    #[inline(always)]
    fn of(spot: Lanes<S>) -> Self {
        let (row, column, zero) = (row_of::<S>(spot), spot & COLUMNS, S::u8s::splat(spot.token(), 0));
        let falling = column.simd_eq(look_up::<S, _>([1, 2, 4, 8, 16], row)).select(!zero, zero);
        let rising = column.simd_eq(look_up::<S, _>([16, 8, 4, 2, 1], row)).select(!zero, zero);
        Self { row, column, diagonals: [falling, rising] }
    }
}

/// The second card, in the order of the first.
pub(super) struct SecondScores<S: Simd> {
    positions: [Position<S>; CELLS],
    scores: [Lanes<S>; CELLS],
}

impl<S: Simd> SecondScores<S> {
    #[inline(always)]
    pub(super) fn new(links: &[Lanes<S>; CELLS]) -> Self {
        let (mut positions, mut scores) = ([Position::<S>::of(links[0]); CELLS], *links);
        for cell in 0..CELLS {
            positions[cell] = Position::of(links[cell]);
            scores[cell] = (positions[cell].diagonals[0] & 1) + (positions[cell].diagonals[1] & 1) + 2;
        }
        Self { positions, scores }
    }

    /// `card` is the second one, before `spot` is marked on it. A mark doubles the weight of its lines.
    #[inline(always)]
    pub(super) fn mark(&mut self, card: LaneCard<S>, spot: Lanes<S>) {
        let (weights, called, zero) =
            (weights(card), Position::<S>::of(spot), S::u8s::splat(spot.token(), 0));
        let (mut row_weight, mut column_weight) = (weights[0], weights[5]);
        for index in 1..5 {
            row_weight = called.row.simd_eq(index as u8).select(weights[index], row_weight);
            column_weight = called.column.simd_eq(1u8 << index).select(weights[5 + index], column_weight);
        }
        let (falling, rising) = (weights[10] & called.diagonals[0], weights[11] & called.diagonals[1]);
        for (cell, score) in self.scores.iter_mut().enumerate() {
            let position = &self.positions[cell];
            // Two different cells share at most one line.
            *score += position.row.simd_eq(called.row).select(row_weight, zero)
                | position.column.simd_eq(called.column).select(column_weight, zero)
                | position.diagonals[0] & falling
                | position.diagonals[1] & rising;
        }
    }

    /// The cells of the first card whose numbers `peek` would call from `seat`.
    #[inline(always)]
    pub(super) fn choices(&self, first: LaneCard<S>, seat: Seat) -> LaneCard<S> {
        let mut leads = scores(first);
        for (cell, lead) in leads.iter_mut().enumerate() {
            let second = self.scores[cell];
            *lead = if seat == Seat::First { *lead + OFFSET - second } else { second + OFFSET - *lead };
        }
        highest(first, &leads)
    }
}
