//! The valid cases from which a suite is picked.

use std::collections::HashMap;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::events::Notices;
use crate::harness::parallel::{self, Progress, stop_if};
use crate::interrupt;
use crate::mutation::cover::FaultSet;
use crate::problem::distinct::InputHash;
use crate::problem::{Case, Entry, Inputs, Reference, Task};
use crate::program::{Runner, Starts};
use crate::search::explore::constants_of;
use crate::shape::{Recipe, Schedule, Shape};

/// Beyond the plain ones, how many more inputs are generated, mixed from the shape, and varied from others.
const MORE_GENERATED: u64 = 60;
const MIXED: u64 = 250;
const VARIED: usize = 80;
/// Where a file holds many tests, a mixed one has so many.
const PACKED_TESTS: usize = 8;

const MAX_GENERATED_BYTES: usize = 16 << 20;

/// A learned shape's greatest sizes are guesses, so its inputs stay within this, or twice the largest example.
const GUESSED_BYTES: usize = 100_000;

/// A case is large if its input has more bytes than this, or its recipe a greater scale.
const LARGE_BYTES: usize = 10_000;
const LARGE_SCALE: u64 = 100;

pub(crate) struct Candidate {
    /// Its name tells its kind, such as `all-equal`, unless it is a stored case.
    pub(crate) entry: Entry,
    pub(crate) bytes: usize,
    pub(crate) is_large: bool,
    pub(crate) origin: Origin,
    /// What the original takes on it, or `None` if that fails it.
    pub(super) usual_time: Option<Duration>,
    pub(crate) exposed: FaultSet,
}

/// In the order in which mutants meet them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    /// In the suite that is being rated.
    Stored,
    /// One of the first that a generator makes, which the suite is set beside.
    Plain,
    /// An extreme of the shape, at this scale.
    Extreme(u64),
    /// Only for the mutants that survive all those.
    Further,
    /// The slowest that a search found for some solution.
    Slowest,
}

#[derive(Default)]
pub(crate) struct Pool {
    pub(crate) candidates: Vec<Candidate>,
    /// Why the first input from the shape that was invalid, or too much for the reference, was so.
    pub(crate) first_skip: Option<Error>,
    /// The size of the largest example, if the shape was learned.
    pub(crate) largest_example: Option<usize>,
    /// The places of the plain cases, some of which may be extremes too, or alike.
    pub(crate) plain: Vec<usize>,
    places: HashMap<InputHash, usize>,
}

/// Makes an input, if it can.
type Maker<'a> = Box<dyn Fn(&mut Runner) -> Result<Option<Vec<u8>>> + Send + 'a>;

struct Draft<'a> {
    kind: &'static str,
    origin: Origin,
    /// Whether it is skipped if it is no good. Any other validates itself, and stops the run.
    is_guess: bool,
    make: Maker<'a>,
}

impl Pool {
    pub(crate) fn add_stored(&mut self, entry: Entry, task: &Task) -> Result<()> {
        let input = task.load(&entry)?.input;
        self.places.insert(InputHash::of(&input), self.candidates.len());
        self.push(entry, input.len(), Origin::Stored);
        Ok(())
    }

    /// Gives the case's place, which is that of any earlier one with the same input.
    pub(crate) fn add_case(&mut self, kind: &str, case: Case, origin: Origin) -> usize {
        let place = *self.places.entry(InputHash::of(&case.input)).or_insert(self.candidates.len());
        if place == self.candidates.len() {
            let bytes = case.input.len();
            self.push(Entry::loaded(kind, case), bytes, origin);
        }
        place
    }

    fn push(&mut self, entry: Entry, bytes: usize, origin: Origin) {
        let is_large = bytes > LARGE_BYTES || matches!(origin, Origin::Extreme(scale) if scale > LARGE_SCALE);
        let exposed = FaultSet::default();
        self.candidates.push(Candidate { entry, bytes, is_large, origin, usual_time: None, exposed });
    }

    /// Adds cases from the task's generator, if it has one. The first `plain` are as anyone would have made them.
    pub(crate) fn add_generated(&mut self, task: &Task, plain: u64, progress: Progress<'_>) -> Result<()> {
        let origin = |index| if index < plain { Origin::Plain } else { Origin::Further };
        if let Some(generators) = &task.generators {
            let generated = |index| Draft {
                kind: "generated",
                origin: origin(index),
                is_guess: false,
                make: Box::new(move |runner| {
                    let input = task.input(generators, index, runner)?;
                    task.validate(&input, runner).map_err(|error| generators.blame(index, error))?;
                    Ok(Some(input))
                }),
            };
            self.add((0..plain + MORE_GENERATED).map(generated).collect(), task, progress)?;
        }
        Ok(())
    }

