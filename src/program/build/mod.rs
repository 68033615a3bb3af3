//! Prepares a program: a source file, an executable or a command.

mod cache;
mod error;
mod java;
mod language;
mod source;
mod tool;

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Program, Runtime, Startup};
use crate::error::{Context, bad_request};
use crate::io::text::shown;
pub(crate) use error::{BuildError, CompileError};
use language::Language;

type Result<T> = std::result::Result<T, BuildError>;

#[derive(Clone, Debug, Default)]
pub(crate) struct BuildOptions {
    pub(crate) compiler: Option<PathBuf>,
    pub(crate) flags: Option<Vec<String>>,
    pub(crate) sanitize: bool,
}

impl Program {
    /// Prepares a source file or an executable.
    pub(crate) fn from_file(path: &Path, options: &BuildOptions) -> Result<Self> {
        let first_word = path.to_str().and_then(|text| text.split_once(' ')).map(|(word, _)| Path::new(word));
        if !path.exists() && first_word.and_then(find_executable).is_some() {
            let why = bad_request!(
                "there is no file {}; if that is a command, name just its source file",
                shown(path)
            );
            return Err(why.into());
        }
        let metadata = path.metadata().cannot("read", path)?;
        if metadata.is_dir() {
            return Err(bad_request!("{} is a folder, not a program", shown(path)).into());
        }
        let language = Language::of(path).filter(|_| metadata.is_file());
        if options.sanitize && !matches!(language, Some(Language::C | Language::Cpp)) {
            return Err(BuildError::CannotSanitize(path.to_owned()));
        }
        if let Some(language) = language {
            return source::build(path, language, options);
        }
        let executable = find_executable(&Path::new(".").join(path)).ok_or_else(|| {
            bad_request!("{} is neither executable nor a source file ({})", shown(path), Language::EXTENSIONS)
        })?;
        if interpreter_line(path).is_some_and(|line| line.ends_with('\r')) {
            let why = "the #! line ends in a carriage return; save the script with LF line ends";
            return Err(bad_request!("{}:1: {why}", shown(path)).into());
        }
        Ok(Self::new(path.to_string_lossy().into_owned(), executable))
    }

    /// Prepares a command. It will run in a scratch folder, so words that name files here become absolute.
    pub(crate) fn from_command(first: &OsString, rest: &[OsString], options: &BuildOptions) -> Result<Self> {
        if rest.is_empty() && Path::new(first).is_file() || options.sanitize {
            return Self::from_file(Path::new(first), options);
        }
        let executable = find_executable(Path::new(first))
            .ok_or_else(|| bad_request!("cannot find the command {}", shown(Path::new(first))))?;
        let words: Vec<_> = [first].into_iter().chain(rest).map(|word| word.to_string_lossy()).collect();
        let mut program = Self::new(words.join(" "), executable);
        program.arguments = rest.iter().map(anchored).collect();
        program.startup = program.startup.max(Startup::Interpreter);
        Ok(program)
    }

    fn new(name: String, executable: PathBuf) -> Self {
        let is_script = interpreter_line(&executable).is_some();
        Self {
            name,
            startup: if is_script { Startup::Interpreter } else { Startup::Native },
            opens_a_file: false,
            can_be_sanitized: false,
            executable,
            runtime: Runtime::Plain,
            arguments: Vec::new(),
            environment: Vec::new(),
        }
    }
}

/// An argument that means the same in any folder.
fn anchored(word: &OsString) -> OsString {
    let path = Path::new(word);
    // A bare word that happens to name a folder is more likely a class or a subcommand.
    let is_path = path.is_file() || path.exists() && word.to_string_lossy().contains(['.', '/']);
    match std::path::absolute(path) {
        Ok(absolute) if is_path => absolute.into(),
        _ => word.clone(),
    }
}

/// A script's first line, after the `#!`.
fn interpreter_line(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    std::fs::File::open(path).ok()?.take(256).read_to_end(&mut start).ok()?;
    Some(String::from_utf8_lossy(start.strip_prefix(b"#!")?).split('\n').next()?.to_owned())
}

/// The absolute path of a command, looked up as a shell would.
fn find_executable(name: &Path) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}
