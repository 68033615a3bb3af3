//! The search for a wrong answer among a shape's inputs.
//!
//! The examples and the least inputs come first, and soon the greatest. Time is shared among fresh inputs of each size
//! and each magnitude. Where most of those are rejected, edits of the legal ones get a share too.

mod arms;
mod corpus;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::proposal::{Observation, Proposal, Search};
use super::shaped::as_input;
use crate::base::error::Result;
use crate::base::lock::lock;
use crate::base::seed::{Rng, Seed};
use crate::problem::Provenance;
use crate::problem::distinct::InputHash;
use crate::program::{Program, Runner};
use crate::shape::{Likeness, Recipe, Shape};
use arms::{ArmKind, Arms, LARGE_SCALE};
use corpus::Corpus;

/// A batch ends at so many inputs, or when it is expected to take so many seconds. The search learns only between them.
const BATCH: usize = 48;
const BATCH_SECONDS: f64 = 0.3;
/// Larger inputs are not edited: an edit would change little of one, and a run would cost much.
const SMALL_BYTES: usize = 3000;
const SLOW_SECONDS: f64 = 0.1;
/// Most faults show within so many inputs and seconds. They should not wait for the greatest inputs, each of which may
/// take a whole time limit.
const INPUTS_BEFORE_BOUNDS: u64 = 60;
const SECONDS_BEFORE_BOUNDS: f64 = 1.0;
/// Inputs of at most this size are remembered, up to so many, and drawn again up to so often if they recur.
const TINY_BYTES: usize = 60;
const MAX_REMEMBERED: usize = 100_000;
const REDRAWS: usize = 5;
/// An input that is unlike the samples is drawn again or edited up to so often, as long as the tries stay within so many bytes.
const DRAWS_FOR_LIKENESS: usize = 60;
const BYTES_FOR_LIKENESS: usize = 500_000;
/// The samples may share a trait by chance, so this share of the inputs is free of them all.
const SHARE_UNLIKE: f64 = 0.2;

/// What a run is taken to cost.
#[derive(Clone, Copy)]
pub(crate) enum Pricing {
    ByTime,
    /// This is the same on any machine, and so a seed decides the whole search.
    BySize,
}

pub(crate) struct Explorer<'a> {
    shape: &'a Shape,
    constants: Arc<[i128]>,
    likeness: Arc<Likeness>,
    /// Those that have not been proposed.
    examples: Vec<String>,
    /// Those of the greatest sizes that have not been proposed, last first.
    greatest: Vec<Recipe>,
    compares_at_bounds: bool,
    /// How many seconds the arms must have had before the next of those.
    bounds_are_due_at: f64,
    pricing: Pricing,
    seed: Seed,
    arms: Arms,
    corpus: Corpus,
    /// The tiny inputs of earlier batches.
    tried: Arc<Mutex<HashSet<InputHash>>>,
    proposed: u64,
}

/// The tags of the inputs that belong to no arm.
const OPENING: usize = usize::MAX;
const AT_A_BOUND: usize = usize::MAX - 1;

impl<'a> Explorer<'a> {
    pub(crate) fn new(
        shape: &'a Shape,
        examples: &[String],
        constants: Vec<i128>,
        pricing: Pricing,
        seed: Seed,
    ) -> Self {
        let examples = examples.iter().filter(|example| shape.check(example).is_ok()).cloned().collect();
        Self {
            shape,
            constants: constants.into(),
            likeness: Arc::default(),
            examples,
            greatest: Vec::new(),
            compares_at_bounds: true,
            bounds_are_due_at: SECONDS_BEFORE_BOUNDS,
            pricing,
            seed,
            arms: Arms::of(shape),
            corpus: Corpus::default(),
            tried: Arc::default(),
            proposed: 0,
        }
    }

    /// Has it prefer inputs that are like the samples.
    pub(crate) fn preferring(self, likeness: Arc<Likeness>) -> Self {
        Self { likeness, ..self }
    }

    /// Has it run each size at its greatest early on, whether or not the reference can answer.
    pub(crate) fn reaching_bounds(self) -> Self {
        Self { greatest: Recipe::max_sizes(self.shape).into_iter().rev().collect(), ..self }
    }

