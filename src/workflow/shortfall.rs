//! Why a search that found nothing has shown too little to be a pass.

use std::fmt;

use crate::base::io::text::{counted, grouped};
use crate::problem::Task;

/// A validator may well reject half of a shape's inputs, as for a parity. More skips than this for each run are "most".
const MAX_SKIPS_A_RUN: u64 = 2;

/// A validator that rejects more than that may have hidden its bounds, by rejecting the probes for other reasons.
const MIN_RUNS_A_SKIP: u64 = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shortfall {
    MostlySkipped {
        skipped: u64,
        made: u64,
    },
    BoundsUnread,
    OneInput,
    /// The time was up after so many.
    FewInputs(u64),
    NothingCompared,
    GivenCasesLeft(u64),
}

impl Shortfall {
    /// For a search among a shape's inputs.
    pub(super) fn of_shape(task: &Task, run: u64, skipped: u64) -> Option<Self> {
        if skipped > MAX_SKIPS_A_RUN * run {
            return Some(Self::MostlySkipped { skipped, made: run + skipped });
        }
        let has_told_bounds = task.is_validated() && MIN_RUNS_A_SKIP * skipped <= run;
        let lacks_bounds = task.gaps().is_some_and(|gaps| gaps.lacks_bounds) && !has_told_bounds;
        lacks_bounds.then_some(Self::BoundsUnread)
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::MostlySkipped { skipped, made } => write!(
                f,
                "{} of the {} could not be used. Correct the shape, so that its inputs are legal.",
                grouped(skipped),
                counted(made, "input")
            ),
            Self::BoundsUnread => f.write_str(
                "Some of the statement's bounds were not read, so the inputs stayed near the samples. \
                 Write the bounds into the saved shape, and add that with --shape.",
            ),
            Self::GivenCasesLeft(count) => write!(
                f,
                "The time was up with {} still to try. Give more with --time.",
                counted(count, "given case")
            ),
            Self::FewInputs(count) => {
                write!(f, "The time was up after only {}. Give more with --time.", counted(count, "input"))
            }
            Self::OneInput => f.write_str("One input shows too little."),
            Self::NothingCompared => {
                f.write_str("The reference was too slow for every input, so no output was compared.")
            }
        }
    }
}
