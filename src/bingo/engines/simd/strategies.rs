//! Four of the built-in strategies, restated for lanes. A test holds them to their definitions.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::card::LaneCard;
use super::dice::LaneDice;
use super::fullness::Fullness;
use super::{Lanes, look_up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LaneStrategy {
    Random,
    Scan,
    Greedy,
    Weighted,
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

    /// The spot that each lane calls on its own card.
    #[inline(always)]
    pub(super) fn call(&self, dice: &mut LaneDice<S>) -> Lanes<S> {
        let choices = match self.strategy {
            LaneStrategy::Random => self.card,
            LaneStrategy::Scan => return self.fullness.fullest().first().cells_of(self.card).first(),
            LaneStrategy::Greedy => self.fullness.fullest().cells_of(self.card),
            LaneStrategy::Weighted => highest_scoring(self.card),
        };
        let counts = choices.running_counts();
        choices.nth(counts, dice.below(counts[4]))
    }
}

#[inline(always)]
fn highest_scoring<S: Simd>(card: LaneCard<S>) -> LaneCard<S> {
    let zero = S::u8s::splat(card.0[0].token(), 0);
    let mut weights = card.lacking();
    for weight in &mut weights {
        *weight = look_up::<S, _>([32, 16, 8, 4, 2, 1], *weight);
    }

    let (mut scores, mut best) = ([[zero; 5]; 5], zero);
    for (row, scores) in scores.iter_mut().enumerate() {
        for (col, score) in scores.iter_mut().enumerate() {
            let falling = if row == col { weights[10] } else { zero };
            let rising = if row + col == 4 { weights[11] } else { zero };
            let is_unmarked = (card.0[row] & (1u8 << col)).simd_ne(0);
            *score = is_unmarked.select(weights[row] + weights[5 + col] + falling + rising, zero);
            best = best.max(*score);
        }
    }
    let mut choices = LaneCard([zero; 5]);
    for (cells, scores) in choices.0.iter_mut().zip(&scores) {
        for (col, score) in scores.iter().enumerate() {
            *cells = score.simd_eq(best).select(*cells + (1u8 << col), *cells);
        }
    }
    choices
}
