//! The flags that say which cases to time, and the groups that they come to.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;

use crate::bench::standing::Label;
use crate::cli::coins::{depth, probability};
use crate::cli::console::note;
use crate::cli::evidence::{Evidence, GENERATED_EXAMPLES};
use crate::cli::flags::{SeedFlag, choice, positive_count};
use crate::cli::programs::ProgramFlags;
use crate::coins::task::Boards;
use crate::coins::{Family, Recipe, Size};
use crate::error::{Result, bad_request};
use crate::interrupt;
use crate::io::text::shown;
use crate::problem::distinct::{DistinctInputs, InputHash};
use crate::problem::suite::{Entry, Suite};
use crate::problem::{Helper, Inputs, SeededGenerator, Task};
use crate::program::Runner;
use crate::search::shaped::Uniform;

const MAX_GROUPS: usize = 1000;

/// Cases are held in memory.
pub(super) const MAX_CASES: u64 = 1_000_000;

/// However long they take to make, a group has this many.
const FEWEST_CASES: usize = 3;

#[derive(Args)]
#[command(next_help_heading = "Cases")]
pub(super) struct CaseFlags {
    /// Kinds of board, such as rim,maze [default: uniform]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = choice::<Family>(), conflicts_with = "source")]
    family: Vec<Family>,
    /// Sizes of board, such as 5x5,10x10; or counts such as 1k,10k, for --shape or to pass to --gen before the seed
    #[arg(long, alias = "sizes", value_name = "SIZES", value_delimiter = ',', conflicts_with = "suite")]
    size: Vec<String>,
    /// Chances of a wall, such as 0.1,0.5
    #[arg(long, value_name = "P", value_delimiter = ',', value_parser = probability, conflicts_with = "source")]
    walls: Vec<f64>,
    /// Numbers of presses that the boards take, such as 2,10
    #[arg(long, value_name = "K", value_delimiter = ',', value_parser = depth, conflicts_with = "source")]
    answer: Vec<usize>,
    /// A folder or zip of cases, one input, or a problem package
    #[arg(long, value_name = "PATH", group = "source")]
    pub(super) suite: Option<PathBuf>,
    /// A program that prints one input, given any size and then a seed as its last arguments
    #[arg(long = "gen", value_name = "PROGRAM", group = "source")]
    pub(super) generator: Option<OsString>,
    /// A shape file, or example inputs to learn one from
    #[arg(long, value_name = "PATH", group = "source")]
    pub(super) shape: Option<PathBuf>,
    /// The counts of the shape that take each --size, such as n or n,m; with --gen, the shape is learned [default: n]
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        requires = "size",
        requires = "source",
        conflicts_with = "suite"
    )]
    grow: Vec<String>,
    /// Cases in each group [default: as many as suit --time]
    #[arg(long, value_name = "N", value_parser = positive_count, conflicts_with = "suite")]
    pub(super) count: Option<u64>,
    #[command(flatten)]
    pub(super) seed: SeedFlag,
}

/// A group's cases, before they are made.
pub(super) enum Plan {
    Made(Box<dyn Inputs>),
    /// These entries of the suite.
    Stored(std::ops::Range<usize>),
}

impl CaseFlags {
    pub(super) fn plans(
        &self,
        suite: Option<&Suite>,
        generator: Option<Helper>,
    ) -> Result<Vec<(Label, Plan)>> {
        let lists = [self.family.len(), self.size.len(), self.walls.len(), self.answer.len()];
        if lists.iter().fold(1usize, |product, &length| product.saturating_mul(length.max(1))) > MAX_GROUPS {
            return Err(bad_request!("these lists make more than the limit of {MAX_GROUPS} groups"));
        }
        let mut plans = match (suite, generator) {
            (Some(suite), _) => self.groups_of_suite(suite),
            (None, generator) if self.shape.is_some() || !self.grow.is_empty() => {
                self.groups_of_shape(generator)?
            }
            (None, Some(generator)) => self.groups_of_generator(&generator)?,
            (None, None) => self.groups_of_boards()?,
        };
        let mut seen = std::collections::HashSet::new();
        plans.retain(|(label, _)| seen.insert(label.name.clone()));
        Ok(plans)
    }

    fn groups_of_suite(&self, suite: &Suite) -> Vec<(Label, Plan)> {
        let (mut plans, mut start) = (Vec::new(), 0);
        for entries in suite.entries.chunk_by(|a, b| a.group == b.group) {
            let name = entries[0].group.clone().unwrap_or_else(|| self.suite_name());
            plans.push((Label { name, size: None }, Plan::Stored(start..start + entries.len())));
            start += entries.len();
        }
        plans
    }

    /// The same for `tests` and `./tests/`, so that a saved run's groups are found again.
    fn suite_name(&self) -> String {
        let parts = self.suite.iter().flat_map(|path| path.components());
        let plain: PathBuf = parts.filter(|part| *part != Component::CurDir).collect();
        shown(if plain.as_os_str().is_empty() { Path::new(".") } else { &plain })
    }

    /// Whether more is asked of the cases than their number and their seed.
    pub(super) fn describes_cases(&self) -> bool {
        let lists = [self.family.len(), self.size.len(), self.walls.len(), self.answer.len()];
        lists != [0; 4] || self.suite.is_some() || self.makes_own_inputs()
    }

    /// Whether the cases are new inputs of a problem of the user's own.
    pub(super) fn makes_own_inputs(&self) -> bool {
        self.generator.is_some() || self.shape.is_some()
    }

