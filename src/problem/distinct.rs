//! Counts how many inputs really differ.

use std::collections::HashSet;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::compare::tokens;
use crate::base::io::text::counted;

/// Beyond this, the count is only a lower bound, so that memory stays bounded.
const MAX_REMEMBERED: usize = 200_000;

/// Stands for an input, whatever its spacing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct InputHash(u64);

impl InputHash {
    pub(crate) fn of(input: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        tokens(input).for_each(|token| token.hash(&mut hasher));
        Self(hasher.finish())
    }
}

#[derive(Default)]
pub(crate) struct DistinctInputs {
    seen: HashSet<InputHash>,
    last: Option<InputHash>,
    /// Inputs that were the same as the one just before.
    pub(crate) echoes: u64,
}

impl DistinctInputs {
    pub(crate) fn add(&mut self, input: InputHash) {
        self.echoes += u64::from(self.last.replace(input) == Some(input));
        if !self.is_full() {
            self.seen.insert(input);
        }
    }

    pub(crate) fn total(&self) -> DistinctCount {
        DistinctCount { count: self.seen.len() as u64, is_lower_bound: self.is_full() }
    }

    fn is_full(&self) -> bool {
        self.seen.len() >= MAX_REMEMBERED
    }
}

/// How many inputs differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DistinctCount {
    pub(crate) count: u64,
    /// Whether there were too many to remember, so that there may be more.
    pub(crate) is_lower_bound: bool,
}

impl fmt::Display for DistinctCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.is_lower_bound { "at least " } else { "" };
        write!(f, "{bound}{}", counted(self.count, "distinct input"))
    }
}
