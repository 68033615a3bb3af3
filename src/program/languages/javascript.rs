//! JavaScript, on Node.js.

use std::ffi::OsStr;

use super::script::{cannot_start, interpreted, readable_script};
use super::{Crash, Language, Query, has_line};
use crate::program::build::{Build, BuildError, Result};
use crate::program::{Launcher, Program, Runtime, sys};

pub(super) const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    package_name: "javascript",
    extensions: &["js", "cjs", "mjs"],
    tools: &["node", "nodejs"],
    query: Some(Query { arguments: &["-p", "process.execPath"], mark: "" }),
    build,
    crash,
    error_marks: &["Error:", "Error ["],
    ..Language::PLAIN
};

const SERVER: &str = include_str!("server.js");

const NODE: Runtime = Runtime {
    options: |limits| {
        vec![
            format!("--max-old-space-size={}", limits.memory_kb >> 10),
            format!("--stack-size={}", limits.stack_kb() / 2),
        ]
    },
    overhead_kb: |_| 128 << 10,
};

fn crash(stderr: &str) -> Option<Crash> {
    if has_line(stderr, "FATAL ERROR: ", "heap out of memory") {
        return Some(Crash::OutOfMemory);
    }
    if has_line(stderr, "RangeError: ", "call stack size") {
        return Some(Crash::StackOverflow);
    }
    if has_line(stderr, "Error", "Cannot find module") || stderr.contains("[ERR_MODULE_NOT_FOUND]") {
        return Some(Crash::MissingModule);
    }
    let crash = if stderr.contains("ENOENT") { Crash::MissingFile } else { Crash::Exception };
    has_line(stderr, "Node.js v", "").then_some(crash)
}

fn build(build: &Build<'_>) -> Result<Program> {
    let script = readable_script(build)?;
    let check = |arguments: [&OsStr; 2]| {
        let mut command = build.command();
        command.args(&build.flags).args(arguments);
        build.check(command, &script)
    };
    match check(["--check".as_ref(), script.as_ref()]) {
        Err(BuildError::DoesNotCompile(_)) if check(["-e", "0"].map(OsStr::new)).is_err() => {
            return Err(cannot_start(build));
        }
        result => result?,
    };
    let mut program = interpreted(build, build.tool.clone(), script);
    program.runtime = NODE;
    // The server runs a script as CommonJS.
    let is_module =
        build.source.path.extension() == Some("mjs".as_ref()) || has_line(&build.source.text, "import ", "");
    let launcher =
        Launcher::new(|program| Ok([&["-e".into(), SERVER.into()], &program.arguments[..]].concat()));
    program.launcher = (sys::CAN_FORK && build.flags.is_empty() && !is_module).then_some(launcher);
    program.environment.push(("NODE_PATH", build.search_path(Some(build.source.folder()), "NODE_PATH")));
    Ok(program)
}
