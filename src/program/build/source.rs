//! What building a source file takes in any language.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::language::Language;
use super::{BuildError, BuildOptions, Result, cache, find_executable, tool};
use crate::error::{Context, bad_request};
use crate::io::decode::decode;
use crate::io::fingerprint::fingerprint_of_file;
use crate::io::plain_file::write_with_folders;
use crate::io::text::shown;
use crate::program::{Habits, Program};

const MAX_SOURCE_BYTES: u64 = 16 << 20;

/// The variables that can change what a compiler makes.
const BUILD_VARIABLES: [&str; 9] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "CLASSPATH",
    "JDK_JAVAC_OPTIONS",
    "GOFLAGS",
    "GOARCH",
    "GOOS",
];

pub(super) struct Source {
    /// Absolute.
    pub(super) path: PathBuf,
    pub(super) text: String,
    /// Whether the file is plain UTF-8. If not, a converted copy is used.
    pub(super) is_saved_cleanly: bool,
    pub(super) has_byte_order_mark: bool,
    /// For an edited text, the folder that takes the place of the cache.
    pub(super) built_in: Option<PathBuf>,
}

impl Source {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes));
        read.cannot("read", path).map_err(BuildError::Unusable)?;
        if bytes.len() as u64 > MAX_SOURCE_BYTES {
            return Err(BuildError::Unusable(bad_request!(
                "{} is over the limit of 16 MB for a source",
                shown(path)
            )));
        }
        let text = decode(&bytes).into_owned();
        Ok(Self {
            path: std::path::absolute(path).cannot("find", path)?,
            is_saved_cleanly: text.as_bytes() == bytes,
            has_byte_order_mark: encoding_rs::Encoding::for_bom(&bytes).is_some(),
            built_in: None,
            text,
        })
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Writes it as UTF-8.
    pub(super) fn copy_to(&self, path: PathBuf) -> Result<PathBuf> {
        write_with_folders(&path, &self.text)?;
        Ok(path)
    }

    pub(super) fn has_entry_point(&self, language: &Language) -> bool {
        let text = self.text.split_whitespace().collect::<Vec<_>>().join(" ").replace(" (", "(");
        let starts_a_word =
            |at: usize| !text[..at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        text.match_indices(language.entry_point).any(|(at, _)| starts_a_word(at))
    }

    fn habits(&self) -> Habits {
        const REDIRECTS: [&str; 6] =
            ["freopen(", "ifstream", "stdin=open(", "System.setIn(", "FileInputStream(", "FileReader("];
        let code = self.text.lines().map(|line| line.replace(' ', ""));
        let mut code =
            code.filter(|line| !line.starts_with("//") && !line.starts_with('#') && !line.contains("open(0"));
        let redirects = code.any(|line| REDIRECTS.iter().any(|call| line.contains(call)));
        let mut before_stdin = self.text.match_indices("dev/stdin").map(|(at, _)| &self.text[..at]);
        Habits {
            opens_a_file: redirects && !self.text.contains("ONLINE_JUDGE"),
            reads_relative_stdin: before_stdin.any(|before| !before.ends_with('/') || before.ends_with("./")),
        }
    }
}

pub(super) struct Build<'a> {
    /// The one with the entry point.
    pub(super) source: &'a Source,
    /// The program's other files in the same language.
    pub(super) companions: &'a [Source],
    pub(super) options: &'a BuildOptions,
    pub(super) tool: PathBuf,
    pub(super) flags: Vec<&'a str>,
    pub(super) has_usual_flags: bool,
}

