//! What a judge would say of one run.

use super::checker::tokens;
use crate::named::named_enum;
use crate::program::Run;

named_enum! {
    /// A judge's verdict.
    pub(crate) enum Verdict as "verdict" {
        /// accepted
        Accepted = "AC",
        /// wrong answer
        WrongAnswer = "WA",
        /// time limit exceeded
        TimeLimit = "TLE",
        /// memory limit exceeded
        MemoryLimit = "MLE",
        /// output limit exceeded
        OutputLimit = "OLE",
        /// runtime error
        RuntimeError = "RE",
        /// compile error
        CompileError = "CE",
    }
}

/// A run with its verdict.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    pub(crate) verdict: Verdict,
    pub(crate) run: Run,
}

impl Judgement {
    /// Whether two runs on one case came to the same thing.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.verdict == other.verdict
            && (self.verdict != Verdict::WrongAnswer
                || tokens(&self.run.stdout).eq(tokens(&other.run.stdout)))
    }
}
