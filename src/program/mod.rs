//! Builds and runs someone else's program under limits. This is the only Unix-specific code.
//!
//! The limits catch mistakes. They are not a sandbox: the program can do whatever its user can.

mod build;
mod cache;
pub(crate) mod groups;
pub(crate) mod hangup;
mod java;
mod language;
pub(crate) mod meter;
mod process;
mod runner;
mod session;
mod tool;
mod usage;
mod watch;

use std::ffi::OsString;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{Context, Error, Result, bad_request};
use crate::io::text::{printable, shown};
pub(crate) use build::BuildOptions;
use language::Language;
pub(crate) use process::Exit;
pub(crate) use runner::{Precision, Run, Runner};
pub(crate) use session::{Session, Trouble};

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    pub(crate) memory_kb: u64,
}

impl Limits {
    /// As large as the memory limit, as on judges, within what every runtime accepts.
    fn stack_kb(self) -> u64 {
        self.memory_kb.clamp(64 << 10, 1 << 20)
    }
}

/// Roughly what it costs to start a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Startup {
    Native,
    Interpreter,
    VirtualMachine,
}

/// A program that is ready to run.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// As the user named it.
    pub(crate) name: String,
    pub(crate) limits: Limits,
    pub(crate) startup: Startup,
    /// Something in the source that may explain a failure.
    hint: Option<&'static str>,
    /// Whether it is C or C++ that was built without the checks.
    pub(crate) can_be_sanitized: bool,
    executable: PathBuf,
    arguments: Vec<OsString>,
    environment: Vec<(&'static str, OsString)>,
    /// Memory that its runtime takes, and that does not count against the limit.
    overhead_kb: u64,
}

/// A program, or what the compiler said instead.
pub(crate) type Built = Result<Program, CompileError>;

#[derive(Clone, Debug)]
pub(crate) struct CompileError {
    pub(crate) name: String,
    /// Safe to show.
    pub(crate) message: String,
}

impl Program {
    /// Prepares a source file or an executable.
    pub(crate) fn from_file(path: &Path, options: &BuildOptions, limits: Limits) -> Result<Built> {
        let first_word = path.to_str().and_then(|text| text.split_once(' ')).map(|(word, _)| Path::new(word));
        if !path.exists() && first_word.and_then(find_executable).is_some() {
            return Err(bad_request!(
                "there is no file {}; if that is a command, name just its source file",
                shown(path)
            ));
        }
        let metadata = path.metadata().cannot("read", path)?;
        if metadata.is_dir() {
            return Err(bad_request!("{} is a folder, not a program", shown(path)));
        }
        let language = Language::of(path).filter(|_| metadata.is_file());
        if options.sanitize && !matches!(language, Some(Language::C | Language::Cpp)) {
            return Err(bad_request!("--sanitize needs C or C++ source, which {} is not", shown(path)));
        }
        match language {
            Some(language) => build::build(path, language, options, limits),
            _ if is_executable(path) => {
                if interpreter_line(path).is_some_and(|line| line.ends_with('\r')) {
                    return Err(bad_request!(
                        "{}:1: the #! line ends in a carriage return; save the script with LF line ends",
                        shown(path)
                    ));
                }
                let executable = std::path::absolute(path).cannot("find", path)?;
                Ok(Ok(Self::new(path.to_string_lossy().into_owned(), executable, limits)))
            }
            _ => Err(bad_request!(
                "{} is neither executable nor a source file ({})",
                shown(path),
                Language::EXTENSIONS
            )),
        }
    }

    /// Prepares a command. It will run in a scratch folder, so words that name files here become absolute.
    pub(crate) fn from_command(
        first: &OsString,
        rest: &[OsString],
        options: &BuildOptions,
        limits: Limits,
    ) -> Result<Built> {
        if rest.is_empty() && Path::new(first).is_file() || options.sanitize {
            return Self::from_file(Path::new(first), options, limits);
        }
        let executable = find_executable(Path::new(first))
            .ok_or_else(|| bad_request!("cannot find the command {}", shown(Path::new(first))))?;
        let words: Vec<_> = [first].into_iter().chain(rest).map(|word| word.to_string_lossy()).collect();
        let mut program = Self::new(words.join(" "), executable, limits);
        let anchored = |word: &OsString| {
            // A bare word that happens to name a folder is more likely a class or a subcommand.
            let is_path = Path::new(word).is_file()
                || Path::new(word).exists() && word.to_string_lossy().contains(['.', '/']);
            std::path::absolute(word)
                .ok()
                .filter(|_| is_path)
                .map_or_else(|| word.clone(), PathBuf::into_os_string)
        };
        program.arguments = rest.iter().map(anchored).collect();
        program.startup = program.startup.max(Startup::Interpreter);
        Ok(Ok(program))
    }

    fn new(name: String, executable: PathBuf, limits: Limits) -> Self {
        process::pass_on_limits(limits);
        let is_script = interpreter_line(&executable).is_some();
        let startup = if is_script { Startup::Interpreter } else { Startup::Native };
        Self {
            name,
            limits,
            startup,
            hint: None,
            can_be_sanitized: false,
            executable,
            arguments: Vec::new(),
            environment: Vec::new(),
            overhead_kb: 0,
        }
    }

    /// What may explain a failed run.
    pub(crate) fn hint(&self, run: &Run) -> Option<&'static str> {
        let sanitizing = match run.exit {
            Exit::Signal(_) => Some("--sanitize usually names the line"),
            Exit::OutOfTime => Some(
                "if it should be quick, try --sanitize: a missing return or a bad index can loop for ever",
            ),
            _ => None,
        };
        self.hint.or(sanitizing.filter(|_| self.can_be_sanitized))
    }

    fn exceeds_memory(&self, used_kb: u64) -> bool {
        used_kb > self.limits.memory_kb + self.overhead_kb
    }
}

impl std::fmt::Display for CompileError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} does not compile:\n{}", printable(&self.name), self.message)
    }
}

/// For a program that the command cannot do without.
impl From<CompileError> for Error {
    fn from(error: CompileError) -> Self {
        bad_request!("{error}")
    }
}

/// A script's first line, after the `#!`.
fn interpreter_line(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    std::fs::File::open(path).ok()?.take(256).read_to_end(&mut start).ok()?;
    Some(String::from_utf8_lossy(start.strip_prefix(b"#!")?).split('\n').next()?.to_owned())
}

fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

/// The absolute path of a command, looked up as a shell would.
fn find_executable(name: &Path) -> Option<PathBuf> {
    let found = if name.components().count() > 1 {
        Some(name.to_owned()).filter(|path| is_executable(path))
    } else {
        std::env::split_paths(&std::env::var_os("PATH")?)
            .map(|folder| folder.join(name))
            .find(|path| is_executable(path))
    };
    std::path::absolute(found?).ok()
}
