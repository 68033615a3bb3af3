//! The trusted programs around a solution. Their failure is never the solution's.

use super::Case;
use crate::Hint;
use crate::error::{Error, Result};
use crate::io::text::{printable, safe_lines};
use crate::program::{Executor, Exit, Limits, Run, RunSpec, Runner, telling_lines};

const INPUT_LINES_SHOWN: usize = 30;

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
        let run = self.executor.run(RunSpec::new(&case.input, self.limits), runner)?;
        match run.exit {
            Exit::Code(0) => Ok(run.stdout),
            exit => {
                let hint = (exit == Exit::OutOfTime).then_some(Hint::ReferenceTimeLimit);
                Err(self.failure(&run, "", &described(&case.input)).with_hint(hint))
            }
        }
    }

    /// Runs it as a validator, and says why it rejects an input, if it does.
    pub(super) fn objection(&self, input: &[u8], runner: &mut Runner) -> Result<Option<Error>> {
        let run = self.executor.run(RunSpec::new(input, self.limits), runner)?;
        let is_valid = matches!(run.exit, Exit::Code(0 | 42));
        Ok((!is_valid).then(|| self.failure(&run, ", which rejects the input", &described(input))))
    }

    /// `meaning` follows the way in which it ended.
    pub(super) fn failure(&self, run: &Run, meaning: &str, given: &str) -> Error {
        let mut what = format!("failed ({}{meaning}).\nIt was given {given}", run.exit);
        let source = self.executor.program().and_then(|program| program.file.as_deref());
        for line in telling_lines(&run.stderr, source) {
            what += &format!("\n{line}");
        }
        self.error(what)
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
    format!("this input:\n{}", lines[..lines.len().min(INPUT_LINES_SHOWN)].join("\n"))
}

/// Says on which case a helper failed.
pub(crate) fn on_case(mut error: Error, case: &str) -> Error {
    if let Error::Helper { what, .. } = &mut error {
        *what += &format!("\nThat was case {}. No solution is blamed.", printable(case));
    }
    error
}
