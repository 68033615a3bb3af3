//! Why a program could not be prepared.

use std::fmt;
use std::path::PathBuf;

use crate::error::{Error, bad_request};
use crate::io::text::{printable, shown};

#[derive(Debug)]
pub(crate) enum BuildError {
    /// The compiler's complaint, safe to show. That is a verdict on the source, and no failure of ours.
    DoesNotCompile(String),
    MissingTool {
        source: PathBuf,
        tool: PathBuf,
    },
    CannotSanitize(PathBuf),
    Other(Error),
}

/// A source that does not compile.
#[derive(Clone, Debug)]
pub(crate) struct CompileError {
    pub(crate) name: String,
    /// Safe to show.
    pub(crate) message: String,
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} does not compile:\n{}", printable(&self.name), self.message)
    }
}

impl BuildError {
    /// The error of a command that cannot do without the program `name`.
    pub(crate) fn into_error(self, name: &str) -> Error {
        match self {
            Self::DoesNotCompile(message) => {
                bad_request!("{}", CompileError { name: name.to_owned(), message })
            }
            Self::MissingTool { source, tool } => {
                bad_request!("{} needs {}, which was not found", shown(&source), shown(&tool))
            }
            Self::CannotSanitize(path) => {
                bad_request!("sanitizing needs C or C++ source, which {} is not", shown(&path))
            }
            Self::Other(error) => error,
        }
    }
}
