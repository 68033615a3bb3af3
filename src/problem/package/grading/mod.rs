//! What the verdicts and scores of a package's cases come to in points.

mod current;
mod grader;
mod legacy;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Package;
use crate::base::error::{Error, Result, error};
use crate::base::io::text::printable;
use crate::problem::{Entry, Helper, Score, Verdict};
use grader::Subtotal;

/// What a solution got on a case.
#[derive(Clone, Copy)]
pub(crate) struct Grade {
    pub(crate) verdict: Verdict,
    pub(crate) score: Option<Score>,
}

/// What its grades come to.
#[derive(Clone, Copy)]
pub(crate) struct Total {
    /// The verdict on the whole solution, in a format whose graders give one.
    pub(crate) verdict: Option<Verdict>,
    /// Set if the problem is scored.
    pub(crate) points: Option<f64>,
}

pub(crate) struct Grading {
    rules: Rules,
    pub(crate) is_scored: bool,
}

enum Rules {
    Legacy(legacy::TestGroup),
    Current(current::Secret),
}

/// Points are sums of shares, and are stated with few digits.
pub(super) const ROUNDING: f64 = 1e-4;

/// The format has no verdicts for memory and output; its judges report those as one of these. A grader gets the first.
pub(super) fn stand_ins(verdict: Verdict) -> &'static [Verdict] {
    match verdict {
        Verdict::MemoryLimit => &[Verdict::RuntimeError],
        Verdict::OutputLimit => &[Verdict::WrongAnswer, Verdict::RuntimeError],
        _ => &[],
    }
}

fn judge_error(group: &str, what: &str) -> Error {
    error!(Helper, "a judge error in {}: {what}", printable(group))
}

/// A folder of `data`, with what it holds by name.
#[derive(Default)]
struct Folder {
    path: PathBuf,
    /// Such as `data/secret/small`.
    name: String,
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
    /// The program that may take the default grader's place.
    pub(in crate::problem) fn grader(&self) -> Result<Option<PathBuf>> {
        let folder = self.root.join("graders");
        let is_used = self.is_legacy && self.is_whole && folder.is_dir();
        Ok(if is_used { self.programs_in(&folder)?.into_iter().next() } else { None })
    }

    /// `None` if only some of its cases are given, or its format has nothing to grade.
    pub(in crate::problem) fn grading(
        &self,
        cases: &[Entry],
        grader: Option<&Helper>,
    ) -> Result<Option<Grading>> {
        if !self.is_whole || !self.is_scored && !self.is_legacy {
            return Ok(None);
        }
        let mut data = Folder { path: self.root.join("data"), name: "data".to_owned(), ..Folder::default() };
        for (index, entry) in cases.iter().enumerate() {
            let mut folder = &mut data;
            for name in Path::new(entry.group.as_deref().unwrap_or_default()) {
                let (path, full_name) =
                    (folder.path.join(name), format!("{}/{}", folder.name, name.display()));
                let inner = Folder { path, name: full_name, ..Folder::default() };
                folder = folder.folders.entry(name.to_string_lossy().into_owned()).or_insert(inner);
            }
            let file = Path::new(&entry.name).file_name().unwrap_or_default();
            folder.cases.insert(format!("{}.in", file.display()), index);
        }
        let rules = if self.is_legacy {
            Rules::Legacy(legacy::TestGroup::of_data(&data, self, grader)?)
        } else {
            Rules::Current(current::Secret::of(&data, self)?)
        };
        Ok(Some(Grading { rules, is_scored: self.is_scored }))
    }
}

impl Grading {
    /// `grades` has one for each case. Points that the format forbids are an error of the package's.
    pub(crate) fn total(&self, grades: &[Grade]) -> Result<Total> {
        let (verdict, points) = match &self.rules {
            Rules::Legacy(data) => {
                let Subtotal { verdict, points } = data.graded(grades)?;
                (Some(verdict), if verdict == Verdict::Accepted { points } else { 0.0 })
            }
            Rules::Current(secret) => (None, secret.points(grades)?),
        };
        Ok(Total { verdict, points: self.is_scored.then_some(points) })
    }

    /// The best that a solution can get, if that is stated.
    pub(crate) fn full_points(&self) -> Option<f64> {
        let full = match &self.rules {
            Rules::Legacy(data) => data.best,
            Rules::Current(secret) => secret.full_points(),
        };
        (self.is_scored && full.is_finite()).then_some(full)
    }

    /// Whether a case may still add points after another of its group has failed.
    pub(crate) fn counts_every_case(&self) -> bool {
        match &self.rules {
            Rules::Legacy(data) => self.is_scored && data.counts_every_case(),
            Rules::Current(secret) => secret.counts_every_case(),
        }
    }
}
