//! The search for a slow input: hill climbing over ways of building one.
//!
//! A way is rated on a small copy, which is cheap to run, and the best are then built at full size.

use std::time::Duration;

use super::proposal::{Observation, Proposal, Search};
use super::shaped::cannot_generate;
use crate::base::seed::{Rng, Seed};

const BATCH: usize = 12;
/// Changes are made to one of so many best ways.
const PARENTS: usize = 6;
/// The share of the time for inputs of full size, unless one is far ahead.
const FULL_SIZE_SHARE: f64 = 0.3;
const FAR_AHEAD: f64 = 2.0;

/// The ways in which a problem's inputs can be built.
pub(crate) trait Ways: Sync {
    type Way: Clone + PartialEq + Send + Sync;

    fn opening(&self) -> Vec<Self::Way>;

    fn changed(&self, way: &Self::Way, rng: &mut Rng) -> Self::Way;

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
    /// This batch's ways, by their tags, and whether each is a small copy.
    pending: Vec<(W::Way, bool)>,
    /// On small copies, and on inputs of full size.
    spent: [Duration; 2],
    rng: Rng,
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
            rng: seed.branch("climb").rng(0),
        }
    }

    fn proposal(&mut self, way: W::Way, is_small: bool) -> Proposal<'a> {
        let (ways, tag) = (self.ways, self.pending.len());
        self.pending.push((way.clone(), is_small));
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
        let parent = self.rated.get(self.rng.below(self.rated.len().min(PARENTS)))?;
        let way = self.ways.changed(&parent.way, &mut self.rng);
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
        let (way, is_small) = self.pending[tag].clone();
        self.spent[usize::from(!is_small)] += observation.cost;
        let Some(time) = observation.time else { return };
        if is_small {
            self.rated.push(Rated { way, time, is_built_in_full: false });
        } else if let Some(rated) = self.rated.iter_mut().find(|rated| rated.way == way && time < rated.time)
        {
            // It is slow at one size only, as for one size of hash table, and must not crowd out the others.
            rated.time = Duration::ZERO;
        }
        self.rated.sort_by_key(|rated| std::cmp::Reverse(rated.time));
    }
}
