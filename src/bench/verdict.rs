//! What is said of a contestant, whether it was timed or scored.

use crate::base::named::named_enum;

named_enum! {
    /// How a contestant compares with the baseline.
    #[derive(Default)]
    pub(crate) enum BenchVerdict as "verdict" {
        /// It is the baseline
        Baseline = "baseline",
        /// It scores better, or takes less time
        Better = "better",
        /// It scores worse, or takes more time
        Worse = "worse",
        /// No difference is shown
        #[default]
        Unclear = "unclear",
        /// It failed on some case
        Wrong = "wrong",
        /// It seemed to fail, but the input may be illegal or the output another right one
        Undecided = "undecided",
    }
}

impl BenchVerdict {
    /// Whether it failed or seemed to, and so is not measured.
    pub(crate) fn is_out(self) -> bool {
        matches!(self, Self::Wrong | Self::Undecided)
    }

    /// Its name where times are compared.
    pub(crate) fn name_by_time(self) -> &'static str {
        match self {
            Self::Better => "faster",
            Self::Worse => "slower",
            other => other.name(),
        }
    }

    pub(super) fn named_by_time(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|verdict| verdict.name_by_time().eq_ignore_ascii_case(name))
    }
}
