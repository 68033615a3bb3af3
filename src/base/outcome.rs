//! What a check comes to.

use super::named::named_enum;

named_enum! {
    /// What a check came to. The graver is the greater.
    #[derive(PartialOrd, Ord)]
    pub enum Outcome as "outcome" {
        /// Nothing went wrong, in enough tries to mean something
        Passed = "passed",
        /// Something went wrong that may be no fault, or too little was tried
        Undecided = "undecided",
        /// A result is wrong, on an input that is known to be legal
        Failed = "failed",
    }
}

impl Outcome {
    /// For a check that leaves no doubt.
    pub(crate) fn passed_if(holds: bool) -> Self {
        if holds { Self::Passed } else { Self::Failed }
    }
}
