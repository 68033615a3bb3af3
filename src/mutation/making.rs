//! Fills the pool with new cases, from generators and from shapes.

use std::time::Duration;

use super::deadline::{Deadline, Phase};
use super::pool::{CaseKind, LARGE_BYTES, LARGE_SCALE, Origin, Pool};
use crate::base::error::Result;
use crate::base::events::Notices;
use crate::base::parallel::{self, Progress, stop_if};
use crate::base::{clock, interrupt};
use crate::problem::{Case, Inputs, Reference, Task};
use crate::program::{Runner, Starts};
use crate::search::explore::constants_of;
use crate::shape::{Recipe, Schedule, Shape, Theme};

/// Beyond the plain ones, how many more inputs are generated, and mixed from the shape.
const MORE_GENERATED: u64 = 60;
const MIXED: u64 = 105;
/// So many of the user's examples are cases themselves, or all of a statement's.
const EXAMPLES: usize = 4;

/// The sizes and values of mixed inputs. The lists' lengths share no factor, so every pair occurs.
const MIXED_SCALES: [u64; 5] = [4, 6, 9, 14, 25];
const MIXED_MAGNITUDES: [i128; 7] = [12, 12, 1000, 1_000_000, i128::MAX, i128::MAX, i128::MAX];

/// The extremes that are made at every large scale.
const SCOUTS: [Theme; 2] = [Theme::GreatestValues, Theme::Random];

/// So many of each kind are made even if the time is up.
const MIN_DRAFTS: usize = 2;

const MAX_GENERATED_BYTES: usize = 16 << 20;

/// A learned shape's greatest sizes are guesses, so its inputs stay within this, or twice the largest example.
const GUESSED_BYTES: usize = 100_000;

/// Makes an input, if it can.
type Maker<'a> = Box<dyn Fn(&mut Runner) -> Result<Option<Vec<u8>>> + Send + 'a>;

struct Draft<'a> {
    kind: CaseKind,
    origin: Origin,
    /// Whether it is skipped if it is no good. Any other validates itself, and stops the run.
    is_guess: bool,
    make: Maker<'a>,
}

impl<'a> Draft<'a> {
    fn guess(kind: CaseKind, origin: Origin, make: impl Fn() -> Option<String> + Send + 'a) -> Self {
        Self { kind, origin, is_guess: true, make: Box::new(move |_| Ok(make().map(String::into_bytes))) }
    }
}

pub(crate) struct Making<'a> {
    pub(crate) pool: &'a mut Pool,
    pub(crate) task: &'a Task,
    pub(crate) deadline: &'a Deadline,
    pub(crate) progress: Progress<'a>,
}

