//! The mark sets over which a pass runs, in layers by their number of marks.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::symmetry::SYMMETRY;
use crate::games::bingo::cells::CELLS;
use crate::games::bingo::{Cell, Cells};

pub(super) trait Space {
    fn len(&self, marks: usize) -> usize;

    /// A layer's sets, in the order of their indexes.
    fn sets(&self, marks: usize) -> impl Iterator<Item = Cells>;

    /// Each unmarked cell of a set, with the index in the next layer to which marking it leads.
    fn successors(&self, marks: usize, index: usize, set: Cells) -> impl Iterator<Item = (Cell, usize)>;
}

/// One set for each class of sets that are alike by symmetry: about a million in all.
pub(super) struct Classes {
    layers: Vec<Layer>,
}

pub(super) struct Layer {
    pub(super) sets: Vec<Cells>,
    /// For each set, the successor of each unmarked cell.
    successors: Vec<u32>,
}

impl Classes {
    pub(super) fn get() -> &'static Self {
        static CLASSES: OnceLock<Classes> = OnceLock::new();
        // Built outside the cell's lock: a worker that waits in there cannot help, and one that steals
        // another job while it builds could wait on itself.
        CLASSES.get().unwrap_or_else(|| {
            let built = Self::build();
            CLASSES.get_or_init(|| built)
        })
    }

    fn build() -> Self {
        let (mut layers, mut sets) = (Vec::new(), vec![Cells::default()]);
        for unmarked in (1..=CELLS).rev() {
            let mut successors = vec![0; sets.len() * unmarked];
            (successors.par_chunks_mut(1024 * unmarked).zip(sets.par_chunks(1024))).for_each(
                |(successors, sets)| dispatch!(Level::new(), _ => canonical_successors(sets, successors)),
            );
            let index = SetIndex::of(successors.iter().map(|&set| Cells(set)));
            successors.par_iter_mut().for_each(|set| *set = index.rank(Cells(*set)) as u32);
            layers.push(Layer { sets: std::mem::replace(&mut sets, index.sets().collect()), successors });
        }
        layers.push(Layer { sets, successors: Vec::new() });
        Self { layers }
    }

    pub(super) fn layer(&self, marks: usize) -> &Layer {
        &self.layers[marks]
    }
}

#[inline(always)]
fn canonical_successors(sets: &[Cells], successors: &mut [u32]) {
    let (symmetry, mut slots) = (&*SYMMETRY, successors.iter_mut());
    for &set in sets {
        let images = symmetry.images(set);
        for (cell, slot) in (!set).iter().zip(&mut slots) {
            *slot = symmetry.with(images, cell).canonical().0;
        }
    }
}

impl Space for Classes {
    fn len(&self, marks: usize) -> usize {
        self.layers[marks].sets.len()
    }

    fn sets(&self, marks: usize) -> impl Iterator<Item = Cells> {
        self.layers[marks].sets.iter().copied()
    }

    #[inline]
    fn successors(&self, marks: usize, index: usize, set: Cells) -> impl Iterator<Item = (Cell, usize)> {
        let indexes = &self.layers[marks].successors[index * (CELLS - marks)..][..CELLS - marks];
        (!set).iter().zip(indexes.iter().map(|&index| index as usize))
    }
}

/// Numbers some sets in increasing order: a bit for each possible set, and a count for each word.
pub(super) struct SetIndex(Vec<(u32, u32)>);

impl SetIndex {
    pub(super) fn of(sets: impl Iterator<Item = Cells>) -> Self {
        let mut words = vec![(0u32, 0u32); 1 << (CELLS - 5)];
        sets.for_each(|set| words[set.0 as usize / 32].0 |= 1 << (set.0 % 32));
        let mut count = 0;
        for (bits, before) in words.iter_mut().filter(|(bits, _)| *bits != 0) {
            *before = count;
            count += bits.count_ones();
        }
        Self(words)
    }

    #[inline]
    pub(super) fn rank(&self, set: Cells) -> usize {
        let (bits, before) = self.0[set.0 as usize / 32];
        (before + (bits & ((1 << (set.0 % 32)) - 1)).count_ones()) as usize
    }

    fn sets(&self) -> impl Iterator<Item = Cells> {
        (0..).zip(&self.0).flat_map(|(word, &(bits, _))| {
            Cells(bits).iter().map(move |bit| Cells(32 * word + u32::from(bit.0)))
        })
    }
}

/// All 2²⁵ sets, for a strategy that is not symmetric. A set's index is its rank within its layer, so
/// two layers take 83 MB where one array over all sets would take 256.
pub(super) struct AllSets {
    /// The rank of a set's low bits among those with as many marks.
    low: Vec<u32>,
    /// By layer, how many sets have lesser high bits; the last entry counts them all.
    high: Vec<Vec<u32>>,
}

impl AllSets {
    const LOW_BITS: usize = 13;

    pub(super) fn new() -> Self {
        let mut lows_with = [0; CELLS + 1];
        let next_rank = |low: u32| {
            lows_with[low.count_ones() as usize] += 1;
            lows_with[low.count_ones() as usize] - 1
        };
        let low = (0..1 << Self::LOW_BITS).map(next_rank).collect();
        let starts = |marks: usize| {
            let with_high =
                |high: u32| marks.checked_sub(high.count_ones() as usize).map_or(0, |rest| lows_with[rest]);
            (0..=1 << (CELLS - Self::LOW_BITS))
                .scan(0, |start, high| Some(std::mem::replace(start, *start + with_high(high))))
                .collect()
        };
        Self { low, high: (0..=CELLS).map(starts).collect() }
    }
}

impl Space for AllSets {
    fn len(&self, marks: usize) -> usize {
        self.high[marks].last().map_or(0, |&all| all as usize)
    }

    fn sets(&self, marks: usize) -> impl Iterator<Item = Cells> {
        // The next greater number with as many bits set.
        let next = |&set: &u32| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | (set ^ carried).checked_shr(set.trailing_zeros() + 2).unwrap_or(0))
        };
        std::iter::successors(Some((1 << marks) - 1), next).take(self.len(marks)).map(Cells)
    }

    #[inline]
    fn successors(&self, marks: usize, _: usize, set: Cells) -> impl Iterator<Item = (Cell, usize)> {
        let high = &self.high[marks + 1];
        (!set).iter().map(move |cell| {
            let next = (set | cell.into()).0 as usize;
            (cell, (high[next >> Self::LOW_BITS] + self.low[next % (1 << Self::LOW_BITS)]) as usize)
        })
    }
}
