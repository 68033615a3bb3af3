//! The trusted programs around a solution. Their failure is never the solution's.

use std::ffi::OsString;

use super::task::{Inputs, Reference};
use crate::error::{Error, Result};
use crate::harness::Seed;
use crate::io::text::{printable, safe_lines};
use crate::program::{Exit, Limits, Program, Run, RunSpec, Runner, Startup, telling_lines};

const INPUT_LINES_SHOWN: usize = 30;

#[derive(Clone, Debug)]
pub(crate) struct Helper {
    /// Such as `generator`.
    pub(crate) role: &'static str,
    pub(crate) program: Program,
    pub(crate) limits: Limits,
}

impl Helper {
    /// Its output, if it ends well. `given` says what it was given, for the error if it does not.
    fn output(
        &self,
        arguments: &[OsString],
        input: &[u8],
        runner: &mut Runner,
        given: impl FnOnce() -> String,
    ) -> Result<Vec<u8>> {
        let run = runner.run(RunSpec { arguments, ..RunSpec::new(&self.program, input, self.limits) })?;
        if run.exit == Exit::Code(0) { Ok(run.stdout) } else { Err(self.failure(&run, "", &given())) }
    }

    /// Runs it as a validator, and says why it rejects an input, if it does.
    pub(crate) fn objection(&self, input: &[u8], runner: &mut Runner) -> Result<Option<Error>> {
        let run = runner.run(RunSpec::new(&self.program, input, self.limits))?;
        let is_valid = matches!(run.exit, Exit::Code(0 | 42));
        Ok((!is_valid).then(|| self.failure(&run, ", which rejects the input", &described(input))))
    }

    /// `meaning` follows the way in which it ended.
    pub(super) fn failure(&self, run: &Run, meaning: &str, given: &str) -> Error {
        let mut what = format!("failed ({}{meaning}). It was given {given}", run.exit);
        for line in telling_lines(&run.stderr, self.program.file.as_deref()) {
            what += &format!("\n{line}");
        }
        self.error(what)
    }

    /// `what` follows its role and name.
    pub(super) fn error(&self, what: String) -> Error {
        Error::Helper { role: self.role, name: printable(&self.program.name).into_owned(), what }
    }
}

pub(super) fn described(input: &[u8]) -> String {
    let lines = safe_lines(&input[..input.len().min(1 << 16)]);
    if lines.is_empty() {
        return "an empty input.".to_owned();
    }
    format!("this input:\n{}", lines[..lines.len().min(INPUT_LINES_SHOWN)].join("\n"))
}

impl Reference for Helper {
    fn answer(&self, input: &[u8], runner: &mut Runner) -> Result<Vec<u8>> {
        self.output(&[], input, runner, || described(input))
    }

    fn startup(&self) -> Startup {
        self.program.startup
    }
}

/// A program that prints one input. It is given `seed`, `seed + 1` and so on.
pub(crate) struct SeededGenerator {
    pub(crate) helper: Helper,
    pub(crate) seed: Seed,
    /// An argument to go before the seed.
    pub(crate) size: Option<u64>,
}

impl SeededGenerator {
    fn seed_of(&self, index: u64) -> u64 {
        self.seed.0.wrapping_add(index)
    }
}

impl Inputs for SeededGenerator {
    fn input(&self, index: u64, runner: &mut Runner) -> Result<Vec<u8>> {
        let seed = self.seed_of(index);
        let arguments: Vec<OsString> =
            self.size.into_iter().chain([seed]).map(|number| number.to_string().into()).collect();
        let given = || {
            self.size
                .map_or(format!("the seed {seed}"), |size| format!("the size {size} and the seed {seed}"))
        };
        self.helper.output(&arguments, b"", runner, given)
    }

    fn origin(&self, index: u64) -> String {
        format!("the generator's seed {}", self.seed_of(index))
    }

    fn startup(&self) -> Startup {
        self.helper.program.startup
    }
}
