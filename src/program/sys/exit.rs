//! How a program ended.

use std::fmt;

/// Why a program stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Code(i32),
    Signal(i32),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Code(code) => write!(f, "exit code {code}"),
            Self::Signal(signal) => write!(f, "signal {}", super::describe_signal(signal)),
            Self::OutOfTime => f.write_str("over the time limit"),
            Self::OutOfMemory => f.write_str("over the memory limit"),
            Self::TooMuchOutput => f.write_str("over the output limit"),
        }
    }
}
