//! The reports of `stress`, `shrink` and `worst`.

use serde_json::Value;

use super::value::{Json, as_names, object};
use crate::problem::ValidationGap;
use crate::search::minimize::Shrinking;
use crate::shape::Gaps;
use crate::workflow::counterexample::{Counterexample, Edits};
use crate::workflow::shortfall::Shortfall;
use crate::workflow::shrink::ShrinkReport;
use crate::workflow::stress::{Extent, StressReport, Unconfirmed};
use crate::workflow::worst::{SlowInput, WorstReport};

as_names!(Edits, Shortfall, Shrinking, ValidationGap);

impl Json for StressReport {
    fn json(&self) -> Value {
        object(&[
            ("solution", &self.solution),
            ("seed", &self.seed),
            ("compile_error", &self.compile_error),
            ("counterexample", &self.counterexample),
            ("unconfirmed", &self.unconfirmed),
            ("given_passed", &self.given_passed),
            ("passed", &self.passed),
            ("distinct_inputs", &self.distinct_inputs),
            ("seconds", &self.seconds),
            ("coverage", &self.coverage),
            ("skipped", &self.skipped),
            ("first_skip", &self.first_skip),
            ("timed_out_once", &self.timed_out_once),
            ("extent", &self.extent),
            ("shortfall", &self.shortfall),
            ("checks_outputs", &!self.is_unchecked),
            ("sanitizer_report", &self.sanitizer_report),
            ("hint", &self.hint()),
        ])
    }
}

impl Json for Extent {
    fn json(&self) -> Value {
        object(&[
            ("largest_compared", &self.largest_compared),
            ("uncompared", &self.uncompared),
            ("largest_uncompared", &self.largest_uncompared),
            ("slowest_ms", &self.slowest_ms),
            ("traced", &self.traced),
            ("unreached_lines", &self.unreached_lines),
            ("unreached_bounds", &self.unreached_bounds),
            ("sanitized", &self.sanitized),
        ])
    }
}

impl Json for Unconfirmed {
    fn json(&self) -> Value {
        object(&[("failure", &self.failure), ("files", &self.files)])
    }
}

impl Json for ShrinkReport {
    fn json(&self) -> Value {
        object(&[
            ("solution", &self.solution),
            ("input", &self.input),
            ("compile_error", &self.compile_error),
            ("counterexample", &self.counterexample),
        ])
    }
}

impl Json for Counterexample {
    fn json(&self) -> Value {
        object(&[
            ("found_at", &self.found_at),
            ("first_size", &self.first_size),
            ("size", &self.size),
            ("shrinking", &self.shrinking),
            ("edits", &self.edits),
            ("source", &self.source),
            ("is_validated", &self.is_validated),
            ("is_known_legal", &!self.may_be_illegal()),
            ("validation_gap", &self.validation_gap),
            ("statement", &self.statement),
            ("failure", &self.failure),
            ("explanation", &self.explanation),
            ("other_result", &self.other_result),
            ("passed_over_unsteady", &self.passed_over_flaky),
            ("files", &self.files),
        ])
    }
}

impl Json for Gaps {
    fn json(&self) -> Value {
        object(&[
            ("is_format_unread", &self.is_format_unread),
            ("unread", &self.unread),
            ("guesses", &self.guesses),
        ])
    }
}

impl Json for WorstReport {
    fn json(&self) -> Value {
        object(&[
            ("solution", &self.solution),
            ("seed", &self.seed),
            ("compile_error", &self.compile_error),
            ("tried", &self.tried),
            ("seconds", &self.seconds),
            ("time_limit_ms", &self.time_limit_ms),
            ("slowest", &self.slowest),
            ("crash", &self.crash),
            (
                "questions",
                &self.doubts().iter().map(|doubt| doubt.question("this input")).collect::<Vec<_>>(),
            ),
            ("shortfall", &self.shortfall),
            ("statement", &self.statement),
        ])
    }
}

impl Json for SlowInput {
    fn json(&self) -> Value {
        object(&[
            ("verdict", &self.doubts.is_empty().then_some(self.verdict)),
            ("time_ms", &self.time_ms),
            ("memory_kb", &self.memory_kb),
            ("size", &self.size),
            ("description", &self.description),
            ("file", &self.file),
        ])
    }
}