    /// Where inputs are counted, there is no time to lose, and the count may be small.
    fn is_time_for_bounds(&self) -> bool {
        let is_counted = matches!(self.pricing, Pricing::BySize);
        self.proposed >= INPUTS_BEFORE_BOUNDS && (is_counted || self.arms.seconds() >= self.bounds_are_due_at)
    }

    fn at_a_bound(&mut self) -> Option<Proposal<'a>> {
        let (shape, recipe) = (self.shape, self.greatest.pop()?);
        let rng = self.seed.branch("greatest").rng(self.greatest.len() as u64);
        let make = self.new_input(rng, move |rng| shape.generate(recipe, rng));
        // A brute force can often answer an input that is large in just one way.
        Some(Proposal {
            is_compared: recipe.has_focus() && self.compares_at_bounds,
            ..Proposal::new(AT_A_BOUND, make)
        })
    }

    /// Each time-out costs a whole limit, so few are risked after the first, and the arms make up that time first.
    fn observe_at_a_bound(&mut self, observation: &Observation) {
        self.compares_at_bounds &= !observation.is_too_costly;
        if observation.solution_timed_out {
            let count = self.greatest.len();
            self.greatest.retain(|recipe| recipe.has_focus());
            if self.greatest.len() == count {
                self.greatest.clear();
            }
            self.arms.note_slow_at_greatest_size();
            self.bounds_are_due_at = self.arms.seconds() + observation.cost.as_secs_f64();
        }
    }

    fn opening(&mut self) -> Vec<Proposal<'a>> {
        let (shape, seed) = (self.shape, self.seed.branch("least"));
        let made = |input: String| Proposal::new(OPENING, move |_| Ok(input.clone().into_bytes()));
        let given = |example| Proposal { provenance: Provenance::Given, ..made(example) };
        let least = Recipe::min_sizes().map(|recipe| shape.generate(recipe, &mut seed.rng(0)));
        let alike = least.into_iter().flatten().filter(|input| self.likeness.distance(input.as_bytes()) == 0);
        self.examples.drain(..).map(given).chain(alike.map(made)).collect()
    }

    fn turn_of(&self, index: usize, mut rng: Rng) -> Proposal<'a> {
        let (shape, constants) = (self.shape, Arc::clone(&self.constants));
        let arm = &self.arms.0[index];
        let ArmKind::Fresh { scale, magnitudes } = arm.kind else {
            let parent = self.corpus.pick(&mut rng);
            let edit =
                self.new_input(rng, move |rng| shape.varied(&parent, rng).or(Some(parent.to_string())));
            return Proposal::new(index, edit);
        };
        let recipe = self.recipe(scale, magnitudes, arm.turns, &mut rng);
        let make = self.new_input(rng, move |rng| shape.generate_near(&constants, recipe, rng));
        Proposal { is_compared: arm.is_compared, ..Proposal::new(index, make) }
    }

    /// Draws a few times if need be, as tiny inputs often recur, and many are unlike the samples.
    fn new_input<Draw>(&self, rng: Rng, draw: Draw) -> impl Fn(&mut Runner) -> Result<Vec<u8>> + use<'a, Draw>
    where
        Draw: Fn(&mut Rng) -> Option<String>,
    {
        let shape = self.shape;
        let (tried, likeness) = (Arc::clone(&self.tried), Arc::clone(&self.likeness));
        move |_| {
            let mut rng = rng.clone();
            let tries = if rng.clone().chance(SHARE_UNLIKE) { 0 } else { DRAWS_FOR_LIKENESS };
            let mut alike = || as_input(like_the_samples(shape, &likeness, tries, &draw, &mut rng));
            let mut input = alike()?;
            for _ in 0..REDRAWS {
                if lock(&tried).contains(&InputHash::of(&input)) {
                    input = alike()?;
                }
            }
            Ok(input)
        }
    }

    /// Where values may be at their greatest, every other turn is an extreme, until each has been tried.
    fn recipe(&self, scale: u64, [least, most]: [i128; 2], turn: u64, rng: &mut Rng) -> Recipe {
        let is_full = most >= self.shape.greatest_magnitude();
        let mut extremes = Recipe::extremes(self.shape, scale);
        // The greatest values come first, since a large arm may have just one turn.
        extremes.swap(0, 1);
        if let Some(&extreme) = extremes.get(turn as usize / 2).filter(|_| is_full && turn.is_multiple_of(2))
        {
            return extreme;
        }
        let ratio = most as f64 / least as f64;
        let magnitude = if is_full && rng.chance(0.5) {
            self.shape.greatest_magnitude().max(1)
        } else {
            (least as f64 * ratio.powf(rng.fraction())).ceil() as i128
        };
        let recipe = Recipe::exploring(self.shape, scale, magnitude, turn);
        if scale >= LARGE_SCALE { recipe.at_full_size() } else { recipe }
    }
}

