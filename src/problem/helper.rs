//! The trusted programs around a solution. Their failure is never the solution's.

use std::time::Duration;

use super::Case;
use crate::base::clock;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::Hint;
use crate::base::io::text::{counted, printable, safe_lines};
use crate::program::{Crash, Executor, Exit, Limits, Program, Run, Runner, Starts};

const INPUT_LINES_SHOWN: usize = 30;

/// An input or an answer may well be empty now and then. A helper is silent if so many in a row are.
const SILENT_RUNS: u64 = 100;

/// Slow helpers are tried fewer times, so that trying takes about this long at most.
pub(super) const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub(crate) struct Helper {
    /// Such as `generator`.
    pub(crate) role: &'static str,
    pub(crate) executor: Executor,
    pub(crate) limits: Limits,
}

impl Helper {
    /// Runs it as a reference.
    pub(super) fn answer(&self, case: &Case, runner: &mut Runner) -> Result<Vec<u8>> {
        let run = self.executor.run(case.setup.run_spec(&case.input, self.limits), runner)?;
        let hint = match run.exit {
            Exit::Code(0) => return Ok(run.stdout),
            Exit::OutOfTime => Some(Hint::ReferenceTimeLimit),
            _ if self.executor.program().is_some_and(|program| program.may_have_been_denied(&run)) => {
                Some(Hint::Denied)
            }
            _ if self.may_miss_its_files() || run.crash() == Some(Crash::MissingFile) => {
                Some(Hint::NamedFiles)
            }
            _ => run.deliberate_exit_code().map(Hint::ExitCode),
        };
        Err(self.failure_on(&case.input, &run, "").with_hint(hint))
    }

    pub(super) fn may_miss_its_files(&self) -> bool {
        self.executor.program().is_some_and(Program::may_miss_its_files)
    }

    /// As [`failure`](Self::failure), where it was given an input.
    pub(super) fn failure_on(&self, input: &[u8], run: &Run, meaning: &str) -> Error {
        self.failure(run, meaning, &described(input)).with_input(input)
    }

    /// `meaning` follows the way in which it ended.
    pub(super) fn failure(&self, run: &Run, meaning: &str, given: &str) -> Error {
        let mut what = format!("failed ({}{meaning}).\nIt was given {given}", run.exit);
        for line in self.executor.telling_lines(run) {
            what += &format!("\n{line}");
        }
        let is_exhausted = matches!(run.crash(), Some(Crash::OutOfMemory | Crash::StackOverflow));
        let kind = if run.exit.is_over_a_limit() || is_exhausted {
            ErrorKind::HelperOverLimit
        } else {
            ErrorKind::Helper
        };
        self.error(what).with_kind(kind)
    }

    /// `what` follows its role and name.
    pub(crate) fn error(&self, what: String) -> Error {
        Error::of_helper(self.role, self.executor.name(), what)
    }
}

pub(super) fn described(input: &[u8]) -> String {
    let lines = safe_lines(&input[..input.len().min(1 << 16)]);
    if lines.is_empty() {
        return "an empty input.".to_owned();
    }
    let shown = lines.len().min(INPUT_LINES_SHOWN);
    let more = input.trim_ascii().split(|&byte| byte == b'\n').count().saturating_sub(shown);
    let cut = if more > 0 { format!("\n… and {}", counted(more, "more line")) } else { String::new() };
    format!("this input:\n{}{cut}", lines[..shown].join("\n"))
}

/// Says on which case a helper failed.
pub(crate) fn on_case(error: Error, case: &str) -> Error {
    error.with_line(format_args!("That was case {}. No solution is blamed.", printable(case)))
}

/// Whether every try prints nothing, and none fails.
pub(super) fn is_silent(print: impl Fn(u64, &mut Runner) -> Result<Vec<u8>>) -> bool {
    let start = clock::now();
    Runner::default().with_starts(Starts::Warm, |runner| {
        let mut tries = (0..SILENT_RUNS).take_while(|&index| index == 0 || clock::since(start) < PATIENCE);
        tries.all(|index| print(index, runner).is_ok_and(|text| text.trim_ascii().is_empty()))
    })
}
