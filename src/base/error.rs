//! The one error type.

use std::path::Path;
use std::{fmt, io};

use super::hint::Hint;
use super::io::text::{printable, shown};

/// Why something could not be done. A fault that a check finds is a result, not an error.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A file's content is wrong.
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
    #[non_exhaustive]
    Io {
        /// What was being attempted, such as `cannot read a.in`.
        action: String,
        /// The system's reason.
        source: io::Error,
    },
    /// The request cannot be met, for the reason given.
    #[non_exhaustive]
    Request(String, #[doc(hidden)] Option<Hint>),
    /// A program that the work relies on went wrong, so nothing can be said of the one under test.
    #[non_exhaustive]
    Helper {
        /// Such as `generator` or `reference`.
        role: &'static str,
        /// The program's name.
        name: String,
        /// What happened.
        what: String,
        #[doc(hidden)]
        hint: Option<Hint>,
        /// The input that it was given.
        #[doc(hidden)]
        input: Option<Box<[u8]>>,
    },
    /// A program could not be started.
    #[non_exhaustive]
    Start {
        /// The program's name.
        name: String,
        /// The system's reason.
        source: io::Error,
    },
    /// Ctrl-C was pressed.
    Interrupted,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Builds an [`Error::Request`] from format arguments.
macro_rules! bad_request {
    ($($message:tt)*) => { $crate::base::error::Error::Request(format!($($message)*), None) };
}
pub(crate) use bad_request;

impl Error {
    /// A trusted program's failure. `what` follows its role and name.
    pub(crate) fn of_helper(role: &'static str, name: &str, what: String) -> Self {
        Self::Helper { role, name: printable(name).into_owned(), what, hint: None, input: None }
    }

    /// Has a helper's failure carry the input that it was given, so that this can be saved.
    pub(crate) fn with_input(mut self, given: &[u8]) -> Self {
        if let Self::Helper { input, .. } = &mut self {
            *input = Some(given.into());
        }
        self
    }

    /// Adds a line to a helper's failure.
    pub(crate) fn with_line(mut self, line: impl fmt::Display) -> Self {
        if let Self::Helper { what, .. } = &mut self {
            *what += &format!("\n{line}");
        }
        self
    }

    /// Adds words to a refused request.
    pub(crate) fn with_advice(self, advice: impl fmt::Display) -> Self {
        match self {
            Self::Request(message, hint) => Self::Request(format!("{message}; {advice}"), hint),
            other => other,
        }
    }

    /// Adds a way on to a refused request or a helper's failure, unless it has one.
    pub(crate) fn with_hint(mut self, new: impl Into<Option<Hint>>) -> Self {
        if let Self::Request(_, hint) | Self::Helper { hint, .. } = &mut self {
            *hint = hint.or(new.into());
        }
        self
    }

    pub(crate) fn hint(&self) -> Option<Hint> {
        let (Self::Request(_, hint) | Self::Helper { hint, .. }) = self else { return None };
        *hint
    }

    pub(crate) fn is_reference_time_out(&self) -> bool {
        self.hint() == Some(Hint::ReferenceTimeLimit)
    }

    /// Its first line, without the input or the stderr that may follow.
    pub(crate) fn summary(&self) -> String {
        self.to_string().lines().next().unwrap_or_default().to_owned()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input { file, line, cause } => write!(f, "{file}:{line}: {cause}"),
            Self::Io { action, source } => write!(f, "{action}: {source}"),
            Self::Request(message, _) => f.write_str(message),
            Self::Helper { role, name, what, .. } => write!(f, "the {role} {name} {what}"),
            Self::Start { name, source } => write!(f, "cannot run {name}: {source}"),
            Self::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        let (Self::Io { source, .. } | Self::Start { source, .. }) = self else { return None };
        Some(source)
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
