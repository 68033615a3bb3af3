//! Reads from a program's stderr why it failed.

use std::collections::BTreeSet;
use std::path::Path;

use super::languages::{Crash, crash_in, states_an_error};
use super::{Exit, Run};
use crate::base::io::text::safe_lines;

const MAX_LINES: usize = 12;

impl Run {
    /// Why its runtime ended it, or a thread of it, if it said so.
    pub(crate) fn crash(&self) -> Option<Crash> {
        crash_in(&String::from_utf8_lossy(&self.stderr))
    }

    /// Whether a sanitizer ended it for undefined behaviour.
    pub(crate) fn has_sanitizer_report(&self) -> bool {
        /// Reports that a sanitizer's own use of memory brings about.
        const EXHAUSTION: [&str; 5] =
            ["stack-overflow", "out-of-memory", "out of memory", "failed to allocate", "allocation-size"];
        let stderr = String::from_utf8_lossy(&self.stderr);
        let has_any = |marks: &[&str]| marks.iter().any(|mark| stderr.contains(mark));
        self.exit != Exit::Code(0)
            && has_any(&["runtime error:", "ERROR: AddressSanitizer:"])
            && !has_any(&EXHAUSTION)
    }

    /// Its exit code, if that is not 0 and yet it gave an output and no sign of a crash.
    pub(crate) fn deliberate_exit_code(&self) -> Option<i32> {
        let Exit::Code(code @ 1..) = self.exit else { return None };
        let states_error = String::from_utf8_lossy(&self.stderr).lines().any(states_an_error);
        (!self.stdout.is_empty() && !states_error).then_some(code)
    }
}

/// All of a short text. Of a long one, the error, the locations in `source` and the end; `…` marks a gap.
pub(super) fn telling_lines(stderr: &[u8], source: Option<&Path>) -> Vec<String> {
    let lines = safe_lines(stderr);
    if lines.len() <= MAX_LINES {
        return lines;
    }
    let name = source.and_then(Path::file_name).map(|name| name.to_string_lossy());
    let indices_with = |is_wanted: &dyn Fn(&str) -> bool| {
        (0..lines.len()).filter(|&at| is_wanted(&lines[at])).collect::<Vec<_>>()
    };
    let errors = indices_with(&states_an_error);
    let in_source = indices_with(&|line| name.as_ref().is_some_and(|name| line.contains(&**name)));

    let mut kept: BTreeSet<usize> = errors.iter().take(3).chain(errors.last()).copied().collect();
    // Some runtimes list the innermost call first, and some last.
    kept.extend(in_source.iter().take(3).chain(in_source.last()));
    // Rust gives its message on the next line.
    kept.extend(
        errors.iter().take(1).filter(|&&at| lines[at].ends_with(':')).map(|at| (at + 1).min(lines.len() - 1)),
    );
    kept.extend(lines.len() - if errors.is_empty() { MAX_LINES - kept.len() } else { 1 }..lines.len());

    let (mut shown, mut next) = (Vec::new(), 0);
    for at in kept {
        if at > next {
            shown.push("…".to_owned());
        }
        shown.push(lines[at].clone());
        next = at + 1;
    }
    shown
}
