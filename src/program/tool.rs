//! Runs a compiler, and reads what it says.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::groups::Group;
use crate::error::{Context, Result};
use crate::interrupt;
use crate::io::text::safe_lines;

const LINES_SHOWN: usize = 40;

/// A step's product, or the compiler's complaint.
pub(super) type Compiled<T> = Result<Result<T, String>>;

/// Runs a compiler, and gives its output.
pub(super) fn run_tool(command: &mut Command) -> Compiled<Vec<u8>> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    let child = command.spawn().cannot("run", command.get_program())?;
    let _group = Group::led_by(&child);
    let output = child.wait_with_output().cannot("run", command.get_program())?;
    interrupt::check()?;
    if output.status.success() {
        return Ok(Ok(output.stdout));
    }
    let mut lines = safe_lines(&[output.stderr, output.stdout].concat());
    lines.truncate(LINES_SHOWN);
    Ok(Err(lines.join("\n")))
}

/// The files in Makefile rules, which is how compilers list what they read. Rustc gives them as targets.
pub(super) fn files_named(rules: &[u8]) -> Vec<PathBuf> {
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
    names.filter(|name| !name.is_empty()).map(|name| OsStr::from_bytes(name).into()).collect()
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
