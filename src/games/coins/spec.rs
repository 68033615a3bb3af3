//! Two Coins as a problem for the verbs: it fills in whatever a [`Spec`] leaves out.

use std::sync::Arc;

use super::built_in_suite::built_in_boards;
use super::coverage::BoardCoverage;
use super::validate::validate;
use super::{Board, BoardReader, DEFAULT_SOLVER, Family, Generator, Limit, Recipe, Size, TwoCoins};
use crate::base::error::Result;
use crate::base::io::decode::decode;
use crate::base::io::lines::is_blank;
use crate::base::io::text::counted;
use crate::base::seed::{Rng, Seed};
use crate::base::solver::{Problem, Solver};
use crate::problem::{
    Case, Coverage, EditCursor, Entry, InputEditor, InputFormat, Inputs, SimplerInputs, Simplifier, Spec,
};
use crate::program::{Exit, Function, Runnable, Runner};

impl TwoCoins {
    /// Without a recipe, the new boards are the built-in suite's and then mixed ones.
    pub(crate) fn fill_in(self, spec: &mut Spec, recipe: Option<Recipe>) -> Result<()> {
        spec.format = Arc::new(self);
        spec.simplifier = Some(Arc::new(self));
        let name = format!("{} at limit {}", DEFAULT_SOLVER.name(), self.limit);
        spec.reference.get_or_insert(Runnable::function(self.function(&name, DEFAULT_SOLVER).trusted()));
        let case = |(name, board)| Entry::loaded(name, Case::new(text_of(&board), self.answer_to(&board)));
        spec.cases = built_in_boards().map(case).collect();
        if !spec.makes_inputs() {
            let generator = recipe.unwrap_or(Recipe::new(Family::Mixed)).generator(spec.seed)?;
            spec.inputs = Some(Arc::new(Boards::new(generator, recipe.is_none())));
            spec.editor = Some(Arc::new(self));
        }
        Ok(())
    }

    /// Also gives the generator and the validator that mutants' cases are made with.
    pub(crate) fn fill_in_for_suite(self, spec: &mut Spec) -> Result<()> {
        if !spec.makes_inputs() {
            let boards = Recipe::new(Family::Mixed).generator(spec.seed)?;
            let first_seed = spec.seed.0;
            let board = move |seed: u64| boards.board(seed.wrapping_sub(first_seed)).to_string();
            spec.generators.push(Runnable::function(Function::generator("mixed boards", board).trusted()));
        }
        let is_a_board = |input: &str| validate("", input.as_bytes()).is_ok_and(|boards| boards == 1);
        spec.validator
            .get_or_insert(Runnable::function(Function::validator("of boards", is_a_board).trusted()));
        self.fill_in(spec, None)
    }

    /// A solver, in the place of a program.
    pub(crate) fn function(self, name: &str, solver: &'static dyn Solver<Self>) -> Function {
        Function::new(name, move |input, _| match Board::from_bytes(input.as_bytes()) {
            Ok(board) => (Exit::Code(0), format!("{}\n", solver.solve(&self, &board).answer())),
            Err(_) => (Exit::Code(1), String::new()),
        })
    }

    pub(super) fn answer_to(&self, board: &Board) -> Vec<u8> {
        format!("{}\n", DEFAULT_SOLVER.solve(self, board).answer()).into_bytes()
    }
}

fn text_of(board: &Board) -> Vec<u8> {
    board.to_string().into_bytes()
}

impl InputFormat for TwoCoins {
    fn cleaned_input(&self, name: &str, input: Vec<u8>) -> Result<Vec<u8>> {
        Ok(text_of(&BoardReader::new(name, &input[..])?.only()?))
    }

    fn cleaned_answer(&self, answer: Vec<u8>) -> Vec<u8> {
        decode(&answer).replace(|c| is_blank(c) && c != '\n', " ").into_bytes()
    }

    fn size(&self, input: &[u8]) -> String {
        Board::from_bytes(input)
            .map_or_else(|_| counted(input.len(), "byte"), |board| format!("a {} board", board.size()))
    }

    /// The user's own reference may give an answer that ours does not.
    fn explain(&self, case: &Case) -> Option<String> {
        let board = Board::from_bytes(&case.input).ok()?;
        if case.expected.trim_ascii() != self.answer_to(&board).trim_ascii() {
            return None;
        }
        let solution = DEFAULT_SOLVER.solve(&Self::new(Limit::NONE), &board);
        Some(match solution.answer().presses() {
            Some(depth) if self.limit.allows(depth) => format!("presses: {}", solution.letters()),
            Some(depth) => format!("it takes {depth} presses, over the limit: {}", solution.letters()),
            None => "no presses drop exactly one coin".to_owned(),
        })
    }

    fn coverage(&self) -> Option<Box<dyn Coverage>> {
        Some(Box::new(BoardCoverage::under(self.limit)))
    }
}

impl InputEditor for TwoCoins {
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
}

impl Simplifier for TwoCoins {
    fn simpler(&self, input: &[u8], _: EditCursor) -> SimplerInputs<'_> {
        let boards = Board::from_bytes(input).map(|board| Problem::simpler(self, &board)).unwrap_or_default();
        Box::new(boards.into_iter().map(|board| (EditCursor::default(), text_of(&board))))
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
        Ok(match index.checked_sub(self.suite_length()) {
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

    fn suite_length(&self) -> u64 {
        self.first.len() as u64
    }
}
