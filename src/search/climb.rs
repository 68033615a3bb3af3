//! The search for a slow input: hill climbing over ways of building one.
//!
//! A way is rated on a small copy, which is cheap to run, and the best are then built at full size.

use std::sync::Arc;
use std::time::Duration;

use super::proposal::{Observation, Proposal, Search};
use super::shaped::cannot_generate;
use crate::harness::{Dice, Seed};
use crate::problem::BuiltIn;
use crate::shape::{Design, Shape};

const BATCH: usize = 12;
/// Changes are made to one of so many best ways.
const PARENTS: usize = 6;
/// The share of the time for inputs of full size, unless one is far ahead.
const FULL_SIZE_SHARE: f64 = 0.3;
const FAR_AHEAD: f64 = 2.0;
/// A small copy has at most this part of the bytes. Quadratic work then takes a hundredth, and still stands out.
const SMALL_PART: usize = 10;
/// An input of no more bytes is cheap enough as it is.
const CHEAP_BYTES: usize = 100_000;

/// The ways in which a problem's inputs can be built.
pub(crate) trait Ways: Sync {
    type Way: Clone + PartialEq + Send + Sync;

    fn opening(&self) -> Vec<Self::Way>;

    fn changed(&self, way: &Self::Way, dice: &mut Dice) -> Self::Way;

    /// Whether a small copy differs from the input itself.
    fn has_small_copies(&self) -> bool;

    fn build(&self, way: &Self::Way, is_small: bool) -> Option<Vec<u8>>;

    fn describe(&self, way: &Self::Way) -> String;
}

struct Rated<Way> {
    way: Way,
    /// On its small copy.
    time: Duration,
    is_built_in_full: bool,
}

pub(crate) struct Climber<'a, W: Ways> {
    ways: &'a W,
    /// Last first.
    opening: Vec<W::Way>,
    /// The best first.
    rated: Vec<Rated<W::Way>>,
    /// This batch's ways, by their tags. One of full size has none.
    pending: Vec<Option<W::Way>>,
    /// On small copies, and on inputs of full size.
    spent: [Duration; 2],
    dice: Dice,
}

impl<'a, W: Ways> Climber<'a, W> {
    pub(crate) fn new(ways: &'a W, seed: Seed) -> Self {
        let opening = ways.opening().into_iter().rev().collect();
        Self {
            ways,
            opening,
            rated: Vec::new(),
            pending: Vec::new(),
            spent: [Duration::ZERO; 2],
            dice: seed.branch("climb").dice(0),
        }
    }

    fn proposal(&mut self, way: W::Way, is_small: bool) -> Proposal<'a> {
        let (ways, tag) = (self.ways, self.pending.len());
        self.pending.push(is_small.then(|| way.clone()));
        let description = ways.describe(&way);
        Proposal {
            description,
            ..Proposal::new(tag, move |_| ways.build(&way, is_small).ok_or_else(cannot_generate))
        }
    }

    /// The best way that has not been built in full, if its turn has come.
    fn promoted(&mut self) -> Option<W::Way> {
        let [small, full] = self.spent;
        let best_built = self.rated.iter().find(|rated| rated.is_built_in_full).map(|rated| rated.time);
        let next = self
            .rated
            .iter_mut()
            .find(|rated| !rated.is_built_in_full)
            .filter(|_| self.ways.has_small_copies())?;
        let is_far_ahead = best_built.is_none_or(|built| next.time > built.mul_f64(FAR_AHEAD));
        next.is_built_in_full = is_far_ahead || full < (small + full).mul_f64(FULL_SIZE_SHARE);
        next.is_built_in_full.then(|| next.way.clone())
    }

    fn new_way(&mut self) -> Option<W::Way> {
        if let Some(way) = self.opening.pop() {
            return Some(way);
        }
        let parent = self.rated.get(self.dice.below(self.rated.len().min(PARENTS)))?;
        let way = self.ways.changed(&parent.way, &mut self.dice);
        Some(way).filter(|way| self.rated.iter().all(|rated| rated.way != *way))
    }
}

