//! Prepares a program: a source file, an executable or a command.

pub(super) mod cache;
mod cargo;
mod code;
mod compilation;
mod digest;
mod editable;
mod entry_point;
mod error;
mod executable;
mod folder;
mod listing;
mod options;
mod revision;
mod source;
pub(super) mod tool;
mod traced;
mod variants;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::invocation::assignment;
use super::languages::{self, Language};
use super::{Habits, Invocation, Program, Protocol, Runtime, Sanitizers, Startup, sys};
use crate::base::error::{Context, Error, error};
use crate::base::hint::Hint;
use crate::base::io::text::{printable, shown};
use crate::base::io::walk::files_below;
pub(crate) use cache::{kept_text, root as cache_folder};
use cargo::CargoProject;
pub(crate) use code::{is_code, is_source};
pub(super) use compilation::Build;
pub(crate) use digest::with_dependencies;
pub(crate) use editable::Editable;
pub(crate) use entry_point::ranked_as_main;
pub(super) use error::Result;
pub(crate) use error::{BuildError, CompileError};
pub(super) use executable::find_executable;
use executable::interpreter_line;
pub(crate) use listing::{Listing, may_be_a_program, programs_in};
pub(crate) use options::BuildOptions;
use revision::Revision;
pub(super) use source::Source;

impl BuildError {
    /// The error of a command that cannot do without the program `name`.
    pub(crate) fn into_error(self, name: &str) -> Error {
        let name = printable(name);
        match self {
            Self::DoesNotCompile(error) => error!(Build, "{name} {error}").with_hint(error.hint),
            Self::MissingTool(tool) => error!(Build, "{name} needs {}, which was not found", shown(&tool))
                .with_hint(Hint::InstallTool),
            Self::UnsuitedTool(tool) => {
                error!(Build, "{name} cannot be run by {} with these flags", shown(&tool))
                    .with_hint(Hint::FlagsApplyToAll)
            }
            Self::UnknownLanguage => {
                error!(Build, "{name} is neither executable nor a source file ({})", languages::extensions())
                    .with_hint(Hint::OtherLanguage)
            }
            Self::Unusable(error) | Self::Other(error) => error,
        }
    }
}

impl Program {
    /// Prepares a file or a folder; or, if `name` names none, a program with its variables and arguments as a shell
    /// would split them.
    pub(crate) fn named(name: &OsStr, options: &BuildOptions) -> Result<Self> {
        let path = Path::new(name);
        let mut words = name.to_str().and_then(sys::split_words).unwrap_or_default();
        let before_last = words.iter().take(words.len().saturating_sub(1));
        let variables: Vec<_> = before_last.map_while(|word| assignment(word)).collect();
        words.drain(..variables.len());
        let is_program =
            |word: &Path| word.exists() || find_executable(word).is_some() || Revision::split(word).is_some();
        let program = if !path.exists() && words.first().is_some_and(|first| is_program(Path::new(first))) {
            let mut program =
                Self::from_command(&words.into_iter().map(OsString::from).collect::<Vec<_>>(), options)?;
            program.given.variables = variables;
            program
        } else {
            Self::from_path(path, options)?
        };
        Ok(Self { name: name.to_string_lossy().into_owned(), ..program })
    }

    /// Prepares a program with its arguments. It will run in a scratch folder, so words that name files
    /// here become absolute.
    pub(super) fn from_command(words: &[OsString], options: &BuildOptions) -> Result<Self> {
        let (first, arguments) = (Path::new(&words[0]), &words[1..]);
        // As in a shell, a bare word with arguments is a command before it is a file here.
        let is_bare = first.components().count() == 1 && !arguments.is_empty() && !is_source(first);
        let mut program = match find_executable(first).filter(|_| is_bare || !first.is_file()) {
            Some(executable) => {
                Self { startup: Startup::Interpreter, ..Self::new(executable) }.under(options)
            }
            None if first.exists() || Revision::split(first).is_some() => Self::from_path(first, options)?,
            None => {
                return Err(BuildError::Unusable(error!(Build, "cannot find the command {}", shown(first))));
            }
        };
        program.add_arguments(&arguments.iter().map(anchored).collect::<Vec<_>>());
        program.name = words.join(OsStr::new(" ")).to_string_lossy().into_owned();
        Ok(program)
    }

    fn from_path(path: &Path, options: &BuildOptions) -> Result<Self> {
        if let Some((file, revision)) = Revision::split(path) {
            return Revision::check_out(file, revision).map_err(BuildError::Unusable)?.build(options);
        }
        let metadata = path.metadata().cannot("read", path).map_err(BuildError::Unusable)?;
        if let Some(project) = CargoProject::at(path) {
            return project.build(options);
        }
        if metadata.is_dir() {
            return folder::build(path, options);
        }
        match Language::of(path).filter(|_| metadata.is_file()) {
            Some(language) => folder::build_file(path, language, options),
            None => folder::executable(path, options),
        }
    }

    /// Prepares the program that starts at `main`, a path within `folder`.
    pub(super) fn chosen(folder: &Path, main: &Path, options: &BuildOptions) -> Result<Self> {
        folder::build_chosen(folder, main, options)
    }

    /// The program, confined as the options say.
    pub(super) fn under(self, options: &BuildOptions) -> Self {
        Self { confinement: options.confinement.clone(), is_isolated: options.is_isolated, ..self }
    }

    /// The options for another form of this program, which must be no freer than it is.
    fn options_for_variant(&self, options: &BuildOptions) -> BuildOptions {
        let confinement = self.confinement.clone().or_else(|| options.confinement.clone());
        BuildOptions { confinement, is_isolated: self.is_isolated, ..options.clone() }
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
            template: Vec::new(),
            given: Invocation::default(),
            data_files: None,
            protocol: Protocol::default(),
            borrowed_files: Vec::new(),
            environment: Vec::new(),
            launcher: None,
            confinement: None,
            is_isolated: false,
            folders: Vec::new(),
        }
    }

    /// The user's files that `name` stands for: itself, or those among its words.
    pub(crate) fn files_named(name: &OsStr) -> Vec<PathBuf> {
        if let Some(project) = CargoProject::at(Path::new(name)) {
            return project.files();
        }
        if Path::new(name).exists() {
            return files_below(Path::new(name)).unwrap_or_default();
        }
        let words = name.to_str().and_then(sys::split_words).unwrap_or_default();
        words.into_iter().map(PathBuf::from).filter(|word| word.is_file()).collect()
    }

    /// Whether a folder is plainly one program, and no collection of them.
    pub(crate) fn is_a_project(folder: &Path) -> bool {
        CargoProject::at(folder).is_some()
    }

    /// Whether `name` is one plain word, which is neither a file nor a command.
    pub(crate) fn is_an_unknown_word(name: &OsStr) -> bool {
        let is_a_word = !name.to_string_lossy().contains(['.', '/', ' ']);
        is_a_word && !Self::is_named_by(name) && find_executable(Path::new(name)).is_none()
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
