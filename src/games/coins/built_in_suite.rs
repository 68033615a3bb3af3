//! The default suite, as the binary carries it.

use super::Board;

/// The default suite: each case's name on a line, its board, and a blank line.
const BUILT_IN_SUITE: &str = include_str!("../../../fixtures/built-in-suite.txt");

pub(crate) fn built_in_boards() -> impl Iterator<Item = (&'static str, Board)> {
    let cases = BUILT_IN_SUITE.split_terminator("\n\n").filter_map(|case| case.split_once('\n'));
    cases.map(|(name, board)| (name, board.parse().expect("the built-in suite holds valid boards")))
}
