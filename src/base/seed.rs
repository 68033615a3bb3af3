//! Reproducible randomness: every case has an RNG of its own, whichever worker or shard makes it. It is a
//! xoshiro256++, seeded from the run's seed and the case's number.

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

/// The number from which a whole run follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// The RNG of case number `index`.
    #[inline]
    pub fn rng(self, index: u64) -> Rng {
        Rng(Xoshiro256PlusPlus::seed_from_u64(scramble(self.0).wrapping_add(index)))
    }

    /// An unrelated seed for one `purpose`, so that drawing for it disturbs no other draw.
    pub(crate) fn branch(self, purpose: &str) -> Self {
        Self(purpose.bytes().fold(self.0, |seed, byte| scramble(seed) ^ u64::from(byte)))
    }

    /// A seed from the system, small enough for a spreadsheet and for another program's `int`.
    #[cfg(feature = "cli")]
    pub(crate) fn random() -> Self {
        Self(rand::make_rng::<Xoshiro256PlusPlus>().next_u64() >> 34)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// SplitMix64's output function, which sets neighbouring seeds far apart.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// A xoshiro256++ generator. Its draws are derived here rather than by `rand`, whose sampling
/// methods may change between releases.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, uniform to within `bound` parts in 2⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number in `low..=high`; `high` wins if the two cross.
    pub(crate) fn between(&mut self, low: usize, high: usize) -> usize {
        let low = low.min(high);
        low + self.below(high - low + 1)
    }

    /// A number in `[0, 1)`.
    #[inline]
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Puts `items` in a uniformly random order.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
