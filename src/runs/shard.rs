//! Splitting a run between machines, and a machine's part into batches.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::base::error::{Error, Result, error};

/// Part `number` of `of`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(crate) number: u64,
    pub(crate) of: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, of: 1 };
    const MAX: u64 = 1_000_000;

    pub(crate) fn new(number: u64, of: u64) -> Option<Self> {
        ((1..=of).contains(&number) && of <= Self::MAX).then_some(Self { number, of })
    }

    /// This shard's cases, when their number is known.
    pub(crate) fn range(self, total: u64) -> Range<u64> {
        let boundary = |number| (u128::from(total) * u128::from(number) / u128::from(self.of)) as u64;
        boundary(self.number - 1)..boundary(self.number)
    }

    /// How many cases its [`range`](Self::range) has.
    pub(crate) fn len(self, total: u64) -> u64 {
        self.range(total).end - self.range(total).start
    }

    /// Its [`range`](Self::range) without the first `done` cases.
    pub(crate) fn rest(self, total: u64, done: u64) -> Range<u64> {
        self.range(total).start + done..self.range(total).end
    }

    /// Whether a case is this shard's, when they come from a stream of unknown length.
    pub(crate) fn takes(self, index: u64) -> bool {
        index % self.of == self.number - 1
    }

    /// How many cases it [`takes`](Self::takes) from a stream of `total`.
    pub(crate) fn taken_from(self, total: u64) -> u64 {
        (total + self.of - self.number) / self.of
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (number, of) = text.split_once('/')?;
            Self::new(number.trim().parse().ok()?, of.trim().parse().ok()?)
        };
        parse().ok_or_else(|| error!(Usage, "a shard is K/N, with K from 1 to N and N at most {}", Self::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::parallel::batches;

    #[test]
    fn shards_and_batches_cover_each_case_once() {
        for (total, of) in [(0, 3), (2, 5), (1000, 7)] {
            let cases = (1..=of).flat_map(|number| batches(Shard { number, of }.range(total), 64)).flatten();
            assert!(cases.eq(0..total));
        }
    }
}
