//! Why a program could not be prepared.

use std::fmt;
use std::path::PathBuf;

use super::language;
use crate::error::{Error, bad_request};
use crate::io::text::{printable, shown};

#[derive(Debug)]
pub(crate) enum BuildError {
    /// A verdict on the source, and no failure of ours.
    DoesNotCompile(CompileError),
    MissingTool(PathBuf),
    /// The interpreter that was asked for, with its flags, does not start as this language's would.
    UnsuitedTool(PathBuf),
    /// It is neither executable nor in a language that we know.
    UnknownLanguage,
    /// There is something wrong with this program's files.
    Unusable(Error),
    /// There is something wrong with the machine, such as a full disk.
    Other(Error),
}

#[derive(Clone, Debug)]
pub(crate) struct CompileError {
    /// The compiler's complaint, safe to show.
    pub(crate) message: String,
    /// Flags for an older standard, under which it does compile.
    pub(crate) older_flags: Option<&'static str>,
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "does not compile:\n{}", self.message)
    }
}

impl BuildError {
    pub(super) fn rejected(message: impl Into<String>) -> Self {
        Self::DoesNotCompile(CompileError { message: message.into(), older_flags: None })
    }

    /// The error of a command that cannot do without the program `name`.
    pub(crate) fn into_error(self, name: &str) -> Error {
        let name = printable(name);
        match self {
            Self::DoesNotCompile(error) => bad_request!("{name} {error}"),
            Self::MissingTool(tool) => bad_request!("{name} needs {}, which was not found", shown(&tool)),
            Self::UnsuitedTool(tool) => {
                bad_request!("{name} cannot be run by {} with these flags", shown(&tool))
            }
            Self::UnknownLanguage => {
                bad_request!("{name} is neither executable nor a source file ({})", language::extensions())
            }
            Self::Unusable(error) | Self::Other(error) => error,
        }
    }
}
