//! JSON report 1. Each field's name is spelled out in this folder, so renaming one in the code changes no report.

#[cfg(feature = "cli")]
mod bench;
mod failure;
mod judge;
mod scores;
mod search;
mod suite;
mod value;

use serde::{Serialize, Serializer};

use super::judge::{JudgeReport, Scorecard};
use super::shrink::ShrinkReport;
use super::stress::StressReport;
use super::suite::SuiteReport;
use crate::base::notice::Notice;
use crate::base::outcome::Outcome;
use crate::base::parallel::{Completion, Ended};
use crate::bench::Scores;
use crate::problem::writer::Layout;
use crate::problem::{Failure, Verdict};
pub(crate) use value::Json;
use value::object;

/// It rises only if a field is dropped or changes its meaning.
const FORMAT: u64 = 1;

/// A command's report, after the fields that every command has.
pub(crate) fn document(
    command: &str,
    ended: &Ended<impl Json>,
    outcome: Outcome,
    notices: &[Notice],
) -> Vec<u8> {
    let notices: Vec<String> = notices.iter().map(ToString::to_string).collect();
    // A run that was cut short has not passed.
    let is_cut_short = ended.completion() == Completion::Partial;
    let outcome = if is_cut_short { outcome.max(Outcome::Undecided) } else { outcome };
    let mut document = object(&[
        ("format", &FORMAT),
        ("command", &command),
        ("status", &ended.completion().name()),
        ("outcome", &outcome.name()),
        ("has_passed", &(outcome == Outcome::Passed)),
        ("error", &ended.ending.as_ref().err().map(ToString::to_string)),
        ("notices", &notices),
    ]);
    if let (Some(fields), Some(report)) = (document.as_object_mut(), ended.done.json().as_object_mut()) {
        fields.append(report);
    }
    format!("{document:#}\n").into_bytes()
}

/// The library's reports serialize as `--json` writes them.
macro_rules! serialize_as_json {
    ($($report:ty),+) => {$(
        impl Serialize for $report {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.json().serialize(serializer)
            }
        }
    )+};
}
serialize_as_json!(
    Failure,
    JudgeReport,
    Layout,
    Scorecard,
    Scores,
    ShrinkReport,
    StressReport,
    SuiteReport,
    Verdict
);
