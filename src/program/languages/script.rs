//! What the languages that an interpreter runs share.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::program::build::{Build, BuildError, Result};
use crate::program::{Program, Startup};

/// For an interpreter that fails with no source at all.
pub(super) fn cannot_start(build: &Build<'_>) -> BuildError {
    let tool = build.tool.file_name().unwrap_or_default().into();
    if build.options.compiler.is_some() || build.options.flags.is_some() {
        return BuildError::UnsuitedTool(tool);
    }
    // A version manager's stand-in is there even if the version is not.
    BuildError::MissingTool(tool)
}

/// The source itself, or a UTF-8 copy of the same name.
pub(super) fn readable_script(build: &Build<'_>) -> Result<PathBuf> {
    let source = build.source;
    // Interpreters pass over a UTF-8 byte-order mark by themselves.
    if source.is_saved_cleanly || !source.is_rewritten && std::fs::read_to_string(&source.path).is_ok() {
        return Ok(source.path.clone());
    }
    let name = source.path.file_name().unwrap_or_default();
    Ok(build.cached((), |folder| source.copy_to(folder.join(name)).map(drop))?.join(name))
}

pub(super) fn interpreted(build: &Build<'_>, interpreter: PathBuf, script: PathBuf) -> Program {
    Program {
        startup: Startup::Interpreter,
        arguments: build.flags.iter().map(OsString::from).chain([script.into()]).collect(),
        environment: vec![("ONLINE_JUDGE", "1".into())],
        ..Program::new(interpreter)
    }
}