pub(super) fn build(
    source: &Source,
    companions: &[Source],
    language: &'static Language,
    options: &BuildOptions,
) -> Result<Program> {
    let language = language.dialect_of(&source.text, options.allows_older_standards);
    let tool = find_tool(language, options)?;
    let with_flags = |flags: Vec<&str>, has_usual_flags| {
        Build { source, companions, options, tool: tool.clone(), flags, has_usual_flags }.program(language)
    };
    if let Some(flags) = &options.flags {
        return with_flags(flags.iter().map(String::as_str).collect(), false);
    }
    let mut error = match with_flags(language.usual_flags.split_whitespace().collect(), true) {
        Err(BuildError::DoesNotCompile(error)) if !tool::is_over_a_limit(&error) => error,
        other => return other,
    };
    for flags in language.older_flags {
        if let Ok(program) = with_flags(flags.split_whitespace().collect(), true) {
            if options.allows_older_standards {
                return Ok(program);
            }
            error.older_flags = Some(flags);
            break;
        }
    }
    Err(BuildError::DoesNotCompile(error))
}

pub(super) fn find_tool(language: &Language, options: &BuildOptions) -> Result<PathBuf> {
    let names: Vec<&Path> = match &options.compiler {
        Some(compiler) => vec![compiler],
        None => language.tools.iter().map(Path::new).collect(),
    };
    names
        .iter()
        .find_map(|name| find_executable(name))
        .ok_or_else(|| BuildError::MissingTool(names[0].to_owned()))
}

impl Build<'_> {
    pub(super) fn program(&self, language: &Language) -> Result<Program> {
        let mut program = (language.build)(self)?;
        (program.is_from_source, program.habits) = (true, self.source.habits());
        if !self.sources().all(|source| super::launcher::keeps_to_one_process(&source.text)) {
            program.launcher = None;
        }
        Ok(program)
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = &Source> {
        [self.source].into_iter().chain(self.companions)
    }

    pub(super) fn command(&self) -> Command {
        Command::new(&self.tool)
    }

    /// Runs a compiler, and gives its output.
    pub(super) fn run(&self, command: Command) -> Result<Vec<u8>> {
        tool::run(command, self.options.time_limit)
    }

    /// The folders to search for modules: its own, those that were asked for, and any in `variable`.
    pub(super) fn search_path(&self, variable: &str) -> OsString {
        let mut folders = vec![self.source.folder().to_owned()];
        folders.extend(self.options.include.iter().cloned());
        folders.extend(std::env::var_os(variable).iter().flat_map(std::env::split_paths));
        // A folder with the separator in its name cannot be listed.
        folders.retain(|folder| std::env::join_paths([folder]).is_ok());
        std::env::join_paths(folders).unwrap_or_default()
    }

    /// The cache folder for this build, filled by `compile` if it is not there yet. `inputs` must hold
    /// whatever else the product depends on, beyond the tool, the flags and the sources.
    pub(super) fn cached(
        &self,
        inputs: impl std::fmt::Debug,
        compile: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        if let Some(folder) = &self.source.built_in {
            return compile(folder).map(|()| folder.clone());
        }
        let tool = (
            &self.tool,
            self.tool.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok())),
        );
        let sources: Vec<_> = self.sources().map(|source| (&source.path, &source.text)).collect();
        let settings = (
            &self.flags,
            &self.options.include,
            BUILD_VARIABLES.map(std::env::var_os),
            std::env::current_dir().ok().filter(|_| !self.has_usual_flags),
        );
        cache::entry(&format!("{:?}", (tool, settings, self.files_in_flags(), sources, inputs)), compile)
    }

    /// The fingerprints of what the flags name: objects, libraries, jars and files of more flags.
    fn files_in_flags(&self) -> Vec<String> {
        let mut files: Vec<PathBuf> =
            self.flags.iter().flat_map(|flag| std::env::split_paths(flag.trim_start_matches('@'))).collect();
        let values_of = |option: &'static str| {
            let places = (0..self.flags.len()).filter(move |&at| self.flags[at].starts_with(option));
            places.filter_map(move |at| {
                if self.flags[at] == option {
                    self.flags.get(at + 1).copied()
                } else {
                    self.flags[at].get(option.len()..)
                }
            })
        };
        for folder in values_of("-L") {
            for library in values_of("-l") {
                files.extend(
                    ["a", "so"].map(|extension| Path::new(folder).join(format!("lib{library}.{extension}"))),
                );
            }
        }
        files.iter().filter(|file| file.is_file()).filter_map(|file| fingerprint_of_file(file).ok()).collect()
    }
}
