//! Where a command's boards come from, in batches for the workers.

use std::path::PathBuf;

use super::files::Files;
use super::{Board, Generator, Recipe};
use crate::base::error::Result;
use crate::base::io::text::{counted, shown};
use crate::base::parallel::{self, Completion, batches};
use crate::base::seed::Seed;
use crate::runs::shard::Shard;

/// Boards with their indices in the whole run.
pub(crate) type Batch = [(u64, Board)];

pub(crate) enum Source {
    Generated { generator: Box<Generator>, count: u64 },
    Files(Box<Files>),
}

impl Source {
    /// `count` boards of a recipe, or all of them if it has fewer.
    pub(crate) fn generated(recipe: Recipe, seed: Seed, count: u64) -> Result<Self> {
        let generator = recipe.generator(seed)?;
        Ok(Self::Generated {
            count: count.min(generator.total().unwrap_or(count)),
            generator: Box::new(generator),
        })
    }

    pub(crate) fn files(paths: Vec<PathBuf>) -> Self {
        Self::Files(Box::new(Files::new(paths)))
    }

    /// How many boards `shard` will get, if that is known.
    pub(crate) fn count(&self, shard: Shard) -> Option<u64> {
        let Self::Generated { count, .. } = self else { return None };
        Some(shard.len(*count))
    }

    /// Reads past the boards that an earlier run counted.
    pub(crate) fn skip(&self, shard: Shard, done: u64, completion: Completion) -> Result<()> {
        match (self, completion) {
            (Self::Generated { .. }, _) => Ok(()),
            (Self::Files(files), Completion::Partial) => files.skip(shard, done),
            (Self::Files(files), Completion::Complete) => files.skip(shard, u64::MAX),
        }
    }

    /// Runs `work` in parallel on the shard's boards after the first `done`, which must have been
    /// [skipped](Self::skip), and hands the results to `take` in order.
    pub(crate) fn for_each<R: Send>(
        &self,
        shard: Shard,
        done: u64,
        work: impl Fn(&Batch) -> Result<R> + Sync,
        take: impl FnMut(R) -> Result<()> + Send,
    ) -> Result<Completion> {
        match self {
            Self::Generated { generator, count } => {
                // A board of a chosen depth may take a thousand times as long to make.
                let size = if generator.recipe().depth.is_some() { 16 } else { 512 };
                let make = |index| (index, generator.board(index));
                parallel::for_each(
                    batches(shard.rest(*count, done), size),
                    |range| work(&range.map(make).collect::<Vec<_>>()),
                    take,
                )
            }
            Self::Files(files) => files.for_each(shard, work, take),
        }
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Generated { generator, .. } => {
                let recipe = generator.recipe();
                write!(f, "{} {}", recipe.family, recipe.size)?;
                if recipe.uses_walls() {
                    write!(f, ", walls {}", recipe.walls)?;
                }
                if let Some(depth) = recipe.depth {
                    write!(f, ", depth {depth}")?;
                }
                write!(f, ", seed {}", generator.seed())
            }
            Self::Files(files) if files.paths.len() == 1 => f.write_str(&shown(&files.paths[0])),
            Self::Files(files) => f.write_str(&counted(files.paths.len(), "file")),
        }
    }
}