impl Making<'_> {
    /// Adds cases from the task's generator, if it has one. The first `plain` are as anyone would have made them.
    pub(crate) fn add_generated(&mut self, plain: u64) -> Result<()> {
        let task = self.task;
        let Some(generators) = &task.generators else { return Ok(()) };
        let generated = |index| Draft {
            kind: CaseKind::Generated,
            origin: if index < plain { Origin::Plain } else { Origin::Further },
            is_guess: false,
            make: Box::new(move |runner| {
                let input = task.input(generators, index, runner)?;
                task.validate(&input, runner).map_err(|error| generators.blame(index, error))?;
                Ok(Some(input))
            }),
        };
        self.add((0..plain + MORE_GENERATED).map(generated).collect()).map(drop)
    }

    /// Adds a shape's extremes, `plain` ordinary cases, and a mix of others. The expensive ones come last.
    pub(crate) fn add_shaped(&mut self, shape: &Shape, plain: u64) -> Result<()> {
        let seed = self.task.spec.seed;
        let schedule = Schedule::new(shape.clone(), seed);
        let numbered: Vec<(u64, Recipe)> = (0..).zip(schedule.opening().iter().copied()).collect();
        let (small, large) =
            numbered.split_at(numbered.partition_point(|(_, recipe)| recipe.scale <= LARGE_SCALE));
        let extreme = |&(index, recipe): &(u64, Recipe)| {
            Draft::guess(CaseKind::Shaped(recipe.theme), Origin::Extreme(recipe.scale), move || {
                shape.generate(recipe, &mut seed.rng(index))
            })
        };
        self.add(small.iter().map(extreme).collect())?;
        if self.task.generators.is_none() {
            let recipe = Recipe::plain(shape.greatest_scale().min(LARGE_SCALE));
            let random = |number| {
                Draft::guess(CaseKind::Shaped(Theme::Random), Origin::Plain, move || {
                    shape.generate(recipe, &mut seed.rng(u64::MAX - number))
                })
            };
            self.add((0..plain).map(random).collect())?;
        }
        let mut examples = self.task.example_inputs(&Notices::default())?;
        examples.retain(|example| example.len() <= LARGE_BYTES && shape.check(example).is_ok());
        self.add_examples(&examples)?;
        let constants = constants_of(self.task.reference_program());
        self.add_mixed(shape, &constants)?;

        // The reference may be outgrown, or the validator's limits. So two extremes try each scale, and the others
        // follow only at the greatest that works.
        let is_scout = |(_, recipe): &&(u64, Recipe)| SCOUTS.contains(&recipe.theme);
        let mut managed: &[(u64, Recipe)] = &[];
        for recipes in large.chunk_by(|a, b| a.1.scale == b.1.scale) {
            if self.add(recipes.iter().filter(is_scout).map(extreme).collect())? == 0 {
                break;
            }
            managed = recipes;
        }
        self.add(managed.iter().filter(|recipe| !is_scout(recipe)).map(extreme).collect()).map(drop)
    }

    /// Their author chose them, often for an answer that random inputs never have.
    fn add_examples(&mut self, examples: &[String]) -> Result<()> {
        let mut drafts = Vec::new();
        for example in examples.iter().take(EXAMPLES.max(self.task.sample_inputs().len())) {
            drafts.push(Draft::guess(CaseKind::Example, Origin::Example, || Some(example.clone())));
        }
        self.add(drafts).map(drop)
    }

    fn add_mixed(&mut self, shape: &Shape, constants: &[i128]) -> Result<()> {
        let seed = self.task.spec.seed.branch("mixed");
        let magnitudes = MIXED_MAGNITUDES.into_iter().map(|most| most.min(shape.greatest_magnitude().max(1)));
        let recipes = MIXED_SCALES.into_iter().cycle().zip(magnitudes.cycle());
        let mixed = |(number, (scale, magnitude))| {
            let recipe = Recipe::exploring(shape, scale, magnitude, number);
            Draft::guess(CaseKind::Shaped(Theme::Mixed), Origin::Further, move || {
                shape.generate_near(constants, recipe, &mut seed.rng(number))
            })
        };
        self.add((0..MIXED).zip(recipes).map(mixed).collect()).map(drop)
    }

    /// Says how many were usable, new or not.
    fn add(&mut self, drafts: Vec<Draft<'_>>) -> Result<usize> {
        let Self { task, deadline, progress, .. } = *self;
        let (pool, mut usable) = (&mut *self.pool, 0);
        let guessed_bytes =
            pool.largest_example.map(|bytes| (2 * bytes).clamp(GUESSED_BYTES, MAX_GENERATED_BYTES));
        parallel::until(
            deadline.in_time(drafts, MIN_DRAFTS, Phase::MakingCases),
            |runner: &mut Runner, draft| {
                let max_bytes = guessed_bytes.filter(|_| draft.is_guess).unwrap_or(MAX_GENERATED_BYTES);
                let start = clock::now();
                let case = case_of(&draft, max_bytes, task, runner);
                Ok((draft.kind, draft.origin, draft.is_guess, case, clock::since(start)))
            },
            |(kind, origin, is_guess, case, making_time)| {
                progress(1);
                match case {
                    Ok(Some((case, answer_time))) => {
                        usable += 1;
                        let index = pool.add_case(kind, case, origin);
                        if pool.candidates[index].origin != Origin::Stored {
                            pool.candidates[index].answer_time = answer_time;
                        }
                        pool.longest_making = pool.longest_making.max(making_time);
                        pool.plain.extend((origin == Origin::Plain).then_some(index));
                    }
                    Ok(None) => {}
                    Err(why) if why.is_helper() && is_guess => drop(pool.first_skip.get_or_insert(why)),
                    Err(error) => return Err(error),
                }
                Ok(stop_if(false))
            },
        )?;
        interrupt::check().map(|()| usable)
    }
}

/// Gives the time that the reference took, too.
fn case_of(
    draft: &Draft<'_>,
    max_bytes: usize,
    task: &Task,
    runner: &mut Runner,
) -> Result<Option<(Case, Duration)>> {
    let make = |runner: &mut Runner| {
        let Some(input) = (draft.make)(runner)?.filter(|input| input.len() <= max_bytes) else {
            return Ok(None);
        };
        if draft.is_guess {
            task.validate(&input, runner)?;
        }
        let starts = if input.len() > LARGE_BYTES { Starts::Fresh } else { runner.starts() };
        let start = clock::now();
        let case = runner.with_starts(starts, |runner| task.case(input, draft.kind.provenance(), runner))?;
        Ok(Some((case, clock::since(start))))
    };
    match &task.reference {
        // An error over a guess stops nothing, and so needs no confirming.
        Some(Reference::Given(reference)) if !draft.is_guess => {
            Ok(reference.executor.confirmed(runner, make, |_| false)?.result)
        }
        _ => runner.with_starts(Starts::Warm, make),
    }
}
