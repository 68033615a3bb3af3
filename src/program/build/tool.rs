//! Runs a compiler, and reads what it says.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{BuildError, CompileError, Result};
use crate::base::error::{Context, error};
use crate::base::hint::Hint;
use crate::base::io::text::safe_lines;
use crate::program::run::watch::{Allowance, TICK, Watch};
use crate::program::sys::{self, Exit, Process};

const LINES_SHOWN: usize = 40;

const STACK_KB: u64 = 64 << 10;
const MEMORY_KB: u64 = 4 << 20;

/// What a compiler says when the fault is the disk's.
const DISK_FAULTS: [&str; 3] = ["no space left on device", "quota exceeded", "file size limit exceeded"];

/// What GCC, clang and their linkers say of faults that have a usual cure.
const KNOWN_COMPLAINTS: [(&str, Hint); 4] = [
    (".h: No such file", Hint::IncludeFolder),
    (".h' file not found", Hint::IncludeFolder),
    ("relocation truncated", Hint::ArraysTooLargeToLink),
    ("relocation overflow", Hint::ArraysTooLargeToLink),
];

/// Runs a compiler, and gives its output.
pub(in crate::program) fn run(mut command: Command, time_limit: Duration) -> Result<Vec<u8>> {
    let tool = command.get_program().to_owned();
    command.stdin(Stdio::null());
    let mut process = Process::start(command, STACK_KB, None).cannot("run", &tool)?;
    let mut watch =
        Watch::of_run(Allowance { cpu: time_limit, backstop: time_limit, memory_kb: MEMORY_KB }, false);
    while !process.has_ended {
        process.pump(TICK).cannot("read from", &tool)?;
        match watch.check(&process, false)? {
            Some(Exit::OutOfTime) => {
                return Err(stopped(format!("time limit of {time_limit:?}"), Some(Hint::CompileTimeLimit)));
            }
            Some(_) => return Err(stopped(format!("memory limit of {} GB", MEMORY_KB >> 20), None)),
            None => {}
        }
    }
    if process.finish().cannot("wait for", &tool)?.exit() == Exit::Code(0) {
        return Ok(std::mem::take(&mut process.output.stdout));
    }
    let mut lines = safe_lines(&[&process.output.stderr[..], &process.output.stdout].concat());
    // Compilers quote the source after a bar.
    let mut own_lines = lines.iter().filter(|line| !line.contains(" | "));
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
