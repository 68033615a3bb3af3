//! Two Coins as the problem that a task falls back on.

use super::built_in_suite::built_in_boards;
use super::coverage::BoardCoverage;
use super::{Board, DEFAULT_SOLVER, Family, Generator, Limit, Recipe, TwoCoins};
use crate::error::{Error, Result, bad_request};
use crate::harness::{Problem, Seed};
use crate::io::decode::decode;
use crate::io::lines::is_blank;
use crate::io::text::counted;
use crate::problem::{BuiltIn, Case, Coverage, Format, Inputs, Simpler, Simplifier, Step};
use crate::program::Runner;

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

    fn idle_setting(&self) -> Option<Error> {
        self.limit.map(|_| {
            bad_request!("--limit is a rule of Two Coins, and would have no effect on another problem")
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
