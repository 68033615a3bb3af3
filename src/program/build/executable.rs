//! Finds commands, and tells whether the system can run a file.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::{BuildError, Result};
use crate::base::error::error;
use crate::base::io::text::shown;

/// A file that the system can run, by its absolute path. Being marked executable is not enough.
pub(in crate::program) fn runnable(path: &Path) -> Result<PathBuf> {
    let executable = find_executable(&Path::new(".").join(path)).ok_or(BuildError::UnknownLanguage)?;
    let Some(line) = interpreter_line(path) else {
        let is_text = !start_of(path).contains(&0);
        return if is_text && path.extension().is_some_and(|extension| extension != "sh") {
            Err(BuildError::UnknownLanguage)
        } else {
            Ok(executable)
        };
    };
    if line.ends_with('\r') {
        let why = "the #! line ends in a carriage return; save the script with LF line ends";
        return Err(BuildError::Unusable(error!(Build, "{}:1: {why}", shown(path))));
    }
    // `env` would report a missing interpreter as the script's own failure.
    match line.split_whitespace().map(Path::new).collect::<Vec<_>>()[..] {
        [env, tool] if env.ends_with("env") && find_executable(tool).is_none() => {
            Err(BuildError::MissingTool(tool.to_owned()))
        }
        _ => Ok(executable),
    }
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    // A file may be executable and yet unreadable.
    let _ = std::fs::File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    start
}

/// A script's first line, after the `#!`.
pub(in crate::program) fn interpreter_line(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(start_of(path).strip_prefix(b"#!")?).split('\n').next()?.to_owned())
}

/// The absolute path of a command, looked up as a shell would.
pub(in crate::program) fn find_executable(name: &Path) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

/// The command on the `PATH` that a script's first line names. The script's own path for it is not believed.
pub(super) fn interpreter_of(script: &Path) -> Option<PathBuf> {
    let line = interpreter_line(script)?;
    let mut names = line.split_whitespace().filter_map(|word| Path::new(word).file_name());
    find_executable(names.find(|&name| name != "env")?.as_ref())
}
