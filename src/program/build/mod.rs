//! Prepares a program: a source file, an executable or a command.

pub(super) mod cache;
mod compilation;
mod editable;
mod error;
mod executable;
mod folder;
mod options;
mod revision;
mod source;
pub(super) mod tool;
mod variants;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::languages::{self, Language};
use super::{Habits, Program, Runtime, Sanitizers, Startup, sys};
use crate::Hint;
use crate::error::{Context, Error, bad_request};
use crate::io::text::{printable, shown};
use crate::io::walk::files_below;
pub(super) use compilation::Build;
pub(crate) use editable::Editable;
pub(super) use error::Result;
pub(crate) use error::{BuildError, CompileError};
pub(super) use executable::find_executable;
use executable::{interpreter_line, runnable};
pub(crate) use folder::{Listing, is_source, may_be_a_program, programs_in};
pub(crate) use options::BuildOptions;
use revision::Revision;
pub(super) use source::Source;

impl BuildError {
    /// The error of a command that cannot do without the program `name`.
    pub(crate) fn into_error(self, name: &str) -> Error {
        let name = printable(name);
        match self {
            Self::DoesNotCompile(error) => bad_request!("{name} {error}").with_hint(error.hint),
            Self::MissingTool(tool) => bad_request!("{name} needs {}, which was not found", shown(&tool))
                .with_hint(Hint::InstallTool),
            Self::UnsuitedTool(tool) => {
                bad_request!("{name} cannot be run by {} with these flags", shown(&tool))
                    .with_hint(Hint::FlagsApplyToAll)
            }
            Self::UnknownLanguage => {
                bad_request!("{name} is neither executable nor a source file ({})", languages::extensions())
                    .with_hint(Hint::OtherLanguage)
            }
            Self::Unusable(error) | Self::Other(error) => error,
        }
    }
}

impl Program {
    /// Prepares a file or a folder; or, if `name` names none, a program with its arguments as a shell
    /// would split them.
    pub(crate) fn named(name: &OsStr, options: &BuildOptions) -> Result<Self> {
        if let Some(revision) = Revision::named(&name.to_string_lossy()).map_err(BuildError::Unusable)? {
            let mut options = options.clone();
            options.include.push(revision.original_folder);
            let program = Self::from_path(&revision.source, &options)?.keeping(revision.folder);
            return Ok(Self { name: name.to_string_lossy().into_owned(), ..program });
        }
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
                None => language.build_source(&Source::read(path)?, &[], options)?,
            },
            None => Self::new(runnable(path)?),
        };
        Ok(Self { file: Some(path.to_owned()), ..program })
    }

    pub(super) fn new(executable: PathBuf) -> Self {
        let is_script = interpreter_line(&executable).is_some();
        Self {
            name: String::new(),
            startup: if is_script { Startup::Interpreter } else { Startup::Native },
            file: None,
            is_from_source: false,
            habits: Habits::default(),
            sanitizers: Sanitizers::Unavailable,
            executable,
            build: None,
            runtime: Runtime::PLAIN,
            arguments: Vec::new(),
            environment: Vec::new(),
            launcher: None,
            folders: Vec::new(),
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

    /// Whether `name` can only be meant as a file, and not as a command or a revision.
    pub(crate) fn is_a_plain_file_name(name: &Path) -> bool {
        name.extension().is_some() && !name.to_string_lossy().contains([' ', '@'])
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
