//! The aggregation of scores in the format of 2025-09.

use std::collections::BTreeMap;

use super::{Folder, Grade, ROUNDING, judge_error};
use crate::base::error::Result;
use crate::problem::package::Package;
use crate::problem::{Score, Verdict};

const DEFAULT_FULL_POINTS: f64 = 100.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aggregation {
    PassFail,
    Sum,
    Min,
}

struct TestGroup {
    name: String,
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
    fn of(
        folder: &Folder,
        package: &Package,
        default_aggregation: Aggregation,
        default_points: f64,
    ) -> Result<Self> {
        let settings = package.read_settings(&folder.path.join("test_group.yaml"))?;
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
            name: folder.name.clone(),
            cases: folder.all_cases(),
            aggregation,
            full_points,
            needs: settings.words("require_pass").unwrap_or_default(),
        })
    }

    fn points_of_cases(&self, grades: &[Grade]) -> Result<f64> {
        let points = self.cases.iter().map(|&index| self.points_of_case(grades[index]));
        self.aggregate(points.collect::<Result<_>>()?, grades)
    }

    fn points_of_case(&self, grade: Grade) -> Result<f64> {
        let sharing = if self.aggregation == Aggregation::Sum { self.cases.len() } else { 1 };
        let worth = self.full_points / sharing as f64;
        let fault = match grade.score {
            _ if grade.verdict != Verdict::Accepted => return Ok(0.0),
            Some(_) if self.aggregation == Aggregation::PassFail => {
                "the validator gave a score, though the group is pass-fail".to_owned()
            }
            None | Some(Score::Share(_)) if worth.is_infinite() => {
                "it has no max_score, and the validator left no score.txt".to_owned()
            }
            Some(Score::Points(points)) if !(0.0..=worth + ROUNDING).contains(&points) => {
                format!("the validator gave {points} points for a case that is worth from 0 to {worth}")
            }
            score => return Ok(score.map_or(worth, |score| score.points(worth))),
        };
        Err(judge_error(&self.name, &fault))
    }

    fn aggregate(&self, points: Vec<f64>, grades: &[Grade]) -> Result<f64> {
        let total = match self.aggregation {
            Aggregation::PassFail if are_passed(&self.cases, grades) => self.full_points,
            Aggregation::PassFail => 0.0,
            Aggregation::Sum => points.iter().sum(),
            Aggregation::Min => points.into_iter().reduce(f64::min).unwrap_or(0.0),
        };
        if total.is_infinite() {
            return Err(judge_error(&self.name, "it is pass-fail, and has no max_score"));
        }
        if total > self.full_points + ROUNDING {
            return Err(judge_error(
                &self.name,
                &format!("{total} points are over its max_score of {}", self.full_points),
            ));
        }
        Ok(total)
    }
}

fn are_passed(cases: &[usize], grades: &[Grade]) -> bool {
    cases.iter().all(|&index| grades[index].verdict == Verdict::Accepted)
}

impl Secret {
    pub(super) fn of(data: &Folder, package: &Package) -> Result<Self> {
        let empty = Folder::default();
        let [samples, secret] = ["sample", "secret"].map(|name| data.folders.get(name).unwrap_or(&empty));
        let mut groups = BTreeMap::new();
        for (name, folder) in
            secret.folders.iter().filter(|(_, folder)| folder.path.join("test_group.yaml").is_file())
        {
            groups.insert(
                format!("secret/{name}"),
                TestGroup::of(folder, package, Aggregation::PassFail, f64::INFINITY)?,
            );
        }
        Ok(Self {
            whole: TestGroup::of(secret, package, Aggregation::Sum, DEFAULT_FULL_POINTS)?,
            groups,
            samples: samples.all_cases(),
        })
    }

    pub(super) fn full_points(&self) -> f64 {
        self.whole.full_points
    }

    pub(super) fn points(&self, grades: &[Grade]) -> Result<f64> {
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
                group.cases.iter().for_each(|&index| grades[index].verdict = Verdict::WrongAnswer);
            }
        }
        if self.groups.is_empty() {
            return self.whole.points_of_cases(&grades);
        }
        let points =
            self.groups.values().map(|group| group.points_of_cases(&grades)).collect::<Result<_>>()?;
        self.whole.aggregate(points, &grades)
    }

    pub(super) fn counts_every_case(&self) -> bool {
        let is_sum = |group: &TestGroup| group.aggregation == Aggregation::Sum;
        if self.groups.is_empty() { is_sum(&self.whole) } else { self.groups.values().any(is_sum) }
    }
}
