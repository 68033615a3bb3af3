//! Exactly uniform draws, one for each lane.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::Lanes;
use crate::harness::Seed;

/// The games whose bytes lie in one 64-bit lane, and so share a generator.
const GAMES_A_GENERATOR: u64 = 8;
/// The 16-bit draws in one output of a generator.
const DRAWS_A_WORD: usize = 4;

/// Xoshiro256++ generators side by side. None affects another, so the vector's width decides nothing.
pub(super) struct LaneDice<S: Simd> {
    state: [S::u64s; 4],
}

impl<S: Simd> LaneDice<S> {
    /// The dice of the block that starts at `first_game`.
    #[inline(always)]
    pub(super) fn new(simd: S, seed: Seed, first_game: u64) -> Self {
        let mut state = [S::u64s::splat(simd, 0); 4];
        for lane in 0..S::u64s::LEN {
            let mut dice = seed.dice(first_game / GAMES_A_GENERATOR + lane as u64);
            for word in &mut state {
                word[lane] = dice.bits();
            }
        }
        Self { state }
    }

    #[inline(always)]
    fn bits(&mut self) -> S::u16s {
        let [a, b, c, d] = self.state;
        let (sum, mixed_c, mixed_d) = (a + d, c ^ a, d ^ b);
        self.state = [a ^ mixed_d, b ^ mixed_c, mixed_c ^ b << 17, mixed_d << 45 | mixed_d >> 19];
        ((sum << 23 | sum >> 41) + a).bitcast()
    }

    /// For each lane, a number below its bound, which must not be 0.
    #[inline(always)]
    pub(super) fn below(&mut self, bounds: Lanes<S>) -> Lanes<S> {
        let pairs: S::u16s = bounds.bitcast();
        (self.below_wide(pairs & 0xff) | self.below_wide(pairs >> 8) << 8).bitcast()
    }

    /// Lemire's method on 16 bits. Without its rejection step, a billion games would show the bias.
    #[inline(always)]
    fn below_wide(&mut self, bounds: S::u16s) -> S::u16s {
        let bits = self.bits();
        // The high half of the product, by long multiplication: a bound fits a byte.
        let drawn = ((bits >> 8) * bounds + (((bits & 0xff) * bounds) >> 8)) >> 8;
        let fractions = bits * bounds;
        if !fractions.simd_lt(bounds).any_true() {
            return drawn;
        }
        // Copies, so that only this rare path has to put the vectors in memory.
        let ([fractions, bounds, mut redrawn], words) = ([fractions, bounds, drawn], self.state[0]);
        redraw(fractions.as_slice(), bounds.as_slice(), words.as_slice(), redrawn.as_mut_slice());
        redrawn
    }
}

/// Replaces the rare draws that must be rejected, from dice seeded by their own generators' `words`.
#[cold]
fn redraw(fractions: &[u16], bounds: &[u16], words: &[u64], drawn: &mut [u16]) {
    for (lane, (&fraction, &bound)) in fractions.iter().zip(bounds).enumerate() {
        if fraction < bound && fraction < bound.wrapping_neg() % bound {
            let mut dice = Seed(words[lane / DRAWS_A_WORD]).dice((lane % DRAWS_A_WORD) as u64);
            drawn[lane] = dice.below(bound.into()) as u16;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_draws_that_are_kept_are_exactly_even() {
        for bound in 1..=25u16 {
            let mut kept = vec![0; bound.into()];
            for bits in 0..=u16::MAX {
                let mut drawn = [u16::MAX];
                redraw(&[bits.wrapping_mul(bound)], &[bound], &[1], &mut drawn);
                kept[(usize::from(bits) * usize::from(bound)) >> 16] += usize::from(drawn == [u16::MAX]);
            }
            assert_eq!(kept, vec![65_536 / usize::from(bound); bound.into()]);
        }
    }
}
