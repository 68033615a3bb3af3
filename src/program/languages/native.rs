//! What the languages that compile to an executable share.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::base::io::checksum::checksum_of_file;
use crate::base::io::plain_file::write_with_folders;
use crate::program::build::tool::files_named;
use crate::program::build::{Build, BuildError, Result, cache};
use crate::program::{Launcher, Program};

/// For `--sanitize`. Line numbers are all the debugging information that a report needs.
pub(super) const SANITIZERS: [&str; 4] =
    ["-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"];

const SERVER: &str = include_str!("server.c");
pub(super) const SERVER_OBJECT: &str = "server.o";

/// Puts the server into a build's folder, to be linked in. `None` if this C compiler cannot build it, which only makes
/// the program start afresh.
pub(super) fn server_object(build: &Build<'_>, c_compiler: &Path, folder: &Path) -> Option<PathBuf> {
    let compile = |shared: &Path| {
        write_with_folders(&shared.join("server.c"), SERVER)?;
        let mut command = Command::new(c_compiler);
        command
            .args(["-x", "c", "-O2", "-fPIC", "-c", "server.c", "-o", SERVER_OBJECT])
            .current_dir(shared)
            .env("TMPDIR", shared);
        build.run_trusted(command).map(drop)
    };
    let object = folder.join(SERVER_OBJECT);
    std::fs::copy(build.shared(SERVER, compile).ok()?.join(SERVER_OBJECT), &object).ok().map(|_| object)
}

pub(super) fn executable_name() -> String {
    format!("program{}", std::env::consts::EXE_SUFFIX)
}

/// Links with the `wanted` flags if it can, as not every toolchain has them.
pub(super) fn link(
    build: &Build<'_>,
    folder: &Path,
    wanted: &[&str],
    compiler: impl Fn() -> Result<Command>,
) -> Result<()> {
    let mut command = compiler()?;
    command.args(wanted);
    // A fault in the source has a line number, and linking otherwise would not mend it.
    let has_line_number = |line: &str| {
        let location = line.split_once(": error").and_then(|(location, _)| location.rsplit_once(':'));
        line.starts_with("error[") || location.is_some_and(|(_, number)| number.parse::<u32>().is_ok())
    };
    match build.run_in(&[folder], command) {
        Err(BuildError::DoesNotCompile(error))
            if !wanted.is_empty() && !error.message.lines().any(has_line_number) && !error.was_stopped =>
        {
            build.run_in(&[folder], compiler()?).map(drop)
        }
        result => result.map(drop),
    }
}

/// A wrapper such as rustup's stays the same when the compiler behind it changes.
pub(super) fn version(build: &Build<'_>, flag: &str) -> Option<Vec<u8>> {
    let mut command = build.command();
    command.arg(flag);
    build.run_trusted(command).ok()
}

/// The checksums of the files that a build reads, as the compiler lists them when given `flag`.
pub(super) fn files_read(
    build: &Build<'_>,
    compiler: impl Fn(&Path) -> Result<Command>,
    flag: &str,
) -> Result<Vec<String>> {
    let draft = cache::draft()?;
    let mut command = compiler(draft.path())?;
    command.arg(flag);
    match build.run_in(&[draft.path()], command) {
        Ok(rules) => Ok(files_named(&rules)
            .iter()
            .filter(|file| file.is_file())
            .filter_map(|file| checksum_of_file(file).ok())
            .collect()),
        // With no list, no earlier build can be trusted.
        Err(BuildError::DoesNotCompile(error)) if !error.was_stopped => {
            Ok(vec![format!("{:?}", std::time::SystemTime::now())])
        }
        Err(error) => Err(error),
    }
}

/// It starts warm if the server lies beside it, and so was linked into it.
pub(super) fn executable_in(folder: PathBuf) -> Program {
    let launcher =
        folder.join(SERVER_OBJECT).exists().then(|| Launcher::new(|program| Ok(program.arguments.clone())));
    Program { build: Some(folder.clone()), launcher, ..Program::new(folder.join(executable_name())) }
}
