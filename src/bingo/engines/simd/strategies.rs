//! Four of the built-in strategies, restated for lanes. A test holds them to their definitions.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x16};

use super::Lanes;
use super::card::{COLUMNS, LaneCard};
use super::dice::LaneDice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LaneStrategy {
    Random,
    Scan,
    Greedy,
    Weighted,
}

impl LaneStrategy {
    /// The spot that each lane calls on its own card.
    #[inline(always)]
    pub(super) fn call<S: Simd>(self, card: LaneCard<S>, dice: &mut LaneDice<S>) -> Lanes<S> {
        let choices = match self {
            Self::Random => card,
            Self::Scan => on_fullest_lines::<S, true>(card),
            Self::Greedy => on_fullest_lines::<S, false>(card),
            Self::Weighted => highest_scoring(card),
        };
        let counts = choices.running_counts();
        let rank =
            if self == Self::Scan { S::u8s::splat(counts[0].token(), 0) } else { dice.below(counts[4]) };
        choices.nth(counts, rank)
    }
}

#[inline(always)]
fn on_fullest_lines<S: Simd, const FIRST_ONLY: bool>(card: LaneCard<S>) -> LaneCard<S> {
    let simd = card.0[0].token();
    let [a, b, c, d, e, .., falling, rising] = card.lacking();
    let (column_lack, columns) = card.fullest_columns();
    let columns = if FIRST_ONLY { columns & !(columns - 1) } else { columns };
    // The fullest columns compete as one line.
    let lacking = [a, b, c, d, e, column_lack, falling, rising];
    // A complete line lacks 0, which wraps round to be the worst.
    let mut least = lacking[0] - 1;
    for &line in &lacking[1..] {
        least = least.min(line - 1);
    }
    least += 1;

    let mut chosen = [least; 8];
    for (chosen, line) in chosen.iter_mut().zip(lacking) {
        *chosen = line.simd_eq(least).select(S::u8s::splat(simd, COLUMNS), S::u8s::splat(simd, 0));
        if FIRST_ONLY {
            least |= *chosen;
        }
    }
    let mut choices = card;
    for (row, cells) in choices.0.iter_mut().enumerate() {
        *cells &= chosen[row] | chosen[5] & columns | chosen[6] & (1u8 << row) | chosen[7] & (16u8 >> row);
    }
    choices
}

#[inline(always)]
fn highest_scoring<S: Simd>(card: LaneCard<S>) -> LaneCard<S> {
    let simd = card.0[0].token();
    let zero = S::u8s::splat(simd, 0);
    let weight_by_lack =
        S::u8s::block_splat(u8x16::load_array(simd, [32, 16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
    let mut weights = card.lacking();
    for weight in &mut weights {
        *weight = weight_by_lack.swizzle_dyn_within_blocks(*weight);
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
