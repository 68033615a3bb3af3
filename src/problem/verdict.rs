//! What a judge would say of one run.

use super::Doubt;
use super::compare::{Difference, tokens};
use super::score::Score;
use crate::base::named::named_enum;
use crate::program::Run;

named_enum! {
    /// A judge's verdict.
    #[non_exhaustive]
    pub enum Verdict as "verdict" {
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
    /// Why it may be no fault, even on a legal input.
    pub(crate) doubt: Option<Box<Doubt>>,
    pub(crate) score: Option<Score>,
    /// Whether a first run was out of time, and this second one was not.
    pub(crate) timed_out_once: bool,
    /// Whether its score was zero or less, and was taken for a mark of failure.
    pub(crate) is_zero_refused: bool,
}

impl Judgement {
    /// Whether it has the same verdict, and for a crash the same ending and the same kind of error.
    pub(crate) fn fails_like(&self, other: &Self) -> bool {
        let error = |run: &Run| {
            let last_line =
                run.stderr.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
            last_line.iter().copied().take_while(u8::is_ascii_alphabetic).collect::<Vec<u8>>()
        };
        let crashes_alike = self.run.exit == other.run.exit && error(&self.run) == error(&other.run);
        self.verdict == other.verdict && (self.verdict != Verdict::RuntimeError || crashes_alike)
    }

    /// Whether two runs on one case came to the same thing.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.verdict == other.verdict
            && (self.verdict != Verdict::WrongAnswer
                || tokens(&self.run.stdout).eq(tokens(&other.run.stdout)))
    }
}
