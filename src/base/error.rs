//! The one error type.

use std::path::Path;
use std::{fmt, io};

use super::hint::Hint;
use super::io::text::{printable, shown};
use super::terms::in_callers_terms;

/// Why something could not be done. A fault that a check finds is a result, not an error.
///
/// It displays as a message for a person. Its [`kind`](Self::kind) is for a program to act on.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    hint: Option<Hint>,
    source: Option<io::Error>,
    /// The name of the program that could not be started.
    program: Option<String>,
    /// The input on which a helper failed.
    input: Option<Vec<u8>>,
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request is incomplete, or contradicts itself.
    Usage,
    /// A file or a text that was given is wrong.
    Input,
    /// Something is past one of the stated limits.
    Limit,
    /// Going on would replace a file of the user's.
    Overwrite,
    /// A program could not be found or built.
    Build,
    /// A program that the work relies on, such as the reference, went wrong. Nothing is known of the one under test.
    Helper,
    /// Such a program ran out of time, memory or stack.
    HelperOverLimit,
    /// The work was done, and still did not settle what was asked.
    Inconclusive,
    /// The operating system refused.
    System,
    /// Ctrl-C was pressed.
    Interrupted,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Builds an [`Error`] from the name of a kind, and format arguments.
macro_rules! error {
    ($kind:ident, $($message:tt)*) => {
        $crate::base::error::Error::new($crate::base::error::ErrorKind::$kind, format_args!($($message)*))
    };
}
pub(crate) use error;

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: fmt::Arguments<'_>) -> Self {
        let message = message.to_string();
        Self(Box::new(Details { kind, message, hint: None, source: None, program: None, input: None }))
    }

    pub(crate) fn interrupted() -> Self {
        error!(Interrupted, "interrupted")
    }

    /// What is wrong at a line of a file, counted from 1.
    pub(crate) fn in_file(file: impl fmt::Display, line: u64, cause: impl fmt::Display) -> Self {
        error!(Input, "{file}:{line}: {cause}")
    }

    /// A trusted program's failure. `what` follows its role and name.
    pub(crate) fn of_helper(role: &str, name: &str, what: String) -> Self {
        error!(Helper, "the {role} {} {what}", printable(name))
    }

    pub(crate) fn cannot_start(program: &str, source: io::Error) -> Self {
        let mut error = Self::of_io(format_args!("cannot run {}", printable(program)), source);
        error.0.program = Some(program.to_owned());
        error
    }

    fn of_io(action: fmt::Arguments<'_>, source: io::Error) -> Self {
        let mut error = error!(System, "{action}: {source}");
        error.0.source = Some(source);
        error
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Has a helper's failure carry the input that it was given, so that this can be saved.
    pub(crate) fn with_input(mut self, input: &[u8]) -> Self {
        self.0.input = Some(input.to_vec());
        self
    }

    /// Adds a line to a helper's failure. Any other error has nothing to do with the case at hand.
    pub(crate) fn with_line(mut self, line: impl fmt::Display) -> Self {
        if self.is_helper() {
            self.0.message += &format!("\n{line}");
        }
        self
    }

    /// Adds what to ask for instead, if the request was at fault.
    pub(crate) fn with_advice(mut self, advice: impl fmt::Display) -> Self {
        if !matches!(self.kind(), ErrorKind::System | ErrorKind::Interrupted) {
            self.0.message += &format!("; {advice}");
        }
        self
    }

    /// Only its first line is ours alone. The others may hold an input.
    pub(crate) fn in_callers_terms(mut self) -> Self {
        let first_line = self.summary();
        self.0.message.replace_range(..first_line.len(), &in_callers_terms(&first_line));
        self
    }

    /// Adds a hint, unless it has one.
    pub(crate) fn with_hint(mut self, hint: impl Into<Option<Hint>>) -> Self {
        self.0.hint = self.0.hint.or(hint.into());
        self
    }

    pub(crate) fn hint(&self) -> Option<Hint> {
        self.0.hint
    }

    pub(crate) fn helper_input(&self) -> Option<&[u8]> {
        self.0.input.as_deref()
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.kind() == ErrorKind::Interrupted
    }

    pub(crate) fn is_helper(&self) -> bool {
        matches!(self.kind(), ErrorKind::Helper | ErrorKind::HelperOverLimit)
    }

    /// Whether it concerns one input only, which could not be made, or which a helper rejected or failed on.
    pub(crate) fn spoils_one_input(&self) -> bool {
        self.is_helper() || self.kind() == ErrorKind::Input
    }

    pub(crate) fn is_failure_to_start(&self, program: &str) -> bool {
        self.0.program.as_deref() == Some(program)
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.0.source.as_ref().is_some_and(|source| source.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Its first line, without the input or the stderr that may follow.
    pub(crate) fn summary(&self) -> String {
        self.0.message.lines().next().unwrap_or_default().to_owned()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_ref().map(|source| source as _)
    }
}

/// Says what an I/O error interrupted.
pub(crate) trait Context<T> {
    /// Reads as "cannot VERB PATH: reason", unless the I/O error only carries one of ours.
    fn cannot(self, verb: &str, path: impl AsRef<Path>) -> Result<T>;
}

impl<T, E: Into<io::Error>> Context<T> for Result<T, E> {
    fn cannot(self, verb: &str, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|source| cannot(verb, path.as_ref(), source.into()))
    }
}

fn cannot(verb: &str, path: &Path, source: io::Error) -> Error {
    match source.downcast::<Error>() {
        Ok(ours) => ours,
        Err(source) => Error::of_io(format_args!("cannot {verb} {}", shown(path)), source),
    }
}