    /// Adds a shape's extremes, `plain` ordinary cases, and a mix of others.
    pub(crate) fn add_shaped(
        &mut self,
        task: &Task,
        shape: &Shape,
        plain: u64,
        progress: Progress<'_>,
    ) -> Result<()> {
        let seed = task.spec.seed;
        let made = |kind, origin, recipe: Recipe, index| Draft {
            kind,
            origin,
            is_guess: true,
            make: Box::new(move |_| {
                Ok(shape.generate(recipe, &mut seed.dice(index)).map(String::into_bytes))
            }),
        };

        let constants = &constants_of(task.reference_program());
        let schedule = Schedule::new(shape.clone(), seed);
        let (opening, mut index, mut managed) = (schedule.opening(), 0, 1);
        for recipes in opening.chunk_by(|a, b| a.scale == b.scale) {
            let drafts = recipes
                .iter()
                .zip(index..)
                .map(|(&recipe, index)| made(recipe.name, Origin::Extreme(recipe.scale), recipe, index));
            let usable = self.add(drafts.collect(), task, progress)?;
            index += recipes.len() as u64;
            // The reference has been outgrown, or the validator's limits.
            if usable == 0 && recipes[0].scale > LARGE_SCALE {
                break;
            }
            managed = recipes[0].scale;
        }
        let mut drafts = Vec::new();
        if task.generators.is_none() {
            drafts.extend((0..plain).map(|number| {
                made("random", Origin::Plain, Recipe::plain(managed.min(LARGE_SCALE)), u64::MAX - number)
            }));
        }
        let magnitudes = [12, 12, 1000, 1_000_000]
            .into_iter()
            .chain([i128::MAX; 3])
            .map(|most| most.min(shape.greatest_magnitude().max(1)));
        for ((number, scale), magnitude) in
            (0..MIXED).zip([4, 6, 9, 14, 25].into_iter().cycle()).zip(magnitudes.cycle())
        {
            let make = move |_: &mut Runner| {
                let input = shape.packed(
                    Recipe::exploring(scale, magnitude),
                    PACKED_TESTS,
                    constants,
                    &mut seed.dice(index + number),
                );
                Ok(input.map(String::into_bytes))
            };
            drafts.push(Draft {
                kind: "mixed",
                origin: Origin::Further,
                is_guess: true,
                make: Box::new(make),
            });
        }
        self.add(drafts, task, progress)?;

        // Edits keep something of an input's build, and the examples' are the likeliest to give rare answers.
        let mut parents = task.example_inputs(&Notices::default())?;
        parents.retain(|example| example.len() <= LARGE_BYTES && shape.check(example).is_ok());
        let examples = parents.len().min(VARIED / 4);
        parents.truncate(examples);
        let ordinary = self
            .candidates
            .iter()
            .filter(|candidate| candidate.origin <= Origin::Plain && !candidate.is_large);
        for candidate in ordinary.take(examples.max(4)) {
            parents.push(String::from_utf8_lossy(&task.load(&candidate.entry)?.input).into_owned());
        }
        let mut drafts = Vec::new();
        for (number, parent) in (0..VARIED as u64).zip(parents.iter().cycle()) {
            let make = move |_: &mut Runner| {
                Ok(shape
                    .varied(parent, constants, &mut seed.branch("varied").dice(number))
                    .map(String::into_bytes))
            };
            drafts.push(Draft {
                kind: "varied",
                origin: Origin::Further,
                is_guess: true,
                make: Box::new(make),
            });
        }
        self.add(drafts, task, progress).map(drop)
    }

    /// Says how many were usable, new or not.
    fn add(&mut self, drafts: Vec<Draft<'_>>, task: &Task, progress: Progress<'_>) -> Result<usize> {
        let mut usable = 0;
        let largest_example = self.largest_example;
        let most_bytes = |draft: &Draft<'_>| match largest_example.filter(|_| draft.is_guess) {
            Some(bytes) => (2 * bytes).clamp(GUESSED_BYTES, MAX_GENERATED_BYTES),
            None => MAX_GENERATED_BYTES,
        };
        let case_of = |draft: &Draft<'_>, runner: &mut Runner| {
            let Some(input) = (draft.make)(runner)?.filter(|input| input.len() <= most_bytes(draft)) else {
                return Ok(None);
            };
            if draft.is_guess {
                task.validate(&input, runner)?;
            }
            task.case(input, runner).map(Some)
        };
        parallel::until(
            drafts.into_iter(),
            |runner: &mut Runner, draft| {
                let make = |runner: &mut Runner| case_of(&draft, runner);
                let case = match &task.reference {
                    // An error over a guess stops nothing, and so needs no confirming.
                    Some(Reference::Given(reference)) if !draft.is_guess => reference
                        .executor
                        .confirmed(runner, make, |_| false)
                        .map(|confirmed| confirmed.result),
                    _ => runner.with_starts(Starts::Warm, make),
                };
                Ok((draft.kind, draft.origin, draft.is_guess, case))
            },
            |(kind, origin, is_guess, case)| {
                progress(1);
                match case {
                    Ok(Some(case)) => {
                        usable += 1;
                        let place = self.add_case(kind, case, origin);
                        self.plain.extend((origin == Origin::Plain).then_some(place));
                    }
                    Ok(None) => {}
                    Err(why @ Error::Helper { .. }) if is_guess => {
                        self.first_skip.get_or_insert(why);
                    }
                    Err(error) => return Err(error),
                }
                Ok(stop_if(false))
            },
        )?;
        interrupt::check().map(|()| usable)
    }
}
