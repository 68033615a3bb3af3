//! Lets a run's table replace the saved run that it was compared with, once its gate has passed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{Context, Result};
use crate::base::io::text::shown;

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
    pub(crate) fn settle(&self, has_passed: bool, covers_baseline: bool) -> Result<String> {
        let (baseline, candidate) = (shown(&self.baseline), shown(&self.candidate));
        if !has_passed || !covers_baseline {
            let why = if has_passed { " since it has cases that this run lacks," } else { "" };
            return Ok(format!("{baseline} is left as it was,{why} and this run is in {candidate}."));
        }
        fs::rename(&self.candidate, &self.baseline).cannot("write", &self.baseline)?;
        Ok(format!("This run has replaced the one in {baseline}."))
    }
}
