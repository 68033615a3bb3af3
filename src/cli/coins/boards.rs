//! The flags that say which boards to use.

use std::path::PathBuf;

use clap::Args;

use crate::base::error::{Result, error};
use crate::base::io::number::parse_count;
use crate::cli::flags::{SeedFlag, choice};
use crate::cli::terminal::Terminal;
use crate::games::coins::source::Source;
use crate::games::coins::{Family, Recipe, Size};

/// The flags that have no meaning when the boards come from elsewhere.
pub(in crate::cli) const RECIPE_FLAGS: [&str; 4] = ["family", "size", "walls", "answer"];

#[derive(Args)]
pub(in crate::cli) struct BoardFlags {
    /// The kind of board [default: uniform; in `stress`, mixed]
    #[arg(help_heading = "Two Coins boards", long, value_name = "NAME", value_parser = choice::<Family>())]
    family: Option<Family>,
    /// Rows by columns [default: 20x20; if exhaustive, 4x4]
    #[arg(help_heading = "Two Coins boards", long)]
    size: Option<Size>,
    /// The chance that a cell is a wall; `stats` takes a list, such as 0.1,0.3,0.5 [default: 0.3]
    #[arg(help_heading = "Two Coins boards", long, value_name = "P", value_delimiter = ',', value_parser = probability)]
    walls: Vec<f64>,
    /// Only boards that take exactly K presses
    #[arg(help_heading = "Two Coins boards", long, value_name = "K", value_parser = depth)]
    answer: Option<usize>,
    /// How many cases, such as 500, 1e6 or 1M
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub(in crate::cli) count: Option<u64>,
    #[command(flatten)]
    pub(in crate::cli) seed: SeedFlag,
}

pub(in crate::cli) fn probability(text: &str) -> Result<f64> {
    let value = text.trim().parse().ok().filter(|value| (0.0..=1.0).contains(value));
    value.ok_or_else(|| error!(Usage, "a probability is a number from 0 to 1, such as 0.3"))
}

pub(in crate::cli) fn depth(text: &str) -> Result<usize> {
    text.parse().map_err(|_| {
        error!(Usage, "give a number of presses; for boards with no answer, use --family unsolvable")
    })
}

impl BoardFlags {
    /// `None` if the choice of boards was left to the command.
    pub(in crate::cli) fn chosen_recipe(&self) -> Result<Option<Recipe>> {
        // Mixed boards choose their own walls and depths.
        let sets_content = !self.walls.is_empty() || self.answer.is_some();
        let is_chosen = sets_content || self.family.is_some() || self.size.is_some();
        is_chosen.then(|| self.recipe(if sets_content { Family::Uniform } else { Family::Mixed })).transpose()
    }

    /// A check of no boards would pass whatever is checked.
    pub(in crate::cli) fn refuse_none(&self) -> Result<()> {
        if self.count == Some(0) { Err(error!(Usage, "--count must be at least 1")) } else { Ok(()) }
    }

    /// One recipe for each value of `--walls`.
    fn recipes(&self, family: Family) -> Vec<Recipe> {
        let mut recipe = Recipe::new(self.family.unwrap_or(family));
        (recipe.size, recipe.depth) = (self.size.unwrap_or(recipe.size), self.answer);
        let chances = recipe.usable_walls(&self.walls, &Terminal::default());
        if chances.is_empty() {
            return vec![recipe];
        }
        let firsts = chances.iter().enumerate().filter(|(at, walls)| !chances[..*at].contains(walls));
        firsts.map(|(_, &walls)| recipe.walls(walls)).collect()
    }

    /// The one recipe asked for, of `family` unless another is named.
    fn recipe(&self, family: Family) -> Result<Recipe> {
        match self.recipes(family)[..] {
            [recipe] => Ok(recipe),
            _ => Err(error!(Usage, "only `coins stats` takes a list for --walls")),
        }
    }

    fn generated(&self, recipe: Recipe, default_count: u64) -> Result<Source> {
        let default_count = if recipe.family == Family::Exhaustive { u64::MAX } else { default_count };
        Source::generated(recipe, self.seed.seed, self.count.unwrap_or(default_count))
    }

    /// The boards in `files`, or generated ones if there are no files.
    pub(super) fn source(&self, files: &[PathBuf], default_count: u64) -> Result<Source> {
        match files {
            [] => self.generated(self.recipe(Family::Uniform)?, default_count),
            _ => Ok(Source::files(files.to_vec())),
        }
    }

    /// As [`source`](Self::source), for each value of `--walls`.
    pub(super) fn sweep(&self, files: &[PathBuf], default_count: u64) -> Result<Vec<Source>> {
        match files {
            [] => self
                .recipes(Family::Uniform)
                .into_iter()
                .map(|recipe| self.generated(recipe, default_count))
                .collect(),
            _ => Ok(vec![self.source(files, default_count)?]),
        }
    }
}
