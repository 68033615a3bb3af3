//! Two Coins as a [`Task`], for `stress` and `judge`.

use super::coverage::BoardCoverage;
use super::suite::built_in::built_in_boards;
use super::{Board, DEFAULT_SOLVER, Generator, Limit, TwoCoins};
use crate::error::Result;
use crate::harness::Problem;
use crate::io::decode::decode;
use crate::io::lines::is_blank;
use crate::io::text::counted;
use crate::problem::suite::{Entry, Suite};
use crate::problem::{Case, Coverage, Format, Inputs, Reference, Simpler, Simplifier, Step, Task};
use crate::program::{Limits, Runner};

/// The problem, as yet with no source of boards.
pub(crate) fn task(problem: TwoCoins, limits: Limits) -> Task {
    Task {
        format: Box::new(problem),
        reference: Some(Box::new(problem)),
        simplifier: Some(Box::new(problem)),
        ..Task::new(limits)
    }
}

/// The task of a suite that comes with no other description. Its inputs are put into exact judge format,
/// which is all that solutions can be expected to read, only if all are boards and most answers are right.
pub(crate) fn task_of_suite(suite: &[Entry], limits: Limits) -> Task {
    let two_coins = task(TwoCoins::default(), limits);
    let mut right_answers = 0;
    for entry in suite {
        let Ok(case) = entry.load(&two_coins) else { return Task::new(limits) };
        right_answers += usize::from(two_coins.reference_agrees(&case.input, &case.expected));
    }
    if 2 * right_answers > suite.len() {
        two_coins
    } else {
        Task { reference: two_coins.reference, ..Task::new(limits) }
    }
}

pub(crate) fn built_in_suite() -> Suite {
    let entry = |(name, board): (&str, Board)| {
        Entry::loaded(name, Case::new(text_of(&board), answer_to(&board, &TwoCoins::default())))
    };
    Suite::of(built_in_boards().map(entry).collect())
}

fn text_of(board: &Board) -> Vec<u8> {
    board.to_string().into_bytes()
}

fn answer_to(board: &Board, problem: &TwoCoins) -> Vec<u8> {
    format!("{}\n", DEFAULT_SOLVER.solve(problem, board).answer()).into_bytes()
}

impl Format for TwoCoins {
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
        Some(Box::new(BoardCoverage::under(self.limit)))
    }
}

impl Reference for TwoCoins {
    fn answer(&self, input: &[u8], _: &mut Runner) -> Result<Vec<u8>> {
        Ok(answer_to(&Board::from_bytes(input)?, self))
    }

    fn explain(&self, input: &[u8]) -> Option<String> {
        let solution = DEFAULT_SOLVER.solve(&Self::new(Limit::NONE), &Board::from_bytes(input).ok()?);
        Some(match solution.answer().presses() {
            Some(depth) if self.limit.allows(depth) => format!("presses: {}", solution.letters()),
            Some(depth) => format!("it takes {depth} presses, over the limit: {}", solution.letters()),
            None => "no presses drop exactly one coin".to_owned(),
        })
    }
}

impl Simplifier for TwoCoins {
    fn simpler(&self, input: &[u8], _: Step) -> Simpler<'_> {
        let boards = Board::from_bytes(input).map(|board| Problem::simpler(self, &board)).unwrap_or_default();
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
