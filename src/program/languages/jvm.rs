//! What the languages on the Java virtual machine share.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::{Crash, has_line};
use crate::base::io::plain_file::write_with_folders;
use crate::program::build::{Build, BuildError, Result, cache, find_executable, tool};
use crate::program::sys::UTF8_LOCALE;
use crate::program::{Launcher, Limits, Program, Runtime, Startup};

/// A judge prints UTF-8 and decimal points, whatever this machine's language is. Temporary files go in the scratch folder.
const OPTIONS: [&str; 8] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-DONLINE_JUDGE=true",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Djava.io.tmpdir=.",
];

const SERVER: &str = include_str!("SolverlabServer.java");
const SERVER_CLASS: &str = "SolverlabServer";
const SERVER_BUILD_TIME: Duration = Duration::from_secs(60);

const JVM: Runtime = Runtime {
    // One array must fit in the old generation, so that alone is as large as the limit.
    options: |limits| {
        vec![
            format!("-Xmx{}k", limits.memory_kb + young_generation_kb(limits)),
            format!("-XX:MaxNewSize={}k", young_generation_kb(limits)),
            format!("-Xss{}k", stack_kb(limits)),
        ]
    },
    overhead_kb: |limits| (256 << 10) + young_generation_kb(limits) + 2 * stack_kb(limits),
};

fn young_generation_kb(limits: Limits) -> u64 {
    (limits.memory_kb / 4).max(4 << 10)
}

/// The JVM makes its own stacks, so the system's limit does not bind it.
fn stack_kb(limits: Limits) -> u64 {
    limits.memory_kb.clamp(64 << 10, 256 << 10)
}

pub(super) fn crash(stderr: &str) -> Option<Crash> {
    let reporters = ["Exception in thread", "Exception: ", "Caused by: "];
    if reporters.iter().any(|start| has_line(stderr, start, "java.lang.OutOfMemoryError")) {
        return Some(Crash::OutOfMemory);
    }
    if reporters.iter().any(|start| has_line(stderr, start, "java.lang.StackOverflowError")) {
        return Some(Crash::StackOverflow);
    }
    if !has_line(stderr, "Exception in thread \"", "")
        && !has_line(stderr, "Error: Could not find or load", "")
    {
        return None;
    }
    let misses_a_file =
        ["FileNotFoundException", "NoSuchFileException"].iter().any(|name| stderr.contains(name));
    Some(if misses_a_file { Crash::MissingFile } else { Crash::Exception })
}

/// The program that was built in `folder`. `code` is a folder of classes, or a jar that names its own main class.
pub(super) fn program(
    build: &Build<'_>,
    folder: &Path,
    code: PathBuf,
    class: Option<String>,
) -> Result<Program> {
    let java = tool_beside(&build.tool, "java").or_else(|| find_executable(Path::new("java")));
    let java = java.ok_or_else(|| BuildError::MissingTool("java".into()))?;
    let start: Vec<OsString> = match &class {
        Some(class) => vec!["-cp".into(), code.clone().into(), class.into()],
        None => vec!["-jar".into(), code.clone().into()],
    };
    let arguments: Vec<OsString> = OPTIONS.into_iter().map(OsString::from).chain(start).collect();

    let own_arguments = arguments.len();
    let launcher = tool_beside(&java, "javac").map(|javac| {
        Launcher::new(move |program| {
            let mut arguments = OPTIONS.map(OsString::from).to_vec();
            arguments.extend(["-cp".into(), built_server(&javac)?.into(), SERVER_CLASS.into()]);
            arguments.extend([code.clone().into(), class.clone().unwrap_or_default().into()]);
            arguments.extend_from_slice(&program.arguments[own_arguments..]);
            Ok(arguments)
        })
    });
    Ok(Program {
        build: Some(folder.to_owned()),
        runtime: JVM,
        launcher,
        startup: Startup::VirtualMachine,
        arguments,
        environment: vec![(UTF8_LOCALE.0, UTF8_LOCALE.1.into())],
        ..Program::new(java)
    })
}

/// Another tool of the same installation.
fn tool_beside(tool: &Path, name: &str) -> Option<PathBuf> {
    find_executable(&dunce::canonicalize(tool).ok()?.with_file_name(name))
}

/// The folder that holds the warm server's class.
fn built_server(javac: &Path) -> Result<PathBuf> {
    cache::entry(&format!("{javac:?} {SERVER}"), |folder| {
        let source = folder.join(SERVER_CLASS).with_extension("java");
        write_with_folders(&source, SERVER)?;
        let mut command = Command::new(javac);
        command.arg(source);
        tool::run(command, SERVER_BUILD_TIME).map(drop)
    })
}
