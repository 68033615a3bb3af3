//! What `stress` and `judge` know about Two Coins.

use super::suite::built_in::built_in_boards;
use super::{Board, BoardReader, DEFAULT_SOLVER, Generator, Limit, TwoCoins};
use crate::error::Result;
use crate::harness::Problem;
use crate::io::decode::decode;
use crate::io::lines::is_blank;
use crate::judge::stress::Knowledge;
use crate::judge::suite::{Content, Entry};
use crate::judge::verdict::{Case, tokens};

fn case_of(board: &Board, problem: &TwoCoins) -> Case {
    Case {
        input: board.to_string().into_bytes(),
        expected: format!("{}\n", DEFAULT_SOLVER.solve(problem, board).answer()).into_bytes(),
    }
}

pub(crate) fn built_in_suite() -> Vec<Entry> {
    let entry = |(name, board): (&str, Board)| Entry {
        name: name.to_owned(),
        content: Content::Loaded(case_of(&board, &TwoCoins::default())),
    };
    built_in_boards().map(entry).collect()
}

/// Puts a suite into exact judge format, which is all that solutions can be expected to read. It is
/// taken for Two Coins only if every case is a board and most answers are right; any other stays as it is.
pub(crate) fn cleaned_if_boards(suite: Vec<Entry>) -> Vec<Entry> {
    let mut right_answers = 0;
    let cleaned = |entry: &Entry| {
        let saved = entry.load().ok()?;
        let Case { input, expected: right } = case_of(&board_in(&saved.input).ok()?, &TwoCoins::default());
        let expected = decode(&saved.expected).replace(is_blank, " ").into_bytes();
        right_answers += usize::from(tokens(&expected).eq(tokens(&right)));
        Some(Entry { name: entry.name.clone(), content: Content::Loaded(Case { input, expected }) })
    };
    let cleaned: Option<Vec<Entry>> = suite.iter().map(cleaned).collect();
    cleaned.filter(|_| 2 * right_answers > suite.len()).unwrap_or(suite)
}

/// Whether the input is a board to which `output` is the right answer.
pub(crate) fn is_right_answer(input: &[u8], output: &[u8]) -> bool {
    board_in(input)
        .is_ok_and(|board| tokens(&case_of(&board, &TwoCoins::default()).expected).eq(tokens(output)))
}

pub(crate) fn board_in(input: &[u8]) -> Result<Board> {
    BoardReader::new("<generator output>", input)?.only()
}

/// The boards that `stress` tries, and their answers.
pub(crate) struct Boards {
    problem: TwoCoins,
    first: Vec<Board>,
    then: Generator,
}

impl Boards {
    pub(crate) fn new(problem: TwoCoins, then: Generator, suite_first: bool) -> Self {
        Self {
            problem,
            first: built_in_boards().filter(|_| suite_first).map(|(_, board)| board).collect(),
            then,
        }
    }

    /// How many boards of the built-in suite come first.
    pub(crate) fn in_suite(&self) -> u64 {
        self.first.len() as u64
    }

    pub(crate) fn total(&self) -> u64 {
        self.then.total().unwrap_or(u64::MAX)
    }

    /// Why the answer is what it is.
    pub(crate) fn explain(&self, input: &[u8]) -> String {
        let Ok(board) = board_in(input) else { return String::new() };
        let solution = DEFAULT_SOLVER.solve(&TwoCoins::new(Limit::NONE), &board);
        match solution.answer().presses() {
            Some(depth) if self.problem.limit.allows(depth) => format!("  (presses: {})", solution.letters()),
            Some(depth) => format!("  (it takes {depth} presses, over the limit: {})", solution.letters()),
            None => "  (no presses drop exactly one coin)".to_owned(),
        }
    }
}

impl Knowledge for Boards {
    fn input(&self, index: u64) -> Vec<u8> {
        let board = index
            .checked_sub(self.in_suite())
            .map_or_else(|| self.first[index as usize].clone(), |index| self.then.board(index));
        board.to_string().into_bytes()
    }

    fn cleaned(&self, input: &[u8]) -> Result<Vec<u8>> {
        Ok(board_in(input)?.to_string().into_bytes())
    }

    fn expected(&self, input: &[u8]) -> Result<Vec<u8>> {
        Ok(case_of(&board_in(input)?, &self.problem).expected)
    }

    fn simpler(&self, input: &[u8]) -> Vec<Vec<u8>> {
        board_in(input)
            .iter()
            .flat_map(|board| self.problem.simpler(board))
            .map(|board| board.to_string().into_bytes())
            .collect()
    }
}
