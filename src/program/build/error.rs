//! Why a program could not be prepared.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::base::error::Error;
use crate::base::hint::{self, Hint};

pub(crate) type Result<T> = std::result::Result<T, BuildError>;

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
    /// Whether the compiler passed a limit, so that trying again would only take as long.
    pub(crate) was_stopped: bool,
    pub(crate) hint: Option<Hint>,
    /// Those in which a C compiler puts an error, or what led to one.
    pub(super) blamed_files: Vec<String>,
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
    /// Shortens the paths in a compiler's complaint to those within a private copy.
    pub(super) fn without_folder(mut self, copy: &Path) -> Self {
        if let Self::DoesNotCompile(error) = &mut self {
            error.message = error.message.replace(&*copy.join("").to_string_lossy(), "");
        }
        self
    }

    pub(in crate::program) fn rejected(message: impl Into<String>) -> Self {
        Self::DoesNotCompile(CompileError {
            message: message.into(),
            was_stopped: false,
            hint: None,
            blamed_files: Vec::new(),
        })
    }
}

impl CompileError {
    /// What the compiler said, and any hint. It follows the name of the program.
    pub(crate) fn with_hint_below(&self) -> String {
        format!("{self}{}", hint::below(self.hint))
    }
}