/// The numbers in some programs' sources. The least ones are drawn often enough anyway.
pub(crate) fn constants_of<'p>(programs: impl IntoIterator<Item = &'p Program>) -> Vec<i128> {
    programs.into_iter().flat_map(Program::constants).filter(|&number| number > 2).collect()
}

/// The first try that has all the samples' traits, or else the one that has most. An extreme comes out the same at
/// each draw, so every other try is an edit of the best so far.
fn like_the_samples(
    shape: &Shape,
    likeness: &Likeness,
    tries: usize,
    draw: &dyn Fn(&mut Rng) -> Option<String>,
    rng: &mut Rng,
) -> Option<String> {
    let mut best = draw(rng)?;
    let mut distance = likeness.distance(best.as_bytes());
    for attempt in 0..tries.min(BYTES_FOR_LIKENESS / (best.len() + 1)) {
        if distance == 0 {
            break;
        }
        let other = if attempt % 2 == 0 { draw(rng) } else { shape.varied(&best, rng) };
        let Some(other) = other else { continue };
        let other_distance = likeness.distance(other.as_bytes());
        if other_distance < distance {
            (best, distance) = (other, other_distance);
        }
    }
    Some(best)
}

impl<'a> Search<'a> for Explorer<'a> {
    fn propose(&mut self) -> Vec<Proposal<'a>> {
        let mut batch = match self.proposed {
            0 => self.opening(),
            _ if self.is_time_for_bounds() => Vec::from_iter(self.at_a_bound()),
            _ => Vec::new(),
        };
        let may_edit = !self.corpus.is_empty() && self.arms.are_mostly_unusable();
        let mut seconds = 0.0;
        while batch.len() < BATCH && seconds < BATCH_SECONDS {
            let Some(index) = self.arms.next(may_edit) else { break };
            seconds += self.arms.expected_cost(index).unwrap_or(0.0);
            batch.push(self.turn_of(index, self.seed.rng(self.proposed)));
            self.arms.0[index].turns += 1;
            self.proposed += 1;
        }
        batch
    }

    fn observe(&mut self, tag: usize, observation: Observation) {
        /// As a Python program might take: to start, and for each byte.
        const SECONDS: [f64; 2] = [0.002, 2e-7];
        let seconds = match self.pricing {
            Pricing::ByTime => observation.cost.as_secs_f64(),
            Pricing::BySize => SECONDS[0] + SECONDS[1] * observation.input.len() as f64,
        };
        if tag == AT_A_BOUND {
            self.observe_at_a_bound(&observation);
        } else if tag != OPENING {
            self.arms.charge(tag, seconds, observation.time.is_some());
            if observation.is_too_costly {
                self.arms.note_costly_answer(tag);
            }
            if observation.solution_timed_out {
                self.arms.note_slow_solution(tag);
            }
        }
        if observation.input.len() <= TINY_BYTES && lock(&self.tried).len() < MAX_REMEMBERED {
            lock(&self.tried).insert(InputHash::of(&observation.input));
        }
        let is_handy =
            observation.input.len() <= SMALL_BYTES && seconds < SLOW_SECONDS && !observation.is_too_costly;
        if is_handy && observation.time.is_some() {
            self.corpus.add(String::from_utf8_lossy(&observation.input).into());
        }
    }
}
