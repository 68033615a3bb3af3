//! Two Coins as the problem that a task falls back on.

use super::built_in_suite::built_in_boards;
use super::coverage::BoardCoverage;
use super::{Board, DEFAULT_SOLVER, Family, Generator, Limit, Recipe, SOLVERS, Size, TwoCoins};
use crate::base::error::{Error, Result, error};
use crate::base::io::decode::decode;
use crate::base::io::lines::is_blank;
use crate::base::io::text::counted;
use crate::base::seed::{Rng, Seed};
use crate::base::solver::Problem;
use crate::problem::{BuiltIn, Case, Coverage, Format, Inputs, Simpler, Simplifier, Step};
use crate::program::{Runnable, Runner};

/// What the user chose of Two Coins.
#[derive(Clone, Copy, Default)]
pub(crate) struct CoinsTask {
    pub(crate) limit: Option<Limit>,
    /// Without one, the boards are the built-in suite's and then mixed ones.
    pub(crate) recipe: Option<Recipe>,
}

impl CoinsTask {
    pub(crate) fn rules(&self) -> TwoCoins {
        TwoCoins::new(self.limit.unwrap_or_default())
    }

    /// A built-in solver, in the place of a program.
    pub(crate) fn solver_named(&self, name: &str) -> Option<Runnable> {
        let solver = *SOLVERS.iter().find(|solver| solver.name().eq_ignore_ascii_case(name))?;
        let rules = self.rules();
        let solve = move |input: &str| match Board::from_bytes(input.as_bytes()) {
            Ok(board) => solver.solve(&rules, &board).answer().to_string(),
            Err(error) => error.to_string(),
        };
        Some(Runnable::from(solve).named(name))
    }

    fn answer_to(&self, board: &Board) -> Vec<u8> {
        format!("{}\n", DEFAULT_SOLVER.solve(&self.rules(), board).answer()).into_bytes()
    }
}

fn text_of(board: &Board) -> Vec<u8> {
    board.to_string().into_bytes()
}

impl Format for CoinsTask {
    fn cleaned_input(&self, input: Vec<u8>) -> Result<Vec<u8>> {
        Ok(text_of(&Board::from_bytes(&input)?))
    }

    fn cleaned_answer(&self, answer: Vec<u8>) -> Vec<u8> {
        decode(&answer).replace(|c| is_blank(c) && c != '\n', " ").into_bytes()
    }

    fn size(&self, input: &[u8]) -> String {
        Board::from_bytes(input)
            .map_or_else(|_| counted(input.len(), "byte"), |board| format!("a {} board", board.size()))
    }

    fn coverage(&self) -> Option<Box<dyn Coverage>> {
        Some(Box::new(BoardCoverage::under(self.rules().limit)))
    }
}

impl BuiltIn for CoinsTask {
    fn answer(&self, input: &[u8]) -> Result<Vec<u8>> {
        Ok(self.answer_to(&Board::from_bytes(input)?))
    }

    fn explain(&self, input: &[u8]) -> Option<String> {
        let solution = DEFAULT_SOLVER.solve(&TwoCoins::new(Limit::NONE), &Board::from_bytes(input).ok()?);
        Some(match solution.answer().presses() {
            Some(depth) if self.rules().limit.allows(depth) => format!("presses: {}", solution.letters()),
            Some(depth) => format!("it takes {depth} presses, over the limit: {}", solution.letters()),
            None => "no presses drop exactly one coin".to_owned(),
        })
    }

    fn cases(&self) -> Vec<(&'static str, Case)> {
        built_in_boards()
            .map(|(name, board)| (name, Case::new(text_of(&board), self.answer_to(&board))))
            .collect()
    }

    fn inputs(&self, seed: Seed) -> Result<Box<dyn Inputs>> {
        let generator = self.recipe.unwrap_or(Recipe::new(Family::Mixed)).generator(seed)?;
        Ok(Box::new(Boards::new(generator, self.recipe.is_none())))
    }

    fn largest_inputs(&self, seed: Seed) -> Vec<(String, Vec<u8>)> {
        /// Of each family and share of walls.
        const BOARDS: u64 = 6;
        let families = [Family::Unsolvable, Family::Rim, Family::Maze, Family::Uniform];
        let recipes = families
            .into_iter()
            .flat_map(|family| [0.0, 0.1, 0.3].map(|walls| Recipe::new(family).walls(walls)));
        let mut inputs = Vec::new();
        for generator in recipes.filter_map(|recipe| recipe.size(Size::LARGEST).generator(seed).ok()) {
            let kind = format!("a board of the family {}", generator.recipe().family);
            inputs.extend((0..BOARDS).map(|index| (kind.clone(), text_of(&generator.board(index)))));
        }
        inputs
    }

    fn edited(&self, input: &[u8], rng: &mut Rng) -> Vec<u8> {
        let Ok(board) = Board::from_bytes(input) else { return input.to_vec() };
        let size = board.size();
        let mut some_cell = || size.cell(rng.below(size.area()));
        let toggled = [some_cell(), some_cell(), some_cell()];
        let mut coins = board.coins();
        let moved_to = some_cell();
        if rng.chance(0.3) {
            coins[rng.below(2)] = moved_to;
        }
        let toggled = &toggled[..rng.between(1, toggled.len())];
        let is_wall = |cell| board.is_wall(cell) != toggled.contains(&cell) && !coins.contains(&cell);
        Board::new(size, is_wall, coins).map_or_else(|_| input.to_vec(), |edited| text_of(&edited))
    }

    fn idle_setting(&self) -> Option<Error> {
        self.limit.map(|_| {
            error!(Usage, "--limit is a rule of Two Coins, and would have no effect on another problem")
        })
    }
}

impl Simplifier for CoinsTask {
    fn simpler(&self, input: &[u8], _: Step) -> Simpler<'_> {
        let boards = Board::from_bytes(input).map(|board| self.rules().simpler(&board)).unwrap_or_default();
        Box::new(boards.into_iter().map(|board| (Step::default(), text_of(&board))))
    }
}

/// The boards that `stress` tries.
pub(crate) struct Boards {
    first: Vec<Board>,
    then: Generator,
}

impl Boards {
    pub(crate) fn new(then: Generator, suite_first: bool) -> Self {
        Self { first: built_in_boards().filter(|_| suite_first).map(|(_, board)| board).collect(), then }
    }
}

impl Inputs for Boards {
    fn input(&self, index: u64, _: &mut Runner) -> Result<Vec<u8>> {
        Ok(match index.checked_sub(self.chosen()) {
            Some(index) => text_of(&self.then.board(index)),
            None => text_of(&self.first[index as usize]),
        })
    }

    fn origin(&self, index: u64) -> String {
        format!("board {}", index + 1)
    }

    fn count(&self) -> u64 {
        self.then.total().unwrap_or(u64::MAX)
    }

    fn chosen(&self) -> u64 {
        self.first.len() as u64
    }
}
