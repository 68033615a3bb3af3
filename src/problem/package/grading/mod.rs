//! What the verdicts and scores of a package's cases come to in points.

mod current;
mod legacy;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Package;
use crate::base::error::Result;
use crate::problem::{Entry, Score};

/// What a solution got on a case: nothing if it was rejected or not run, and perhaps a score if it was accepted.
pub(crate) type Grade = Option<Option<Score>>;

pub(crate) struct Grading(Rules);

enum Rules {
    Legacy(legacy::TestGroup),
    Current(current::Secret),
}

/// A folder of `data`, with what it holds by name.
#[derive(Default)]
struct Folder {
    path: PathBuf,
    cases: BTreeMap<String, usize>,
    folders: BTreeMap<String, Folder>,
}

impl Folder {
    /// The indices of the cases in it and below it.
    fn all_cases(&self) -> Vec<usize> {
        self.cases.values().copied().chain(self.folders.values().flat_map(Self::all_cases)).collect()
    }
}

impl Package {
    /// `None` unless it is scored, all its cases are given, and its grader is the default one.
    pub(crate) fn grading(&self, cases: &[Entry]) -> Result<Option<Grading>> {
        if !self.is_scored || !self.is_whole {
            return Ok(None);
        }
        let mut data = Folder { path: self.root.join("data"), ..Folder::default() };
        for (index, entry) in cases.iter().enumerate() {
            let mut folder = &mut data;
            for name in Path::new(entry.group.as_deref().unwrap_or_default()) {
                let inner = Folder { path: folder.path.join(name), ..Folder::default() };
                folder = folder.folders.entry(name.to_string_lossy().into_owned()).or_insert(inner);
            }
            let file = Path::new(&entry.name).file_name().unwrap_or_default();
            folder.cases.insert(format!("{}.in", file.display()), index);
        }
        let rules = if self.is_legacy {
            legacy::TestGroup::of_data(&data, &self.settings)?.map(Rules::Legacy)
        } else {
            Some(Rules::Current(current::Secret::of(&data)?))
        };
        Ok(rules.map(Grading))
    }
}

impl Grading {
    /// `grades` has one for each case.
    pub(crate) fn points(&self, grades: &[Grade]) -> f64 {
        match &self.0 {
            Rules::Legacy(data) => data.points(grades),
            Rules::Current(secret) => secret.points(grades),
        }
    }

    /// The best that a solution can get, if that is stated.
    pub(crate) fn full_points(&self) -> Option<f64> {
        let full = match &self.0 {
            Rules::Legacy(data) => data.best,
            Rules::Current(secret) => secret.full_points(),
        };
        full.is_finite().then_some(full)
    }

    /// Whether a case may still add points after another of its group has failed.
    pub(crate) fn counts_every_case(&self) -> bool {
        match &self.0 {
            Rules::Legacy(data) => data.counts_every_case(),
            Rules::Current(secret) => secret.counts_every_case(),
        }
    }
}
