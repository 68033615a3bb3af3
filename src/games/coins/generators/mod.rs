//! Boards from a seed. Board number `i` depends on the recipe, the seed and `i` alone.

pub(crate) mod anneal;
mod exact_depth;
mod exhaustive;
pub(crate) mod layouts;
pub(crate) mod mixed;
pub(crate) mod unsolvable;

use super::board::Layout;
use super::{Board, Size};
use crate::base::error::{Result, error};
use crate::base::events::Events;
use crate::base::named::named_enum;
use crate::base::notice::Notice;
use crate::base::seed::{Rng, Seed};
use exact_depth::ExactDepth;

named_enum! {
    /// A kind of board.
    #[non_exhaustive]
    pub enum Family as "family" {
        /// Coins anywhere, and each other cell a wall with the same chance
        Uniform = "uniform",
        /// A mostly walled border, with the coins inside it
        Rim = "rim",
        /// Corridors, with one to three ways out
        Maze = "maze",
        /// One or two rows or columns
        Thin = "thin",
        /// Coins that are sealed in, or that can leave but never apart
        Unsolvable = "unsolvable",
        /// Every board of the size, once each
        Exhaustive = "exhaustive",
        /// Boards of many sizes, made to break solutions
        Mixed = "mixed",
    }
}

/// Which boards to make.
///
/// ```
/// use solverlab::coins::{Family, Recipe};
/// use solverlab::harness::Seed;
///
/// let boards = Recipe::new(Family::Rim).size("7x7".parse()?).depth(10).generator(Seed(1))?;
/// print!("{}", boards.board(0));
/// # Ok::<(), solverlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub(crate) family: Family,
    pub(crate) size: Size,
    pub(crate) walls: f64,
    pub(crate) depth: Option<usize>,
}

impl Recipe {
    /// Boards of `family`: 20×20 (4×4 if exhaustive), with 30% walls.
    pub fn new(family: Family) -> Self {
        let size = if family == Family::Exhaustive { Size::of(4, 4) } else { Size::LARGEST };
        Self { family, size, walls: 0.3, depth: None }
    }

    /// Sets the size. For `thin` and `mixed` boards it is an upper bound.
    #[must_use]
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Sets the chance of a wall. It has no effect on `maze`, `exhaustive` and `mixed` boards.
    #[must_use]
    pub fn walls(self, walls: f64) -> Self {
        Self { walls, ..self }
    }

    /// Asks for boards that take exactly `depth` presses. Walls are moved if the family's do not allow it.
    #[must_use]
    pub fn depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }

    pub(crate) fn uses_walls(&self) -> bool {
        !matches!(self.family, Family::Maze | Family::Exhaustive | Family::Mixed)
    }

    /// The chances of a wall that were asked for; or none, with a notice, if its family has no use for them.
    pub(crate) fn usable_walls<'a>(&self, asked: &'a [f64], events: &dyn Events) -> &'a [f64] {
        if self.uses_walls() || asked.is_empty() {
            return asked;
        }
        events.notice(Notice::FlagHasNoEffect { flag: "--walls", on: format!("{} boards", self.family) });
        &[]
    }

    /// Prepares to make the boards of `seed`.
    ///
    /// # Errors
    /// Says why no such boards can be made.
    pub fn generator(self, seed: Seed) -> Result<Generator> {
        if !(0.0..=1.0).contains(&self.walls) {
            return Err(error!(Usage, "the chance of a wall must be from 0 to 1, not {}", self.walls));
        }
        let method = match (self.family, self.depth) {
            (Family::Unsolvable | Family::Exhaustive | Family::Mixed, Some(_)) => {
                return Err(error!(
                    Usage,
                    "{} boards cannot be given an answer; use uniform, rim, maze or thin", self.family
                ));
            }
            (_, Some(depth)) => Method::ExactDepth(ExactDepth::new(self, depth, seed)?),
            (Family::Exhaustive, None) => Method::Listed { total: exhaustive::total(self.size)? },
            (Family::Unsolvable, None) => unsolvable::check(self.size).map(|()| Method::Drawn)?,
            _ => Method::Drawn,
        };
        Ok(Generator { recipe: self, seed, method })
    }

    fn board(&self, rng: &mut Rng) -> Board {
        let Self { size, walls, .. } = *self;
        match self.family {
            Family::Uniform => layouts::uniform(size, walls, rng),
            Family::Exhaustive => unreachable!("these boards are listed, not drawn"),
            Family::Rim => layouts::coins_inside(layouts::rim(size, walls, 0.1, rng), rng),
            Family::Maze => layouts::coins_inside(layouts::maze(size, rng), rng),
            Family::Thin => layouts::uniform(layouts::thin_size(size, rng), walls, rng),
            Family::Unsolvable => unsolvable::board(size, walls, rng),
            Family::Mixed => mixed::board(size, rng),
        }
    }

    fn layout(&self, rng: &mut Rng) -> Layout {
        *self.board(rng).layout()
    }
}

/// The boards of one [`Recipe`] and seed.
pub struct Generator {
    recipe: Recipe,
    seed: Seed,
    method: Method,
}

enum Method {
    Drawn,
    Listed { total: u64 },
    ExactDepth(ExactDepth),
}

impl Generator {
    /// How many different boards there are, if the family is exhaustive. Later ones start again.
    pub fn total(&self) -> Option<u64> {
        if let Method::Listed { total } = self.method { Some(total) } else { None }
    }

    /// Board number `index`.
    pub fn board(&self, index: u64) -> Board {
        let rng = &mut self.seed.rng(index);
        match &self.method {
            Method::ExactDepth(exact_depth) => exact_depth.board(rng),
            Method::Listed { total } => exhaustive::board(self.recipe.size, index % total),
            Method::Drawn if self.recipe.family == Family::Mixed => {
                mixed::board(mixed::size_cap(self.recipe.size, index), rng)
            }
            Method::Drawn => self.recipe.board(rng),
        }
    }

    pub(crate) fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    pub(crate) fn seed(&self) -> Seed {
        self.seed
    }
}

impl std::fmt::Debug for Generator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Generator")
            .field("recipe", &self.recipe)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
