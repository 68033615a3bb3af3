//! The groups of the legacy format, each with its grader.

use std::collections::BTreeMap;

use super::grader::{Grader, Subtotal};
use super::{Folder, Grade, ROUNDING, judge_error};
use crate::base::error::Result;
use crate::problem::package::Package;
use crate::problem::package::settings::Settings;
use crate::problem::{Helper, Verdict};

const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

pub(super) struct TestGroup {
    name: String,
    /// In the order in which they are run.
    items: Vec<Item>,
    rules: Rules,
    /// The better end of its range.
    pub(super) best: f64,
}

enum Item {
    Case(usize),
    TestGroup(Box<TestGroup>),
}

/// A group takes from its parent each that it does not state.
#[derive(Clone)]
struct Rules {
    grader: Grader,
    stops_at_rejection: bool,
    accept_score: f64,
    reject_score: f64,
    /// The least and the most points.
    range: [f64; 2],
}

impl Rules {
    fn within(&self, settings: &Settings, own_grader: Option<&Helper>) -> Result<Self> {
        let program = match settings.get("grading").text() {
            None => self.grader.program.as_ref(),
            Some("custom") => Some(
                own_grader.ok_or_else(|| settings.error("grading", "there is no program in `graders`"))?,
            ),
            Some(_) => None,
        };
        let flags = settings.words("grader_flags").unwrap_or_else(|| self.grader.flags.clone());
        let range = |words: Vec<String>| {
            let ends: Option<Vec<f64>> = words.iter().map(|word| word.parse().ok()).collect();
            ends.and_then(|ends| ends.try_into().ok())
                .ok_or_else(|| settings.error("range", "a range is two numbers"))
        };
        Ok(Self {
            grader: Grader { program: program.cloned(), flags },
            stops_at_rejection: settings
                .get("on_reject")
                .text()
                .map_or(self.stops_at_rejection, |rule| rule == "break"),
            accept_score: settings.number("accept_score")?.unwrap_or(self.accept_score),
            reject_score: settings.number("reject_score")?.unwrap_or(self.reject_score),
            range: settings.words("range").map_or(Ok(self.range), range)?,
        })
    }

    fn of_case(&self, Grade { verdict, score }: Grade) -> Subtotal {
        let points = match verdict {
            Verdict::Accepted => score.map_or(self.accept_score, |score| score.points(self.accept_score)),
            _ => self.reject_score,
        };
        Subtotal { verdict, points }
    }
}

impl TestGroup {
    pub(super) fn of_data(data: &Folder, package: &Package, own_grader: Option<&Helper>) -> Result<Self> {
        let default = Rules {
            grader: Grader::default(),
            stops_at_rejection: true,
            accept_score: 1.0,
            reject_score: 0.0,
            range: UNBOUNDED,
        };
        Self::of(data, &default, package, own_grader)
    }

    fn of(
        folder: &Folder,
        inherited: &Rules,
        package: &Package,
        own_grader: Option<&Helper>,
    ) -> Result<Self> {
        let mut rules =
            inherited.within(&package.read_settings(&folder.path.join("testdata.yaml"))?, own_grader)?;
        if !package.is_scored {
            rules.range = UNBOUNDED;
        }
        let mut items: BTreeMap<&String, Item> =
            folder.cases.iter().map(|(name, &index)| (name, Item::Case(index))).collect();
        for (name, inner) in &folder.folders {
            items.insert(name, Item::TestGroup(Box::new(Self::of(inner, &rules, package, own_grader)?)));
        }
        let minimises = ["grading.objective", "scoring.objective"]
            .iter()
            .any(|key| package.settings.get(key).text() == Some("min"));
        let best = rules.range[usize::from(!minimises)];
        Ok(Self { name: folder.name.clone(), items: items.into_values().collect(), rules, best })
    }

    pub(super) fn graded(&self, grades: &[Grade]) -> Result<Subtotal> {
        let mut results = Vec::new();
        for item in &self.items {
            let result = match item {
                Item::TestGroup(group) => group.graded(grades)?,
                Item::Case(index) => self.rules.of_case(grades[*index]),
            };
            results.push(result);
            if result.verdict != Verdict::Accepted && self.rules.stops_at_rejection {
                break;
            }
        }
        let result = self.rules.grader.grade(&results)?;
        let [least, most] = self.rules.range;
        if result.verdict == Verdict::Accepted
            && !(least - ROUNDING..=most + ROUNDING).contains(&result.points)
        {
            let what = format!("{} points are outside its range, of {least} to {most}", result.points);
            return Err(judge_error(&self.name, &what));
        }
        Ok(result)
    }

    pub(super) fn counts_every_case(&self) -> bool {
        self.items.iter().any(|item| match item {
            Item::Case(_) => !self.rules.stops_at_rejection && !self.rules.grader.takes_the_least(),
            Item::TestGroup(group) => group.counts_every_case(),
        })
    }
}
