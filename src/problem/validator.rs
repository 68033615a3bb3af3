//! Programs that say whether an input is legal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Helper;
use crate::base::error::{Error, Result};
use crate::program::{Exit, Run, RunSpec, Runner};

/// What testlib says of a line end that is not its system's.
const WRONG_LINE_END: &str = "Expected EOLN";

#[derive(Clone, Debug)]
pub(crate) struct Validator {
    pub(crate) helper: Helper,
    /// In a package only 42 means valid, and elsewhere 0 does too.
    is_of_package: bool,
    has_rejected: Arc<AtomicBool>,
}

impl Validator {
    pub(super) fn new(helper: Helper, is_of_package: bool) -> Self {
        Self { helper, is_of_package, has_rejected: Arc::default() }
    }

    /// Until it has rejected something, it may be one that accepts anything.
    pub(super) fn is_believed(&self) -> bool {
        self.has_rejected.load(Ordering::Relaxed)
    }

    /// Why it rejects an input, if it does.
    pub(super) fn validation_error(&self, input: &[u8], runner: &mut Runner) -> Result<Option<Error>> {
        let mut run_on =
            |input: &[u8]| self.helper.executor.run(RunSpec::new(input, self.helper.limits), runner);
        let minds_line_ends = |run: &Run| String::from_utf8_lossy(&run.stderr).contains(WRONG_LINE_END);
        let mut run = run_on(input)?;
        // Built for Windows, testlib insists on CRLF.
        if minds_line_ends(&run) {
            let lines: Vec<&[u8]> = input.split(|&byte| byte == b'\n').collect();
            let with_crlf = run_on(&lines.join(&b"\r\n"[..]))?;
            if !minds_line_ends(&with_crlf) {
                run = with_crlf;
            }
        }
        let is_valid = run.exit == Exit::Code(42) || run.exit == Exit::Code(0) && !self.is_of_package;
        self.has_rejected.fetch_or(!is_valid && !run.exit.is_over_a_limit(), Ordering::Relaxed);
        Ok((!is_valid).then(|| self.helper.failure_on(input, &run, ", which rejects the input")))
    }
}