    fn counts(&self) -> Result<Vec<u64>> {
        self.size
            .iter()
            .map(|size| positive_count(size).map_err(|error| bad_request!("--size: {error}")))
            .collect()
    }

    fn groups_of_shape(&self, generator: Option<Helper>) -> Result<Vec<(Label, Plan)>> {
        let (mut evidence, mut task, seed) =
            (Evidence::default(), Task::new(ProgramFlags::USUAL_LIMITS), self.seed.seed);
        self.shape.iter().try_for_each(|path| evidence.add_path(path))?;
        if let Some(helper) = generator {
            task.inputs = Some(Box::new(SeededGenerator { helper, seed, size: None }));
            evidence.add_generated(&task, GENERATED_EXAMPLES)?;
        }
        let shape = evidence.needed_shape(&task)?;
        evidence.save(&shape, Path::new("."))?;
        let names = if self.grow.is_empty() {
            vec![shape.main_size().unwrap_or("n").to_owned()]
        } else {
            self.grow.clone()
        };
        let plan = |size: Option<u64>| {
            let (mut shape, mut name) = (shape.clone(), "greatest sizes".to_owned());
            if let Some(size) = size {
                shape = names.iter().try_fold(shape, |shape, name| shape.with_fixed(name, size))?;
                name = format!("{}={size}", names.join("="));
            }
            Ok((
                Label { name, size: size.map(|size| (size, String::new())) },
                Plan::Made(Box::new(Uniform(shape, seed))),
            ))
        };
        each_or_none(&self.counts()?).into_iter().map(plan).collect()
    }

    fn groups_of_generator(&self, generator: &Helper) -> Result<Vec<(Label, Plan)>> {
        let sizes = self.counts()?;
        let plan = |size: Option<u64>| {
            let name = size.map_or_else(|| generator.program.name.clone(), |size| format!("n={size}"));
            let inputs = SeededGenerator { helper: generator.clone(), seed: self.seed.seed, size };
            (Label { name, size: size.map(|size| (size, String::new())) }, Plan::Made(Box::new(inputs)))
        };
        Ok(each_or_none(&sizes).into_iter().map(plan).collect())
    }

    fn groups_of_boards(&self) -> Result<Vec<(Label, Plan)>> {
        let size = |text: &String| {
            text.parse::<Size>()
                .or_else(|error| text.trim().parse().map_or(Err(error), |side| Size::new(side, side)))
        };
        let sizes = self.size.iter().map(size).collect::<Result<Vec<_>>>();
        let sizes =
            sizes.map_err(|error| error.with_advice("for a problem of your own, give --gen or --shape"))?;
        let mut plans = Vec::new();
        for family in each_or_none(&self.family) {
            let usual = Recipe::new(family.unwrap_or(Family::Uniform));
            if !self.walls.is_empty() && !usual.uses_walls() {
                note(format_args!("note: --walls has no effect on {} boards", usual.family));
            }
            for walls in
                each_or_none(&self.walls).into_iter().map(|walls| walls.filter(|_| usual.uses_walls()))
            {
                for depth in each_or_none(&self.answer) {
                    let details = [
                        walls.map(|walls| format!(" walls {walls}")),
                        depth.map(|depth| format!(" answer {depth}")),
                    ];
                    let details: String = details.into_iter().flatten().collect();
                    for size in each_or_none(&sizes) {
                        let recipe = Recipe {
                            size: size.unwrap_or(usual.size),
                            walls: walls.unwrap_or(usual.walls),
                            depth,
                            ..usual
                        };
                        let label = Label {
                            name: format!("{} {}{details}", recipe.family, recipe.size),
                            size: Some((
                                recipe.size.area() as u64,
                                format!("{}{details}, where n is the number of cells", recipe.family),
                            )),
                        };
                        plans.push((
                            label,
                            Plan::Made(Box::new(Boards::new(recipe.generator(self.seed.seed)?, false))),
                        ));
                    }
                }
            }
        }
        Ok(plans)
    }

    /// Makes the cases of `task`: as many as were asked for, or else up to `usual` within `patience`.
    pub(super) fn make(&self, task: &Task, usual: u64, patience: Duration) -> Result<Vec<Entry>> {
        let (start, runner, mut entries) = (Instant::now(), &mut Runner::default(), Vec::new());
        let mut distinct = DistinctInputs::default();
        for index in 0..self.count.unwrap_or(usual).min(task.inputs()?.count()) {
            if self.count.is_none() && entries.len() >= FEWEST_CASES && start.elapsed() > patience {
                break;
            }
            interrupt::check()?;
            let input = task.input(index, runner)?;
            if distinct.count() < 2 {
                distinct.add(InputHash::of(&input));
            }
            entries.push(Entry::loaded(&(index + 1).to_string(), task.case(input, runner)?));
        }
        let takes_size = self.generator.is_some() && !self.size.is_empty() && self.grow.is_empty();
        if takes_size && entries.len() >= FEWEST_CASES && distinct.count() == 1 {
            note(
                "warning: the generator printed the same input for every seed. It gets the size and then the seed; \
                 if it takes only a seed, the sizes mean nothing, so add --grow n.",
            );
        }
        Ok(entries)
    }
}

/// Each value of a list flag, or just `None` if it was not given.
fn each_or_none<T: Copy>(values: &[T]) -> Vec<Option<T>> {
    if values.is_empty() { vec![None] } else { values.iter().copied().map(Some).collect() }
}