impl<'a, W: Ways> Search<'a> for Climber<'a, W> {
    fn propose(&mut self) -> Vec<Proposal<'a>> {
        /// If so many changes in a row give nothing new, all has been tried.
        const TRIES: usize = 50 * BATCH;
        self.pending.clear();
        let mut batch = Vec::from_iter(self.promoted().map(|way| self.proposal(way, false)));
        let ways: Vec<W::Way> = (0..TRIES).filter_map(|_| self.new_way()).take(BATCH).collect();
        batch.extend(ways.into_iter().map(|way| self.proposal(way, true)));
        batch
    }

    /// The best way, at full size. Small copies alone would say nothing about the limit.
    fn last_proposals(&mut self) -> Vec<Proposal<'a>> {
        self.pending.clear();
        let best = self.rated.first().filter(|best| !best.is_built_in_full && self.ways.has_small_copies());
        let way = best.map(|best| best.way.clone());
        Vec::from_iter(way.map(|way| self.proposal(way, false)))
    }

    fn observe(&mut self, tag: usize, observation: Observation) {
        let way = self.pending[tag].take();
        self.spent[usize::from(way.is_none())] += observation.cost;
        if let (Some(way), Some(time)) = (way, observation.time) {
            let place = self.rated.partition_point(|rated| rated.time >= time);
            self.rated.insert(place, Rated { way, time, is_built_in_full: false });
        }
    }
}

/// The designs of a shape's inputs.
pub(crate) struct Designs {
    shape: Shape,
    seed: Seed,
    /// Of an input of full size, and of a small copy.
    scales: [u64; 2],
}

impl Designs {
    pub(crate) fn new(shape: Shape, seed: Seed) -> Self {
        let uniform = &shape.opening_designs(seed)[0];
        let bytes = |scale| shape.build(uniform, scale).map_or(0, |input| input.len());
        let full = shape.greatest_scale();
        let most_bytes = (bytes(full) / SMALL_PART).max(CHEAP_BYTES / SMALL_PART);
        let is_cheap = |scale: &u64| bytes(*scale) <= if *scale == full { CHEAP_BYTES } else { most_bytes };
        let small = [1, 3, 10, 30]
            .map(|part| (full / part).max(2))
            .into_iter()
            .find(is_cheap)
            .unwrap_or(full / 30 + 2);
        Self { shape, seed, scales: [full, small] }
    }
}

impl Ways for Designs {
    type Way = Design;

    fn opening(&self) -> Vec<Design> {
        self.shape.opening_designs(self.seed)
    }

    fn changed(&self, design: &Design, dice: &mut Dice) -> Design {
        self.shape.changed(design, dice)
    }

    fn has_small_copies(&self) -> bool {
        self.scales[0] != self.scales[1]
    }

    fn build(&self, design: &Design, is_small: bool) -> Option<Vec<u8>> {
        self.shape.build(design, self.scales[usize::from(is_small)]).map(String::into_bytes)
    }

    fn describe(&self, design: &Design) -> String {
        self.shape.describe(design)
    }
}

/// The inputs of a built-in problem, which are small enough to be edited as they are.
pub(crate) struct EditedInputs(pub(crate) Arc<dyn BuiltIn>, pub(crate) Seed);

impl Ways for EditedInputs {
    /// An input, and the kind that it began as.
    type Way = (String, Vec<u8>);

    fn opening(&self) -> Vec<Self::Way> {
        self.0.largest_inputs(self.1)
    }

    fn changed(&self, (kind, input): &Self::Way, dice: &mut Dice) -> Self::Way {
        (format!("{}, edited", kind.trim_end_matches(", edited")), self.0.edited(input, dice))
    }

    fn has_small_copies(&self) -> bool {
        false
    }

    fn build(&self, (_, input): &Self::Way, _: bool) -> Option<Vec<u8>> {
        Some(input.clone())
    }

    fn describe(&self, (kind, _): &Self::Way) -> String {
        kind.clone()
    }
}
