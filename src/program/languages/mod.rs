//! The languages whose source can be run. All that is known of one is in its file here.

mod blocks;
mod c;
mod go;
mod java;
mod java_outline;
mod javascript;
mod jvm;
mod kotlin;
mod native;
mod precompiled;
mod python;
pub(super) mod python_schemata;
mod rust;
pub(crate) mod scan;
pub(super) mod schemata;
mod script;
pub(super) mod trace;

use std::path::{Path, PathBuf};

use super::Program;
use super::build::{Build, BuildError, BuildOptions, Result, Source, find_executable};
use super::sandbox::toolchain::{Query, Toolchain};
pub(super) use rust::RUST;
pub(crate) use scan::Syntax;

const LANGUAGES: [&Language; 9] = [
    &c::C,
    &c::CPP,
    &rust::RUST,
    &go::GO,
    &java::JAVA,
    &kotlin::KOTLIN,
    &python::PYTHON,
    &python::PYTHON_2,
    &javascript::JAVASCRIPT,
];

/// A source that names one of these may leave a process behind, or depend on being one or on how one ends, so it never
/// starts warm.
const PROCESS_WORDS: [&str; 10] = [
    "__del__",
    "weakref",
    "fork",
    "popen",
    "system(",
    "subprocess",
    "multiprocessing",
    "concurrent.futures",
    "getppid",
    "spawn",
];

/// A file's name and its text.
pub(crate) type SourceFile = (String, String);

#[derive(Debug)]
pub(crate) struct Language {
    name: &'static str,
    /// What problem packages call it.
    pub(super) package_name: &'static str,
    extensions: &'static [&'static str],
    /// The compilers or interpreters to look for, in order.
    tools: &'static [&'static str],
    /// How its tool is asked where it is installed.
    query: Option<Query>,
    /// The flags that the user's replace.
    pub(super) default_flags: &'static str,
    /// For other standards, in the order in which they are tried.
    pub(super) other_flags: &'static [&'static str],
    /// The tokens that open the entry point, with spaces between them. Empty if any file can be run.
    pub(super) entry_point: &'static str,
    /// A source that does nothing.
    pub(super) empty_program: &'static str,
    /// Builds a source.
    build: fn(&Build<'_>) -> Result<Program>,
    /// Another version of the language, if a source asks for it or, being allowed to be old, plainly needs it.
    version_for: fn(source: &str, may_be_old: bool) -> Option<&'static Language>,
    /// Reads from a program's stderr why its runtime ended it.
    crash: fn(stderr: &str) -> Option<Crash>,
    /// What its runtime puts on the line of stderr that states an error.
    error_marks: &'static [&'static str],
    /// How its source is cut into tokens, if mutants can be made of it.
    pub(crate) syntax: Option<Syntax>,
    /// How its validators and checkers are fitted to a package.
    pub(crate) for_packages: Option<PackageAdapters>,
}

/// Why a runtime ended a program, the most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Crash {
    OutOfMemory,
    StackOverflow,
    MissingModule,
    MissingFile,
    /// Any other uncaught exception.
    Exception,
}

/// Each gives the files of a program that follows Kattis's convention, for a source that follows another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackageAdapters {
    pub(crate) validator: fn(source: &str, extension: &str) -> Vec<SourceFile>,
    pub(crate) checker: fn(source: &str, extension: &str, CheckerScoring) -> Vec<SourceFile>,
}

/// How a checker gives partial credit. Its adapter has the name in place of `Unset`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CheckerScoring {
    None,
    /// By testlib's `quitp`, for a right answer too.
    Points,
    /// By `quitp` for less than a plain `ok`, which counts as 1.
    Shares,
    /// In the convention of CMS.
    Cms,
}

impl CheckerScoring {
    fn set_in(self, adapter: &str) -> String {
        adapter.replace("Unset", &format!("{self:?}"))
    }
}

impl Language {
    /// The syntax by which names are found in its sources, even if it has no mutants.
    pub(super) fn lexer(&self) -> Syntax {
        self.syntax.unwrap_or(Syntax::Java)
    }

