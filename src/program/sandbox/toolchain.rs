//! Finds the files of a compiler or an interpreter, wherever it is installed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use crate::base::lock::lock;
use crate::program::build::{find_executable, tool};

/// Compilers start these.
const COMPANION_TOOLS: [&str; 3] = ["cc", "ld", "java"];

/// The parts of a prefix that belong to its programs, where the rest may be the user's.
const PROGRAM_PARTS: [&str; 6] = ["bin", "include", "lib", "lib64", "libexec", "pyvenv.cfg"];

/// Prefixes that also hold credentials, or people's projects.
const SHARED_PREFIXES: [&str; 4] = [".cargo", ".local", "usr", "usr/local"];

const QUERY_TIME: Duration = Duration::from_secs(60);

/// How a tool is asked where it really is. A version manager's stand-in could not work that out in the sandbox.
#[derive(Clone, Copy, Debug)]
pub(in crate::program) struct Query {
    pub(in crate::program) arguments: &'static [&'static str],
    /// Starts each line that has a path. The first is the executable or its prefix, and others are libraries.
    pub(in crate::program) mark: &'static str,
}

#[derive(Clone)]
pub(in crate::program) struct Toolchain {
    pub(in crate::program) tool: PathBuf,
    pub(in crate::program) paths: Vec<PathBuf>,
}

impl Toolchain {
    /// The tool is asked only once, and never about any source.
    pub(in crate::program) fn of(tool: &Path, query: Option<Query>) -> Self {
        static KNOWN: Mutex<BTreeMap<PathBuf, Toolchain>> = Mutex::new(BTreeMap::new());
        lock(&KNOWN).entry(tool.to_owned()).or_insert_with(|| Self::find(tool, query)).clone()
    }

    fn find(given: &Path, query: Option<Query>) -> Self {
        let mut paths = query.map(|query| query.ask(given)).unwrap_or_default();
        let real = paths.first().and_then(|first| {
            find_executable(first).or_else(|| find_executable(&first.join("bin").join(given.file_name()?)))
        });
        let tool = real.unwrap_or_else(|| given.to_owned());
        let companions = COMPANION_TOOLS.iter().filter_map(|name| find_executable(name.as_ref()));
        paths.extend(companions.chain([tool.clone()]).flat_map(|tool| installation(&tool)));
        Self { tool, paths }
    }
}

impl Query {
    fn ask(self, tool: &Path) -> Vec<PathBuf> {
        let mut command = Command::new(tool);
        command.args(self.arguments).env_remove("PYTHONPATH");
        let said = tool::all_output(command, QUERY_TIME).unwrap_or_default();
        let said = String::from_utf8_lossy(&said);
        let paths = said.lines().filter_map(|line| line.trim().strip_prefix(self.mark)).map(PathBuf::from);
        paths.filter(|path| path.is_absolute()).collect()
    }
}

/// An executable, and what was installed with it: under the name that it was found by, and at the end of its links.
pub(in crate::program) fn installation(executable: &Path) -> Vec<PathBuf> {
    let users_folders: Vec<PathBuf> =
        std::env::home_dir().into_iter().chain(std::env::current_dir()).collect();
    let mut paths = vec![executable.to_owned()];
    for executable in [executable.to_owned()].into_iter().chain(executable.canonicalize()) {
        let folder =
            executable.parent().filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"));
        let Some(prefix) = folder.and_then(Path::parent) else { continue };
        let holds_more = SHARED_PREFIXES.iter().any(|name| prefix.ends_with(name))
            || users_folders.iter().any(|folder| folder.starts_with(prefix));
        if holds_more {
            paths.extend(PROGRAM_PARTS.map(|part| prefix.join(part)));
        } else {
            paths.push(prefix.to_owned());
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_is_opened_whole_only_if_it_holds_nothing_else() {
        let opens =
            |tool: &str, file: &Path| installation(tool.as_ref()).iter().any(|path| file.starts_with(path));
        assert!(opens("/nowhere/jdk/bin/java", "/nowhere/jdk/conf/security".as_ref()));
        assert!(opens("/nowhere/.cargo/bin/rustc", "/nowhere/.cargo/bin/rustup".as_ref()));
        assert!(!opens("/nowhere/.cargo/bin/rustc", "/nowhere/.cargo/credentials.toml".as_ref()));
        let here = std::env::current_dir().unwrap();
        assert!(!opens(here.join("bin/python").to_str().unwrap(), &here.join("solution.py")));
    }
}
