//! Runs a compiler, and reads what it says.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::{BuildError, BuildOptions, CompileError, Result};
use crate::base::error::{Context, error};
use crate::base::hint::Hint;
use crate::base::io::text::safe_lines;
use crate::program::reports_denial;
use crate::program::run::quota::Quota;
use crate::program::run::watch::{Allowance, TICK, Watch};
use crate::program::sys::{self, Confined, Exit, Launch, Process, Ruleset};

const LINES_SHOWN: usize = 40;

const STACK_KB: u64 = 64 << 10;
const MEMORY_KB: u64 = 4 << 20;

/// A confined compiler gets this much more disk than a program, which a Cargo project with its dependencies needs.
const BUILD_BYTES: u64 = 768 << 20;

/// What a compiler says when the fault is the disk's.
const DISK_FAULTS: [&str; 3] = ["no space left on device", "quota exceeded", "file size limit exceeded"];

/// What GCC, clang and their linkers say of faults that have a usual cure.
const KNOWN_COMPLAINTS: [(&str, Hint); 4] = [
    (".h: No such file", Hint::IncludeFolder),
    (".h' file not found", Hint::IncludeFolder),
    ("relocation truncated", Hint::ArraysTooLargeToLink),
    ("relocation overflow", Hint::ArraysTooLargeToLink),
];

/// Runs a compiler on our own text, and gives its output.
pub(in crate::program) fn run(command: Command, time_limit: Duration) -> Result<Vec<u8>> {
    Ok(run_within(command, time_limit, None)?.0)
}

/// As [`run`], with its stderr too.
pub(in crate::program) fn all_output(command: Command, time_limit: Duration) -> Result<Vec<u8>> {
    run_within(command, time_limit, None).map(|(stdout, stderr)| [stdout, stderr].concat())
}

/// Runs a compiler on a program's source. If that is someone else's, it may write only in `folders`, and keeps its
/// temporary files in the first.
pub(in crate::program) fn run_on_source(
    mut command: Command,
    options: &BuildOptions,
    folders: &[&Path],
) -> Result<Vec<u8>> {
    let Some(confinement) = options.narrow_confinement() else { return run(command, options.time_limit) };
    // Its cache lies outside.
    command.env("CCACHE_DISABLE", "1");
    confinement.set_environment(&mut command, folders[0]);
    let ruleset = Ruleset::new(&confinement.rights(&[], folders)).cannot("confine", command.get_program())?;
    match run_within(
        command,
        options.time_limit,
        Some((&ruleset, Quota::new(folders[0].to_owned(), BUILD_BYTES))),
    ) {
        Err(BuildError::DoesNotCompile(error)) if reports_denial(error.message.as_bytes()) => {
            Err(BuildError::DoesNotCompile(CompileError { hint: Some(Hint::CompilerDenied), ..error }))
        }
        result => Ok(result?.0),
    }
}

/// Gives its stdout and its stderr.
fn run_within(
    command: Command,
    time_limit: Duration,
    sandbox: Option<(&Ruleset, Quota)>,
) -> Result<(Vec<u8>, Vec<u8>)> {
    let tool = command.get_program().to_owned();
    let (ruleset, quota) = sandbox.unzip();
    let start = || {
        let launch = Launch::new(command, sys::nameless_file()?, STACK_KB);
        Process::start(Launch { confined: ruleset.map(Confined::Itself), ..launch })
    };
    let mut process = start().cannot("run", &tool)?;
    let mut watch = Watch::of_run(
        Allowance { cpu: time_limit, backstop: time_limit, memory_kb: MEMORY_KB, quota },
        false,
    );
    while !process.has_ended {
        process.pump(TICK).cannot("read from", &tool)?;
        match watch.check(&process, false)? {
            Some(Exit::OutOfTime) => {
                return Err(stopped(format!("time limit of {time_limit:?}"), Some(Hint::CompileTimeLimit)));
            }
            Some(Exit::OutOfMemory) => {
                return Err(stopped(format!("memory limit of {} GB", MEMORY_KB >> 20), None));
            }
            Some(_) => return Err(stopped("limit on files and processes".to_owned(), None)),
            None => {}
        }
    }
    if process.finish().cannot("wait for", &tool)?.exit() == Exit::Code(0) {
        return Ok((std::mem::take(&mut process.output.stdout), std::mem::take(&mut process.output.stderr)));
    }
    let mut lines = safe_lines(&[&process.output.stderr[..], &process.output.stdout].concat());
    // Compilers quote the source after a bar, and in repeating an `#error`.
    let mut own_lines = lines.iter().filter(|line| !line.contains(" | ") && !line.contains("#error"));
    if let Some(line) =
        own_lines.find(|line| DISK_FAULTS.iter().any(|fault| line.to_lowercase().contains(fault)))
    {
        return Err(error!(System, "cannot write a build to the cache (see SOLVERLAB_CACHE): {line}").into());
    }
    let causes = lines.iter().filter(|line| line.contains(" error: ") || line.contains("required from here"));
    let blamed_files = causes.filter_map(|line| Some(line.split_once(':')?.0.to_owned())).collect();
    lines.truncate(LINES_SHOWN);
    let message = lines.join("\n");
    let hint = KNOWN_COMPLAINTS.into_iter().find(|(words, _)| message.contains(words)).map(|(_, hint)| hint);
    Err(BuildError::DoesNotCompile(CompileError { message, was_stopped: false, hint, blamed_files }))
}

fn stopped(limit: String, hint: Option<Hint>) -> BuildError {
    let message = format!("the compiler was stopped at its {limit}");
    BuildError::DoesNotCompile(CompileError { message, was_stopped: true, hint, blamed_files: Vec::new() })
}

/// The files in Makefile rules, which is how compilers list what they read. Rustc gives them as targets.
pub(in crate::program) fn files_named(rules: &[u8]) -> Vec<PathBuf> {
    let (mut words, mut bytes) = (vec![Vec::new()], rules.iter().copied().peekable());
    while let Some(byte) = bytes.next() {
        let escaped =
            bytes.next_if(|&next| matches!((byte, next), (b'\\', b' ' | b'#' | b'\n') | (b'$', b'$')));
        match (escaped, byte) {
            (Some(b'\n'), _) | (None, b' ' | b'\n') => words.push(Vec::new()),
            _ => words.last_mut().into_iter().for_each(|word| word.push(escaped.unwrap_or(byte))),
        }
    }
    let names = words.iter().map(|word| word.strip_suffix(b":").unwrap_or(word));
    names.filter(|name| !name.is_empty()).map(sys::path_from_bytes).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_may_have_odd_names_and_several_lines() {
        let files = files_named(b"a.o: my\\ a.cpp \\\n inc/\\#1.h $$.h\n\nother: b.h\n");
        assert_eq!(files, ["a.o", "my a.cpp", "inc/#1.h", "$.h", "other", "b.h"].map(PathBuf::from));
    }
}
