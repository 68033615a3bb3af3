//! The one error type.

use std::io;
use std::path::Path;

use crate::io::text::shown;

/// Why something could not be done. A fault that a check finds is a result, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file's content is wrong.
    #[error("{file}:{line}: {cause}")]
    #[non_exhaustive]
    Input {
        /// The file's name.
        file: String,
        /// The line, counted from 1.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
    /// The operating system refused.
    #[error("{action}: {source}")]
    #[non_exhaustive]
    Io {
        /// What was being attempted, such as `cannot read a.in`.
        action: String,
        /// The system's reason.
        source: io::Error,
    },
    /// The request cannot be met, for the reason given.
    #[error("{0}")]
    #[non_exhaustive]
    Request(String),
    /// A program that the work relies on went wrong, so nothing can be said of the one under test.
    #[error("the {role} {name} {what}")]
    #[non_exhaustive]
    Helper {
        /// Such as `generator` or `reference`.
        role: &'static str,
        /// The program's name.
        name: String,
        /// What happened.
        what: String,
    },
    /// A program could not be started.
    #[error("cannot run {name}: {source}")]
    #[non_exhaustive]
    Start {
        /// The program's name.
        name: String,
        /// The system's reason.
        source: io::Error,
    },
    /// Ctrl-C was pressed.
    #[error("interrupted")]
    Interrupted,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Builds an [`Error::Request`] from format arguments.
macro_rules! bad_request {
    ($($message:tt)*) => { $crate::error::Error::Request(format!($($message)*)) };
}
pub(crate) use bad_request;

impl Error {
    /// Adds how to go on to a refused request. The library knows no flags, so its callers name them.
    pub(crate) fn with_advice(self, advice: impl std::fmt::Display) -> Self {
        match self {
            Self::Request(message) => Self::Request(format!("{message}; {advice}")),
            other => other,
        }
    }
}

/// Says what an I/O error interrupted.
pub(crate) trait Context<T> {
    /// Reads as "cannot VERB PATH: reason", unless the I/O error only carries one of ours.
    fn cannot(self, verb: &str, path: impl AsRef<Path>) -> Result<T>;
}

impl<T, E: Into<io::Error>> Context<T> for Result<T, E> {
    fn cannot(self, verb: &str, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|source| match source.into().downcast::<Error>() {
            Ok(ours) => ours,
            Err(source) => Error::Io { action: format!("cannot {verb} {}", shown(path.as_ref())), source },
        })
    }
}
