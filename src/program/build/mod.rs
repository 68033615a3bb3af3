//! Prepares a program: a source file, an executable or a command.

mod cache;
mod editable;
mod error;
mod executable;
mod folder;
mod java;
mod jvm;
mod language;
mod launcher;
mod native;
mod revision;
mod script;
mod source;
mod tool;
mod variants;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::sys;
use super::{Habits, Program, Runtime, Startup};
use crate::error::{Context, bad_request};
use crate::io::text::shown;
use crate::io::walk::files_below;
pub(crate) use editable::{Editable, Edited};
pub(crate) use error::{BuildError, CompileError};
use executable::{find_executable, interpreter_line, runnable};
pub(crate) use folder::{Listing, is_source, may_be_a_program, programs_in};
use language::Language;
pub(super) use launcher::Launcher;
pub(crate) use revision::Revision;
use source::Source;

type Result<T> = std::result::Result<T, BuildError>;

#[derive(Clone, Debug)]
pub(crate) struct BuildOptions {
    pub(crate) compiler: Option<PathBuf>,
    pub(crate) flags: Option<Vec<String>>,
    /// For C and C++; other languages are built as usual.
    pub(crate) sanitize: bool,
    /// Absolute folders in which to look for headers and modules.
    pub(crate) include: Vec<PathBuf>,
    /// A package's files for every solution, in a folder for each language or in `default`.
    pub(crate) added_files: Option<PathBuf>,
    /// For each run of a compiler.
    pub(crate) time_limit: Duration,
    /// Whether a source that needs an older standard gets it, as it did where it was written.
    pub(crate) allows_older_standards: bool,
}

impl Program {
    /// Prepares a file or a folder; or, if `name` names none, a program with its arguments as a shell
    /// would split them.
    pub(crate) fn named(name: &OsStr, options: &BuildOptions) -> Result<Self> {
        let path = Path::new(name);
        let words = name.to_str().and_then(sys::split_words).unwrap_or_default();
        let starts_with_a_program = words
            .first()
            .is_some_and(|first| Path::new(first).exists() || find_executable(Path::new(first)).is_some());
        let program = if path.exists() || !starts_with_a_program {
            Self::from_path(path, options)?
        } else {
            Self::from_command(&words.into_iter().map(OsString::from).collect::<Vec<_>>(), options)?
        };
        Ok(Self { name: name.to_string_lossy().into_owned(), ..program })
    }

    /// Prepares a program with its arguments. It will run in a scratch folder, so words that name files
    /// here become absolute.
    pub(crate) fn from_command(words: &[OsString], options: &BuildOptions) -> Result<Self> {
        let (first, arguments) = (Path::new(&words[0]), &words[1..]);
        // As in a shell, a bare word with arguments is a command before it is a file here.
        let is_bare = first.components().count() == 1 && !arguments.is_empty() && !is_source(first);
        let mut program = match find_executable(first).filter(|_| is_bare || !first.is_file()) {
            Some(executable) => Self { startup: Startup::Interpreter, ..Self::new(executable) },
            None if first.exists() => Self::from_path(first, options)?,
            None => {
                return Err(BuildError::Unusable(bad_request!("cannot find the command {}", shown(first))));
            }
        };
        program.arguments.extend(arguments.iter().map(anchored));
        program.name = words.join(OsStr::new(" ")).to_string_lossy().into_owned();
        Ok(program)
    }

    fn from_path(path: &Path, options: &BuildOptions) -> Result<Self> {
        let metadata = path.metadata().cannot("read", path).map_err(BuildError::Unusable)?;
        if metadata.is_dir() {
            return folder::build(path, options);
        }
        let program = match Language::of(path).filter(|_| metadata.is_file()) {
            Some(language) => match folder::files_added_for(language, options) {
                Some(added) => folder::build_with(path, &added, options)?,
                None => source::build(&Source::read(path)?, &[], language, options)?,
            },
            None => Self::new(runnable(path)?),
        };
        Ok(Self { file: Some(path.to_owned()), ..program })
    }

    fn new(executable: PathBuf) -> Self {
        let is_script = interpreter_line(&executable).is_some();
        Self {
            name: String::new(),
            startup: if is_script { Startup::Interpreter } else { Startup::Native },
            file: None,
            is_from_source: false,
            habits: Habits::default(),
            can_be_sanitized: false,
            executable,
            build: None,
            runtime: Runtime::Plain,
            arguments: Vec::new(),
            environment: Vec::new(),
            launcher: None,
            servers: None,
        }
    }

    /// The user's files that `name` stands for: itself, or those among its words.
    pub(crate) fn files_named(name: &OsStr) -> Vec<PathBuf> {
        if Path::new(name).exists() {
            return files_below(Path::new(name)).unwrap_or_default();
        }
        let words = name.to_str().and_then(sys::split_words).unwrap_or_default();
        words.into_iter().map(PathBuf::from).filter(|word| word.is_file()).collect()
    }

    /// Whether `name` stands for a program with arguments, or is a file or a folder.
    pub(crate) fn is_named_by(name: &OsStr) -> bool {
        Path::new(name).exists() || !Self::files_named(name).is_empty()
    }
}

/// An argument that means the same in any folder.
fn anchored(word: &OsString) -> OsString {
    let path = Path::new(word);
    // A bare word that happens to name a folder is more likely a class or a subcommand.
    let is_number = word.to_string_lossy().parse::<f64>().is_ok();
    let is_path =
        path.is_file() && !is_number || path.exists() && word.to_string_lossy().contains(['.', '/']);
    match std::path::absolute(path) {
        Ok(absolute) if is_path => absolute.into(),
        _ => word.clone(),
    }
}
