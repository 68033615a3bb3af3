//! Failures, as every verb reports them.

use serde_json::Value;

use super::value::{Json, as_names, object};
use crate::problem::compare::{Difference, Excerpt, Leniency};
use crate::problem::distinct::DistinctCount;
use crate::problem::{Failure, Verdict};
use crate::program::CompileError;
use crate::workflow::out_folder::SavedFiles;

as_names!(Verdict);

impl Json for Failure {
    fn json(&self) -> Value {
        object(&[
            ("verdict", &self.doubts.is_empty().then_some(self.verdict)),
            ("input", &self.input),
            ("expected", &self.expected),
            ("output", &self.output),
            ("dialogue", &self.dialogue),
            ("difference", &self.difference),
            ("message", &self.message),
            ("stderr", &self.stderr),
            ("ending", &self.ending),
            ("time_ms", &self.time_ms),
            ("waited_ms", &self.waited_ms),
            ("memory_kb", &self.memory_kb),
            ("hint", &self.hint),
            ("questions", &self.doubts.iter().map(|doubt| doubt.question("this input")).collect::<Vec<_>>()),
        ])
    }
}

impl Json for Difference {
    fn json(&self) -> Value {
        object(&[
            ("token", &self.token),
            ("line", &self.line),
            ("expected", &self.expected),
            ("got", &self.got),
            ("remedy", &self.remedy),
        ])
    }
}

impl Json for Excerpt {
    fn json(&self) -> Value {
        object(&[("token", &self.token), ("context", &self.context)])
    }
}

impl Json for Leniency {
    fn json(&self) -> Value {
        object(&[("tolerance", &self.tolerance), ("ignores_case", &self.ignores_case)])
    }
}

impl Json for CompileError {
    fn json(&self) -> Value {
        object(&[("message", &self.message), ("was_stopped", &self.was_stopped), ("hint", &self.hint)])
    }
}

impl Json for DistinctCount {
    fn json(&self) -> Value {
        object(&[("count", &self.count), ("is_lower_bound", &self.is_lower_bound)])
    }
}

impl Json for SavedFiles {
    fn json(&self) -> Value {
        object(&[("input", &self.input), ("answer", &self.answer), ("first_failure", &self.first_failure)])
    }
}
