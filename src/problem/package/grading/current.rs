//! The aggregation of scores in the format of 2025-09.

use std::collections::BTreeMap;

use super::{Folder, Grade};
use crate::base::error::Result;
use crate::problem::package::settings::Settings;

const DEFAULT_FULL_POINTS: f64 = 100.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aggregation {
    PassFail,
    Sum,
    Min,
}

struct TestGroup {
    cases: Vec<usize>,
    aggregation: Aggregation,
    full_points: f64,
    /// The names of the groups that must be passed for it to count.
    needs: Vec<String>,
}

pub(super) struct Secret {
    whole: TestGroup,
    /// By their names, such as `secret/small`. If there is none, the cases count one by one.
    groups: BTreeMap<String, TestGroup>,
    samples: Vec<usize>,
}

impl TestGroup {
    fn of(folder: &Folder, default_aggregation: Aggregation, default_points: f64) -> Result<Self> {
        let settings = Settings::read(&folder.path.join("test_group.yaml"))?;
        let aggregation = match settings.get("score_aggregation").text() {
            None => default_aggregation,
            Some("pass-fail") => Aggregation::PassFail,
            Some("sum") => Aggregation::Sum,
            Some("min") => Aggregation::Min,
            Some(_) => {
                return Err(settings.error("score_aggregation", "score_aggregation is pass-fail, sum or min"));
            }
        };
        let is_unbounded = settings.get("max_score").text() == Some("unbounded");
        let full_points = if is_unbounded {
            f64::INFINITY
        } else {
            settings.number("max_score")?.unwrap_or(default_points)
        };
        Ok(Self {
            cases: folder.all_cases(),
            aggregation,
            full_points,
            needs: settings.words("require_pass").unwrap_or_default(),
        })
    }

    fn points_of_cases(&self, grades: &[Grade]) -> f64 {
        let sharing = if self.aggregation == Aggregation::Sum { self.cases.len() } else { 1 };
        let worth = self.full_points / sharing as f64;
        let of_case = |&index: &usize| {
            grades[index].map_or(0.0, |score| score.map_or(worth, |score| score.points(worth)))
        };
        self.aggregate(self.cases.iter().map(of_case), grades)
    }

    fn aggregate(&self, points: impl Iterator<Item = f64>, grades: &[Grade]) -> f64 {
        // Nothing that is unbounded has points without a score.
        let points = points.map(|points| if points.is_finite() { points } else { 0.0 });
        match self.aggregation {
            Aggregation::PassFail if are_passed(&self.cases, grades) && self.full_points.is_finite() => {
                self.full_points
            }
            Aggregation::PassFail => 0.0,
            Aggregation::Sum => points.sum(),
            Aggregation::Min => points.reduce(f64::min).unwrap_or(0.0),
        }
    }
}

fn are_passed(cases: &[usize], grades: &[Grade]) -> bool {
    cases.iter().all(|&index| grades[index].is_some())
}

impl Secret {
    pub(super) fn of(data: &Folder) -> Result<Self> {
        let empty = Folder::default();
        let [samples, secret] = ["sample", "secret"].map(|name| data.folders.get(name).unwrap_or(&empty));
        let mut groups = BTreeMap::new();
        for (name, folder) in
            secret.folders.iter().filter(|(_, folder)| folder.path.join("test_group.yaml").is_file())
        {
            groups.insert(
                format!("secret/{name}"),
                TestGroup::of(folder, Aggregation::PassFail, f64::INFINITY)?,
            );
        }
        Ok(Self {
            whole: TestGroup::of(secret, Aggregation::Sum, DEFAULT_FULL_POINTS)?,
            groups,
            samples: samples.all_cases(),
        })
    }

    pub(super) fn full_points(&self) -> f64 {
        self.whole.full_points
    }

    pub(super) fn points(&self, grades: &[Grade]) -> f64 {
        // A group that is not run counts as failed, also for those that need it. It can need only earlier ones.
        let mut grades = grades.to_vec();
        for group in [&self.whole].into_iter().chain(self.groups.values()) {
            let cases_of =
                |name: &String| match self.groups.get(name).or(self.groups.get(&format!("secret/{name}"))) {
                    Some(needed) => &needed.cases[..],
                    None if name == "sample" => &self.samples,
                    None => &[],
                };
            if !group.needs.iter().all(|name| are_passed(cases_of(name), &grades)) {
                group.cases.iter().for_each(|&index| grades[index] = None);
            }
        }
        if self.groups.is_empty() {
            return self.whole.points_of_cases(&grades);
        }
        self.whole.aggregate(self.groups.values().map(|group| group.points_of_cases(&grades)), &grades)
    }

    pub(super) fn counts_every_case(&self) -> bool {
        let is_sum = |group: &TestGroup| group.aggregation == Aggregation::Sum;
        if self.groups.is_empty() { is_sum(&self.whole) } else { self.groups.values().any(is_sum) }
    }
}
