//! The rules by which a statement says that a run is judged.

use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StatedRule {
    pub(crate) rule: JudgingRule,
    /// As the statement has it.
    pub(crate) sentence: String,
}

/// An amount is `None` if it is stated, and could not be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum JudgingRule {
    Tolerance(Option<Tolerance>),
    AnyCase,
    AnyAnswer,
    Interactive,
    TimeLimit(Option<Duration>),
    /// The judge gives languages that are not compiled to native code more than the stated limit.
    ExtraTime,
    ExtraMemory,
    MemoryLimit {
        kilobytes: Option<u64>,
    },
}

/// An error within either bound is allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerance {
    pub(crate) absolute: Option<f64>,
    pub(crate) relative: Option<f64>,
}
