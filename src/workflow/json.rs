//! A command's report as JSON.

use serde::Serialize;

use crate::base::events::Notice;
use crate::base::parallel::{Completion, Outcome};

/// The version of the documents. It rises only if a field is dropped or changes its meaning.
const FORMAT: u64 = 1;

#[derive(Serialize)]
struct Document<'a, Report> {
    format: u64,
    command: &'a str,
    status: Completion,
    /// Whether the run found nothing wrong.
    has_passed: bool,
    /// What ended the run early.
    error: Option<String>,
    notices: Vec<String>,
    #[serde(flatten)]
    report: &'a Report,
}

pub(crate) fn document<Report: Serialize>(
    command: &str,
    outcome: &Outcome<Report>,
    has_passed: bool,
    notices: &[Notice],
) -> Vec<u8> {
    let document = Document {
        format: FORMAT,
        command,
        status: outcome.completion(),
        has_passed: has_passed && outcome.completion() == Completion::Complete,
        error: outcome.ending.as_ref().err().map(ToString::to_string),
        notices: notices.iter().map(ToString::to_string).collect(),
        report: &outcome.done,
    };
    let mut text = serde_json::to_vec_pretty(&document).expect("a report has only strings for keys");
    text.push(b'\n');
    text
}
