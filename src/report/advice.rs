//! What a person might try next.

use crate::program::{Exit, Program, Run};

/// What may explain a failed run.
pub(crate) fn for_run(program: &Program, run: &Run) -> Option<&'static str> {
    match run.exit {
        _ if program.opens_a_file => Some(
            "the source seems to open a file, but the input comes on stdin, as on a judge; \
             remove that line, or skip it when ONLINE_JUDGE is defined",
        ),
        Exit::Signal(_) if program.can_be_sanitized => Some("--sanitize usually names the line"),
        Exit::OutOfTime if program.can_be_sanitized => {
            Some("if it should be quick, try --sanitize: a missing return or a bad index can loop for ever")
        }
        _ => None,
    }
}
