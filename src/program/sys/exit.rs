//! How a program ended.

use std::fmt;

/// Why a program stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Code(i32),
    /// Or, on Windows, an exception's code.
    Signal(i32),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    /// It has filled its scratch folder.
    TooMuchDisk,
    TooManyTasks,
}

impl Exit {
    pub(crate) fn is_over_a_limit(self) -> bool {
        !matches!(self, Self::Code(_) | Self::Signal(_))
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Code(code) => write!(f, "exit code {code}"),
            Self::Signal(signal) => f.write_str(&super::describe_signal(signal)),
            Self::OutOfTime => f.write_str("over the time limit"),
            Self::OutOfMemory => f.write_str("over the memory limit"),
            Self::TooMuchOutput => f.write_str("over the output limit"),
            Self::TooMuchDisk => f.write_str("over the limit on files"),
            Self::TooManyTasks => f.write_str("over the limit on processes and threads"),
        }
    }
}
