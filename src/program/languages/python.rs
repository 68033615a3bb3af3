//! Languages that an interpreter runs.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::Launcher;
use super::source::Build;
use super::{BuildError, Result, find_executable};
use crate::program::sys::path_from_bytes;
use crate::program::{Program, Runtime, Startup};

/// Checks a source's syntax, and then prints the real interpreter, since version managers put a slow shell script in
/// front of it.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    [compile(open(name, 'rb').read(), name, 'exec') for name in sys.argv[1:]]; print(sys.executable)";

pub(super) fn python(build: &Build<'_>) -> Result<Program> {
    let source = build.source;
    // An editor may have saved a source in another encoding than the UTF-8 that it declares.
    let names_another = |line: &str| declares_encoding(line) && !line.to_ascii_lowercase().contains("utf");
    let script = if source.built_in.is_none()
        && !source.has_byte_order_mark
        && source.text.lines().take(2).any(names_another)
    {
        source.path.clone()
    } else {
        readable_script(build)?
    };
    let check = |scripts: &[&PathBuf]| {
        let mut command = build.command();
        command.args(&build.flags).args(["-c", PYTHON_CHECK]).args(scripts);
        build.run(command)
    };
    let interpreter = match check(&[&script]) {
        Err(BuildError::DoesNotCompile(_)) if check(&[]).is_err() => return Err(cannot_start(build)),
        result => find_executable(&path_from_bytes(result?.trim_ascii())),
    };
    let mut program = interpreted(build, interpreter.unwrap_or_else(|| build.tool.clone()), script);
    program.launcher = crate::program::sys::CAN_FORK.then_some(Launcher::Python(build.flags.len()));
    program
        .environment
        .extend([("PYTHONDONTWRITEBYTECODE", "1".into()), ("PYTHONPATH", build.search_path("PYTHONPATH"))]);
    Ok(program)
}

/// For an interpreter that fails with no source at all.
fn cannot_start(build: &Build<'_>) -> BuildError {
    let tool = build.tool.file_name().unwrap_or_default().into();
    if build.options.compiler.is_some() || build.options.flags.is_some() {
        return BuildError::UnsuitedTool(tool);
    }
    // A version manager's stand-in is there even if the version is not.
    BuildError::MissingTool(tool)
}

/// Whether Python takes a line for a declaration such as `# coding: latin-1`.
fn declares_encoding(line: &str) -> bool {
    let names_one = |rest: &str| {
        rest.strip_prefix([':', '='])
            .is_some_and(|name| name.trim_start().starts_with(|c: char| c.is_ascii_alphanumeric()))
    };
    line.trim_start().starts_with('#') && line.split("coding").skip(1).any(names_one)
}

pub(super) fn javascript(build: &Build<'_>) -> Result<Program> {
    let script = readable_script(build)?;
    let check = |arguments: [&OsStr; 2]| {
        let mut command = build.command();
        command.args(&build.flags).args(arguments);
        build.run(command)
    };
    match check(["--check".as_ref(), script.as_ref()]) {
        Err(BuildError::DoesNotCompile(_)) if check(["-e", "0"].map(OsStr::new)).is_err() => {
            return Err(cannot_start(build));
        }
        result => result?,
    };
    let mut program = interpreted(build, build.tool.clone(), script);
    program.runtime = Runtime::Node;
    program.environment.push(("NODE_PATH", build.search_path("NODE_PATH")));
    Ok(program)
}

/// The source itself, or a UTF-8 copy of the same name.
fn readable_script(build: &Build<'_>) -> Result<PathBuf> {
    let source = build.source;
    // Interpreters pass over a UTF-8 byte-order mark by themselves.
    if source.is_saved_cleanly || source.built_in.is_none() && std::fs::read_to_string(&source.path).is_ok() {
        return Ok(source.path.clone());
    }
    let name = source.path.file_name().unwrap_or_default();
    Ok(build.cached((), |folder| source.copy_to(folder.join(name)).map(drop))?.join(name))
}

fn interpreted(build: &Build<'_>, interpreter: PathBuf, script: PathBuf) -> Program {
    Program {
        startup: Startup::Interpreter,
        arguments: build.flags.iter().map(OsString::from).chain([script.into()]).collect(),
        environment: vec![("ONLINE_JUDGE", "1".into())],
        ..Program::new(interpreter)
    }
}
