//! What kinds of board `stress` has tried.

use std::collections::HashSet;
use std::fmt;

use super::{Board, Limit, Size};
use crate::base::io::text::{counted, grouped};
use crate::problem::Coverage;

/// What kinds of board a program has passed.
#[derive(Default)]
pub(crate) struct BoardCoverage {
    limit: Limit,
    sizes: HashSet<Size>,
    within_limit: u64,
    at_limit: u64,
    past_limit: u64,
    unsolvable: u64,
    deepest: usize,
}

impl BoardCoverage {
    pub(super) fn under(limit: Limit) -> Self {
        Self { limit, ..Self::default() }
    }
}

impl Coverage for BoardCoverage {
    fn add(&mut self, input: &[u8]) {
        let Ok(board) = Board::from_bytes(input) else { return };
        self.sizes.insert(board.size());
        let depth = board.depth().presses();
        self.deepest = self.deepest.max(depth.unwrap_or(0));
        *match depth {
            Some(depth) if self.limit.allows(depth + 1) => &mut self.within_limit,
            Some(depth) if self.limit.allows(depth) => &mut self.at_limit,
            Some(_) => &mut self.past_limit,
            None => &mut self.unsolvable,
        } += 1;
    }
}

impl fmt::Display for BoardCoverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [within, at, past, unsolvable] =
            [self.within_limit, self.at_limit, self.past_limit, self.unsolvable].map(grouped);
        write!(f, "Covered {} and depths up to {}: ", counted(self.sizes.len(), "size"), self.deepest)?;
        write!(f, "{within} boards under the limit, {at} at it, {past} past it, {unsolvable} unsolvable.")
    }
}
