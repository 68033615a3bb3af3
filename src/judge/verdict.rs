//! What a judge would say of one run.

use super::compare::{Difference, tokens};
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
    /// What the checker or the interactor said.
    pub(crate) message: Vec<u8>,
    pub(crate) difference: Option<Box<Difference>>,
    /// Whether a first run was out of time, and this second one was not.
    pub(crate) timed_out_once: bool,
}

impl Judgement {
    /// Whether two runs on one case came to the same thing.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.verdict == other.verdict
            && (self.verdict != Verdict::WrongAnswer
                || tokens(&self.run.stdout).eq(tokens(&other.run.stdout)))
    }
}
