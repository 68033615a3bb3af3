//! One case, and what a solver made of it.

use crate::base::error::Result;
use crate::base::outcome::Outcome;
use crate::problem::{Case, Judgement, Solution, Task, Verdict};
use crate::program::{Precision, Runner};

#[derive(Clone)]
pub(crate) struct Trial {
    pub(crate) origin: Origin,
    pub(crate) case: Case,
    pub(crate) judgement: Judgement,
}

/// Where a case came from, before any shrinking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The user gave it, under this name.
    Given(String),
    /// It has this number among a source's inputs.
    Numbered(u64),
}

impl Trial {
    pub(crate) fn run(
        solution: &Solution,
        task: &Task,
        origin: Origin,
        case: Case,
        runner: &mut Runner,
    ) -> Result<Self> {
        let judgement = task.judge(solution, &case, runner, Precision::Quick)?;
        Ok(Self { origin, case, judgement })
    }

    pub(crate) fn outcome(&self, task: &Task) -> Outcome {
        if self.has_failed() {
            Outcome::of_failure(&task.doubts(&self.case, &self.judgement))
        } else {
            Outcome::Passed
        }
    }

    /// Whether it is not accepted, be that for certain or not.
    pub(crate) fn has_failed(&self) -> bool {
        self.judgement.verdict != Verdict::Accepted
    }
}
