//! Lets a run's table replace the saved run that it was compared with, unless that would lose something.

use std::fs;
use std::path::{Path, PathBuf};

use super::{BenchReport, Findings};
use crate::base::error::{Context, Result};
use crate::base::io::text::shown;
use crate::base::outcome::Outcome;

/// The table is written beside the baseline, so that a run which fails its gate loses neither.
pub(crate) struct Promotion {
    baseline: PathBuf,
    /// Such as `best.candidate.csv`.
    pub(crate) candidate: PathBuf,
}

impl Promotion {
    /// `None` unless the two name one file.
    pub(crate) fn of(table: &Path, baseline: &Path) -> Option<Self> {
        let file = baseline.canonicalize().ok()?;
        let baseline = if baseline.is_symlink() { file.clone() } else { baseline.to_owned() };
        let candidate = baseline.with_extension("candidate.csv");
        (table.canonicalize().ok()? == file).then_some(Self { baseline, candidate })
    }

    /// For a run that has saved its whole table. Says what became of that.
    pub(crate) fn settle(&self, report: &BenchReport<impl Findings>) -> Result<String> {
        let (baseline, candidate) = (shown(&self.baseline), shown(&self.candidate));
        let why = if report.outcome() != Outcome::Passed {
            "has not passed"
        } else if report.gate.shows_loss {
            // Losses that each pass the gate would otherwise add up unseen.
            "is worse"
        } else if !report.findings.covers_saved_run() {
            "lacks some of its cases"
        } else {
            fs::rename(&self.candidate, &self.baseline).cannot("write", &self.baseline)?;
            return Ok(format!("This run has replaced the one in {baseline}."));
        };
        Ok(format!("{baseline} is left as it was, since this run {why}. This run is in {candidate}."))
    }
}
