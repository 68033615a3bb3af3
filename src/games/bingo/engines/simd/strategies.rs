//! Five of the built-in strategies, restated for lanes. A test holds them to their definitions.

use crate::games::bingo::cells::CELLS;
use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::card::LaneCard;
use super::fullness::Fullness;
use super::rng::LaneRng;
use super::{Lanes, look_up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LaneStrategy {
    Random,
    Scan,
    Greedy,
    Weighted,
    Peek,
}

/// One seat at all the games of a block.
pub(super) struct LanePlayer<S: Simd> {
    strategy: LaneStrategy,
    pub(super) card: LaneCard<S>,
    /// Kept up only for `Scan` and `Greedy`, which read it.
    fullness: Fullness<S>,
}

impl<S: Simd> LanePlayer<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, strategy: LaneStrategy) -> Self {
        Self { strategy, card: LaneCard::blank(simd), fullness: Fullness::blank(simd) }
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, spot: Lanes<S>) {
        self.card.mark(spot);
        if matches!(self.strategy, LaneStrategy::Scan | LaneStrategy::Greedy) {
            self.fullness.mark(spot);
        }
    }

    /// The spot that each lane calls on its own card, if it looks at no other.
    #[inline(always)]
    pub(super) fn call(&self, rng: &mut LaneRng<S>) -> Lanes<S> {
        let choices = match self.strategy {
            LaneStrategy::Random => self.card,
            LaneStrategy::Scan => return self.fullness.fullest().first().cells_of(self.card).first(),
            LaneStrategy::Greedy => self.fullness.fullest().cells_of(self.card),
            LaneStrategy::Weighted | LaneStrategy::Peek => highest(self.card, &scores(self.card)),
        };
        choices.draw(rng)
    }
}

/// 2^marks of each line.
#[inline(always)]
pub(super) fn weights<S: Simd>(card: LaneCard<S>) -> [Lanes<S>; 12] {
    let mut weights = card.lacking();
    for weight in &mut weights {
        *weight = look_up::<S, _>([32, 16, 8, 4, 2, 1], *weight);
    }
    weights
}

/// Each cell's sum of the weights of its lines.
#[inline(always)]
pub(super) fn scores<S: Simd>(card: LaneCard<S>) -> [Lanes<S>; CELLS] {
    let weights = weights(card);
    let mut scores = [weights[0]; CELLS];
    for row in 0..5 {
        for col in 0..5 {
            scores[5 * row + col] = weights[row] + weights[5 + col];
        }
    }
    for step in 0..5 {
        scores[6 * step] += weights[10];
        scores[4 + 4 * step] += weights[11];
    }
    scores
}

/// The unmarked cells of the highest score, which must be above 0.
#[inline(always)]
pub(super) fn highest<S: Simd>(card: LaneCard<S>, scores: &[Lanes<S>; CELLS]) -> LaneCard<S> {
    let zero = S::u8s::splat(card.0[0].token(), 0);
    let mut best = zero;
    for row in 0..5 {
        let mut in_row = zero;
        for col in 0..5 {
            in_row = in_row.max((card.0[row] & (1u8 << col)).simd_eq(0).select(zero, scores[5 * row + col]));
        }
        best = best.max(in_row);
    }
    let mut choices = card;
    for row in 0..5 {
        let mut cells = zero;
        for col in 0..5 {
            cells |= scores[5 * row + col].simd_eq(best).select(zero + (1u8 << col), zero);
        }
        choices.0[row] &= cells;
    }
    choices
}
