//! Exactly uniform draws, one for each lane.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::Lanes;
use crate::base::seed::Seed;

/// The games whose bytes lie in one 64-bit lane, and so share a generator.
const GAMES_A_GENERATOR: u64 = 8;
/// The pairs of draws, at 16 bits each, in one output of a generator.
const PAIRS_A_WORD: usize = 4;

/// Xoshiro256++ generators side by side. None affects another, so the vector's width decides nothing.
pub(super) struct LaneRng<S: Simd> {
    state: [S::u64s; 4],
}

impl<S: Simd> LaneRng<S> {
    /// The RNG of the block that starts at `first_game`.
    #[inline(always)]
    pub(super) fn new(simd: S, seed: Seed, first_game: u64) -> Self {
        let mut state = [S::u64s::splat(simd, 0); 4];
        for lane in 0..S::u64s::LEN {
            let mut rng = seed.rng(first_game / GAMES_A_GENERATOR + lane as u64);
            for word in &mut state {
                word[lane] = rng.bits();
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
        let bits = self.bits();
        scaled::<S>(bits, bounds.bitcast(), self.state[0]).bitcast()
    }
}

/// Lemire's method on 16 `bits`, which a pair of lanes shares: the second draws from the fraction that the
/// first leaves. Without the rejection step, a billion games would show the bias.
#[inline(always)]
fn scaled<S: Simd>(bits: S::u16s, bounds: S::u16s, spare_bits: S::u64s) -> S::u16s {
    let (low, high) = (bounds & 0xff, bounds >> 8);
    let left = bits * low;
    let drawn = high_half::<S>(bits, low) | high_half::<S>(left, bounds & 0xff00) & 0xff00;
    let fractions = left * high;
    let doubtful = fractions.simd_lt(low * high);
    if !doubtful.any_true() {
        return drawn;
    }
    // Copies, so that only this rare path has to put the vectors in memory.
    let ([fractions, bounds, mut drawn], spare_bits) = ([fractions, bounds, drawn], spare_bits);
    let (fractions, bounds) = (fractions.as_slice(), bounds.as_slice());
    redraw(doubtful.to_bitmask(), fractions, bounds, spare_bits.as_slice(), drawn.as_mut_slice());
    drawn
}

/// The high half of each product. Written lane by lane, it compiles to one instruction.
#[inline(always)]
fn high_half<S: Simd>(mut left: S::u16s, right: S::u16s) -> S::u16s {
    for (lane, left) in left.as_mut_slice().iter_mut().enumerate() {
        *left = ((u32::from(*left) * u32::from(right[lane])) >> 16) as u16;
    }
    left
}

/// Replaces those `doubtful` pairs that must be rejected, from RNG seeded by their own generators' `spare_bits`.
#[cold]
fn redraw(mut doubtful: u64, fractions: &[u16], bounds: &[u16], spare_bits: &[u64], drawn: &mut [u16]) {
    while doubtful != 0 {
        let pair = doubtful.trailing_zeros() as usize;
        doubtful &= doubtful - 1;
        let bounds = bounds[pair].to_le_bytes();
        let outcomes = u16::from(bounds[0]) * u16::from(bounds[1]);
        if fractions[pair] < outcomes.wrapping_neg() % outcomes {
            let mut rng = Seed(spare_bits[pair / PAIRS_A_WORD]).rng((pair % PAIRS_A_WORD) as u64);
            drawn[pair] = u16::from_le_bytes(bounds.map(|bound| rng.below(bound.into()) as u8));
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    /// How often each pair of draws comes of the 16-bit values that are kept. A value is rejected if its
    /// result depends on the spare bits.
    fn kept<S: Simd>(simd: S, bounds: [u8; 2]) -> Vec<usize> {
        let mut kept = vec![0; usize::from(bounds[0]) * usize::from(bounds[1])];
        let packed = S::u16s::splat(simd, u16::from_le_bytes(bounds));
        for start in (0..=u16::MAX).step_by(S::u16s::LEN) {
            let bits = S::u16s::from_fn(simd, |lane| start + lane as u16);
            let tries: [_; 16] =
                std::array::from_fn(|spare| scaled::<S>(bits, packed, S::u64s::splat(simd, spare as u64)));
            for lane in (0..S::u16s::LEN).filter(|&lane| tries.iter().all(|it| it[lane] == tries[0][lane])) {
                let [low, high] = tries[0][lane].to_le_bytes().map(usize::from);
                kept[low * usize::from(bounds[1]) + high] += 1;
            }
        }
        kept
    }

    #[test]
    #[ignore = "a slow sweep"]
    fn the_pairs_of_draws_that_are_kept_are_exactly_even() {
        for low in 1..=25 {
            for high in [1, low, 26 - low] {
                let kept = dispatch!(Level::new(), simd => kept(simd, [low, high]));
                assert_eq!(kept, vec![65_536 / kept.len(); kept.len()], "{low} and {high}");
            }
        }
    }
}