    /// What a language has unless it says otherwise.
    const PLAIN: Self = Self {
        name: "",
        package_name: "",
        extensions: &[],
        tools: &[],
        query: None,
        default_flags: "",
        other_flags: &[],
        entry_point: "",
        empty_program: "",
        build: |_| Err(BuildError::UnknownLanguage),
        version_for: |_, _| None,
        crash: |_| None,
        error_marks: &[],
        syntax: None,
        for_packages: None,
    };

    pub(crate) fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        // Case matters only for `.C`.
        let with =
            |extension: &str| LANGUAGES.into_iter().find(|language| language.extensions.contains(&extension));
        with(extension).or_else(|| with(&extension.to_ascii_lowercase()))
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        self.name == other.name
    }

    /// Builds a source, under another standard if the default one fails and that is allowed.
    pub(super) fn build_source(
        &'static self,
        source: &Source,
        companions: &[Source],
        options: &BuildOptions,
    ) -> Result<Program> {
        let language = (self.version_for)(&source.text, options.allows_other_standards).unwrap_or(self);
        let tool = language.tool(options)?;
        let options = &match options.narrow_confinement() {
            Some(_) => options.reading(language.toolchain(options)?.paths),
            None => options.clone(),
        };
        let with_flags = |flags: Vec<&str>| {
            let flags = flags.into_iter().chain(options.added_flags.iter().map(String::as_str)).collect();
            language.build_exactly(&Build { source, companions, options, tool: tool.clone(), flags })
        };
        if let Some(flags) = &options.flags {
            return with_flags(flags.iter().map(String::as_str).collect());
        }
        let mut error = match with_flags(language.default_flags.split_whitespace().collect()) {
            Err(BuildError::DoesNotCompile(error)) if !error.was_stopped => error,
            other => return other,
        };
        for flags in language.other_flags {
            if let Ok(program) = with_flags(flags.split_whitespace().collect()) {
                if options.allows_other_standards {
                    return Ok(program);
                }
                error.hint = Some(crate::base::hint::Hint::OtherStandard(flags));
                break;
            }
        }
        Err(BuildError::DoesNotCompile(error))
    }

    /// Builds with just this tool and these flags.
    pub(super) fn build_exactly(&self, build: &Build<'_>) -> Result<Program> {
        let mut program = (self.build)(build)?.under(build.options);
        program.is_from_source = true;
        program.habits = build.source.habits(self.lexer());
        if build.sources().any(|source| PROCESS_WORDS.iter().any(|word| source.text.contains(word))) {
            program.launcher = None;
        }
        Ok(program)
    }

    /// The compiler or interpreter to build with.
    pub(super) fn tool(&self, options: &BuildOptions) -> Result<PathBuf> {
        match options.narrow_confinement() {
            Some(_) => Ok(self.toolchain(options)?.tool),
            None => self.find_tool(options),
        }
    }

    pub(super) fn toolchain(&self, options: &BuildOptions) -> Result<Toolchain> {
        Ok(Toolchain::of(&self.find_tool(options)?, self.query))
    }

    fn find_tool(&self, options: &BuildOptions) -> Result<PathBuf> {
        let names: Vec<&Path> = match &options.compiler {
            Some(compiler) => vec![compiler],
            None => self.tools.iter().map(Path::new).collect(),
        };
        let found = names.iter().find_map(|name| find_executable(name));
        found.ok_or_else(|| BuildError::MissingTool(names[0].to_owned()))
    }
}

/// Such as `.c, .cpp`.
pub(super) fn extensions() -> String {
    LANGUAGES.map(|language| format!(".{}", language.extensions[0])).join(", ")
}

/// Every language is asked, since an executable's is not known.
pub(super) fn crash_in(stderr: &str) -> Option<Crash> {
    LANGUAGES.iter().filter_map(|language| (language.crash)(stderr)).min()
}

/// Whether a line of stderr states an error, in any language.
pub(super) fn states_an_error(line: &str) -> bool {
    LANGUAGES.iter().flat_map(|language| language.error_marks).any(|mark| line.contains(mark))
}

/// Whether some line starts with `start` and has `part`. A mere mention within a line is no report.
fn has_line(stderr: &str, start: &str, part: &str) -> bool {
    stderr.lines().any(|line| line.starts_with(start) && line.contains(part))
}
