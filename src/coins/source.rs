//! Where a command's boards come from, in batches for the workers.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::{Board, BoardReader, Generator, Recipe};
use crate::error::Result;
use crate::harness::Seed;
use crate::harness::parallel::{self, Completion};
use crate::harness::shard::{Shard, batches};
use crate::io::fingerprint::Fingerprint;
use crate::io::text::{counted, shown};

/// Boards with their places in the whole run.
pub(crate) type Batch = [(u64, Board)];

pub(crate) enum Source {
    Generated {
        generator: Box<Generator>,
        count: u64,
    },
    /// `contents` is known once they have been read to the end.
    Files {
        paths: Vec<PathBuf>,
        contents: OnceLock<Contents>,
    },
}

/// What tells the boards in some files from any others.
pub(crate) struct Contents {
    pub(crate) count: u64,
    /// Of the boards in judge format.
    pub(crate) fingerprint: String,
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
        Self::Files { paths, contents: OnceLock::new() }
    }

    fn recipe(&self) -> Option<&Recipe> {
        let Self::Generated { generator, .. } = self else { return None };
        Some(generator.recipe())
    }

    /// Such as `rim 8x8`.
    pub(crate) fn label(&self) -> String {
        self.recipe()
            .map_or_else(|| "files".to_owned(), |recipe| format!("{} {}", recipe.family, recipe.size))
    }

    pub(crate) fn walls(&self) -> f64 {
        self.recipe().map_or(0.0, |recipe| recipe.walls)
    }

    /// How many boards `shard` will get, if that is known.
    pub(crate) fn count(&self, shard: Shard) -> Option<u64> {
        let Self::Generated { count, .. } = self else { return None };
        Some(shard.range(*count).end - shard.range(*count).start)
    }

    /// Runs `work` on the shard's boards in parallel, and hands the results to `take` in order.
    pub(crate) fn for_each<R: Send>(
        &self,
        shard: Shard,
        work: impl Fn(&Batch) -> Result<R> + Sync,
        take: impl FnMut(R) -> Result<()> + Send,
    ) -> Result<Completion> {
        match self {
            Self::Generated { generator, count } => {
                // A board of a chosen depth may take a thousand times as long to make.
                let size = if generator.recipe().depth.is_some() { 16 } else { 512 };
                let make = |index| (index, generator.board(index));
                parallel::for_each(
                    batches(shard.range(*count), size),
                    |range| work(&range.map(make).collect::<Vec<_>>()),
                    take,
                )
            }
            Self::Files { paths, contents } => {
                let (mut count, mut fingerprint, mut text) = (0, Fingerprint::default(), String::new());
                let numbered = read_all(paths).map(|board| {
                    let board = board?;
                    text.clear();
                    board.write_to(&mut text);
                    fingerprint.add(text.as_bytes());
                    count += 1;
                    Ok((count - 1, board))
                });
                let mut boards =
                    numbered.filter(|board| !matches!(board, Ok((index, _)) if !shard.takes(*index)));
                let next_batch = || {
                    let batch: Result<Vec<_>> = boards.by_ref().take(256).collect();
                    (!batch.as_ref().is_ok_and(Vec::is_empty)).then_some(batch)
                };
                let completion =
                    parallel::for_each(std::iter::from_fn(next_batch), |batch| work(&batch?), take)?;
                drop(boards);
                if completion == Completion::Complete {
                    contents.get_or_init(|| Contents { count, fingerprint: fingerprint.hexadecimal() });
                }
                Ok(completion)
            }
        }
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Generated { generator, .. } => {
                let recipe = generator.recipe();
                f.write_str(&self.label())?;
                if recipe.uses_walls() {
                    write!(f, ", walls {}", recipe.walls)?;
                }
                recipe.depth.iter().try_for_each(|depth| write!(f, ", depth {depth}"))?;
                write!(f, ", seed {}", generator.seed())
            }
            Self::Files { paths, .. } if paths.len() == 1 => f.write_str(&shown(&paths[0])),
            Self::Files { paths, .. } => f.write_str(&counted(paths.len(), "file")),
        }
    }
}

/// The boards of each file in turn.
pub(crate) fn read_all(paths: &[PathBuf]) -> impl Iterator<Item = Result<Board>> + Send {
    paths.iter().flat_map(|path| {
        let (boards, error) = match BoardReader::open(path) {
            Ok(boards) => (Some(boards), None),
            Err(error) => (None, Some(Err(error))),
        };
        boards.into_iter().flatten().chain(error)
    })
}
