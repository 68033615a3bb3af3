//! Two Coins as a [`Problem`]: its limit, what a solver returns, and how that is checked.

use std::fmt;
use std::str::FromStr;

use super::{Board, Press, simpler};
use crate::base::error::{Error, Result, error};
use crate::base::io::number::parse_count;
use crate::base::solver::Problem;

/// How many presses are allowed. The default is the judge's 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit(u32);

impl Limit {
    /// No limit: the answer is then the board's depth.
    pub const NONE: Self = Self(u32::MAX);

    /// At most `presses` presses.
    pub const fn presses(presses: u32) -> Self {
        Self(presses)
    }

    /// Whether a solution of this length is within the limit.
    #[inline]
    pub fn allows(self, presses: usize) -> bool {
        presses <= self.0 as usize
    }
}

impl Default for Limit {
    fn default() -> Self {
        Self(10)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE { f.write_str("none") } else { self.0.fmt(f) }
    }
}

impl FromStr for Limit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self::NONE);
        }
        let presses =
            parse_count(text).map_err(|_| error!(Usage, "a limit is a number of presses, or none"))?;
        Ok(u32::try_from(presses).map_or(Self::NONE, Self))
    }
}

/// The fewest presses that drop exactly one coin. It displays as `-1` when there is no way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Answer(pub(crate) Option<usize>);

impl Answer {
    /// The number of presses, if there is a way.
    pub fn presses(self) -> Option<usize> {
        self.0
    }

    pub(crate) fn within(self, limit: Limit) -> Self {
        Self(self.0.filter(|&presses| limit.allows(presses)))
    }

    /// The number that the judge expects.
    pub(crate) fn number(self) -> i64 {
        self.0.map_or(-1, |presses| presses as i64)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// What a solver returns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// A shortest winning sequence, or `None` if there is none within the limit.
    pub presses: Option<Vec<Press>>,
    /// How many positions the search reached.
    pub states: u64,
}

impl Solution {
    /// A solution of `presses`, found by visiting `states` positions.
    pub fn new(presses: Option<Vec<Press>>, states: usize) -> Self {
        Self { presses, states: states as u64 }
    }

    /// The number of presses.
    pub fn answer(&self) -> Answer {
        Answer(self.presses.as_ref().map(Vec::len))
    }

    /// The presses as letters, such as `DLUU`.
    pub(crate) fn letters(&self) -> String {
        self.presses.iter().flatten().map(Press::to_string).collect()
    }
}

/// The problem: drop exactly one coin in as few presses as possible, within a limit.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TwoCoins {
    /// How many presses are allowed.
    pub limit: Limit,
}

impl TwoCoins {
    /// The problem under `limit`.
    pub const fn new(limit: Limit) -> Self {
        Self { limit }
    }
}

impl Problem for TwoCoins {
    type Case = Board;
    type Output = Solution;
    type Answer = Answer;

    fn answer(&self, board: &Board, solution: &Solution) -> Result<Answer, String> {
        if let Some(presses) = &solution.presses {
            let wrong = |why| format!("{} by {}, but {why}", presses.len(), solution.letters());
            board.replay(presses).map_err(wrong)?;
            if !self.limit.allows(presses.len()) {
                return Err(wrong(format!("the limit is {}", self.limit)));
            }
        }
        Ok(solution.answer())
    }

    fn simpler(&self, board: &Board) -> Vec<Board> {
        simpler::simpler(board)
    }

    fn states(&self, solution: &Solution) -> u64 {
        solution.states
    }
}
