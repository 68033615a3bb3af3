//! Runs a compiler, and reads what it says.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{BuildError, Result};
use crate::error::Context;
use crate::interrupt;
use crate::io::text::safe_lines;
use crate::program::sys::{self, Exit, Process};

const LINES_SHOWN: usize = 40;

const STACK_KB: u64 = 64 << 10;

/// Runs a compiler, and gives its output.
pub(super) fn run_tool(mut command: Command) -> Result<Vec<u8>> {
    let tool = command.get_program().to_owned();
    command.stdin(Stdio::null());
    let mut process = Process::start(command, STACK_KB).cannot("run", &tool)?;
    while !process.has_ended {
        interrupt::check()?;
        process.pump(Duration::from_millis(50)).cannot("read from", &tool)?;
    }
    if process.finish().cannot("wait for", &tool)?.exit() == Exit::Code(0) {
        return Ok(std::mem::take(&mut process.stdout));
    }
    let mut lines = safe_lines(&[&process.stderr[..], &process.stdout].concat());
    lines.truncate(LINES_SHOWN);
    Err(BuildError::DoesNotCompile(lines.join("\n")))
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
