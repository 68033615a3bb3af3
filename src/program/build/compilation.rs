//! What building a source takes in any language.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{BuildOptions, Result, Source, cache, tool};
use crate::base::io::checksum::checksum_of_file;
use crate::base::io::temporary::Temporary;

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

/// One try at building a program.
pub(in crate::program) struct Build<'a> {
    /// The one with the entry point.
    pub(in crate::program) source: &'a Source,
    /// The program's other files in the same language.
    pub(in crate::program) companions: &'a [Source],
    pub(in crate::program) options: &'a BuildOptions,
    pub(in crate::program) tool: PathBuf,
    pub(in crate::program) flags: Vec<&'a str>,
}

impl Build<'_> {
    pub(in crate::program) fn has_default_flags(&self) -> bool {
        self.options.flags.is_none() && self.options.added_flags.is_empty()
    }

    pub(in crate::program) fn sources(&self) -> impl Iterator<Item = &Source> {
        [self.source].into_iter().chain(self.companions)
    }

    pub(in crate::program) fn command(&self) -> Command {
        Command::new(&self.tool)
    }

    /// Runs a compiler that writes in these folders, and gives its output.
    pub(in crate::program) fn run_in(&self, folders: &[&Path], command: Command) -> Result<Vec<u8>> {
        tool::run_on_source(command, self.options, folders)
    }

    /// Runs a tool that only reads the source, or its UTF-8 copy `script`, and gives its output.
    pub(in crate::program) fn check(&self, command: Command, script: &Path) -> Result<Vec<u8>> {
        let scratch = Temporary::scratch()?;
        tool::run_on_source(command, &self.options.reading([script.to_owned()]), &[scratch.path()])
    }

    /// Runs a tool on nothing of the program's, and gives its output.
    pub(in crate::program) fn run_trusted(&self, command: Command) -> Result<Vec<u8>> {
        tool::run(command, self.options.time_limit)
    }

    /// The folders to search for modules: `first`, those that were asked for, and any in `variable`.
    pub(in crate::program) fn search_path(&self, first: Option<&Path>, variable: &str) -> OsString {
        let mut folders = Vec::from_iter(first.map(Path::to_owned));
        folders.extend(self.options.include.iter().cloned());
        let inherited = std::env::var_os(variable).filter(|_| self.options.narrow_confinement().is_none());
        folders.extend(inherited.iter().flat_map(std::env::split_paths));
        // A folder with the separator in its name cannot be listed.
        folders.retain(|folder| std::env::join_paths([folder]).is_ok());
        std::env::join_paths(folders).unwrap_or_default()
    }

    /// The cache folder for this build, filled by `compile` if it is not there yet. `inputs` must hold
    /// whatever else the product depends on, beyond the tool, the flags and the sources.
    pub(in crate::program) fn cached(
        &self,
        inputs: impl std::fmt::Debug,
        compile: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        if let Some(folder) = &self.source.built_in {
            return compile(folder).map(|()| folder.clone());
        }
        let sources: Vec<_> = self.sources().map(|source| (&source.path, &source.text)).collect();
        let folders =
            (&self.options.include, std::env::current_dir().ok().filter(|_| !self.has_default_flags()));
        // What an unconfined compiler made may hold files that a confined one could not read.
        let is_confined = self.options.narrow_confinement().is_some();
        self.shared((folders, self.files_in_flags(), sources, is_confined, inputs), compile)
    }

    /// As [`cached`](Self::cached), for a product that serves every source with this tool and these flags.
    pub(in crate::program) fn shared(
        &self,
        inputs: impl std::fmt::Debug,
        compile: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let tool_file = self.tool.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
        let variables = BUILD_VARIABLES.map(std::env::var_os);
        cache::entry(&format!("{:?}", (&self.tool, tool_file, &self.flags, variables, inputs)), compile)
    }

    /// The checksums of what the flags name: objects, libraries, jars and files of more flags.
    fn files_in_flags(&self) -> Vec<String> {
        let mut files: Vec<PathBuf> =
            self.flags.iter().flat_map(|flag| std::env::split_paths(flag.trim_start_matches('@'))).collect();
        let values_of = |option: &'static str| {
            let indices = (0..self.flags.len()).filter(move |&at| self.flags[at].starts_with(option));
            indices.filter_map(move |at| {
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
        files.iter().filter(|file| file.is_file()).filter_map(|file| checksum_of_file(file).ok()).collect()
    }
}
