//! The default grader of the legacy format.

use std::collections::BTreeMap;

use super::{Folder, Grade};
use crate::base::error::Result;
use crate::problem::package::settings::Settings;

pub(super) struct TestGroup {
    /// In the order in which they are run.
    items: Vec<Item>,
    rules: Rules,
    /// The better end of its range.
    pub(super) best: f64,
}

enum Item {
    Case(usize),
    TestGroup(TestGroup),
}

/// A group takes from its parent each that it does not state.
#[derive(Clone)]
struct Rules {
    flags: Vec<String>,
    stops_at_rejection: bool,
    accept_score: f64,
    reject_score: f64,
    is_custom: bool,
}

#[derive(Clone, Copy)]
struct Graded {
    is_accepted: bool,
    points: f64,
}

impl Rules {
    fn within(&self, settings: &Settings) -> Result<Self> {
        Ok(Self {
            flags: settings.words("grader_flags").unwrap_or_else(|| self.flags.clone()),
            stops_at_rejection: settings
                .get("on_reject")
                .text()
                .map_or(self.stops_at_rejection, |rule| rule == "break"),
            accept_score: settings.number("accept_score")?.unwrap_or(self.accept_score),
            reject_score: settings.number("reject_score")?.unwrap_or(self.reject_score),
            is_custom: settings.get("grading").text().map_or(self.is_custom, |grading| grading == "custom"),
        })
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|other| other == flag)
    }

    /// Of several flags for one thing, the last counts.
    fn last_of<'a>(&'a self, flags: &[&'a str]) -> &'a str {
        self.flags.iter().rfind(|flag| flags.contains(&flag.as_str())).map_or(flags[0], String::as_str)
    }

    fn sum_up(&self) -> &str {
        self.last_of(&["sum", "avg", "min", "max"])
    }
}

impl TestGroup {
    /// `None` if some group has a grader of its own.
    pub(super) fn of_data(data: &Folder, problem: &Settings) -> Result<Option<Self>> {
        let default = Rules {
            flags: Vec::new(),
            stops_at_rejection: true,
            accept_score: 1.0,
            reject_score: 0.0,
            is_custom: false,
        };
        let minimises = ["grading.objective", "scoring.objective"]
            .iter()
            .any(|key| problem.get(key).text() == Some("min"));
        Self::of(data, &default, minimises)
    }

    fn of(folder: &Folder, inherited: &Rules, minimises: bool) -> Result<Option<Self>> {
        let settings = Settings::read(&folder.path.join("testdata.yaml"))?;
        let rules = inherited.within(&settings)?;
        let mut items: BTreeMap<&String, Item> =
            folder.cases.iter().map(|(name, &index)| (name, Item::Case(index))).collect();
        for (name, inner) in &folder.folders {
            let Some(group) = Self::of(inner, &rules, minimises)? else { return Ok(None) };
            items.insert(name, Item::TestGroup(group));
        }
        let range = settings.words("range").unwrap_or_default();
        let best =
            range.get(usize::from(!minimises)).and_then(|end| end.parse().ok()).unwrap_or(f64::INFINITY);
        Ok((!rules.is_custom).then(|| Self { items: items.into_values().collect(), rules, best }))
    }

    /// A solution that is not accepted has none.
    pub(super) fn points(&self, grades: &[Grade]) -> f64 {
        Some(self.graded(grades)).filter(|graded| graded.is_accepted).map_or(0.0, |graded| graded.points)
    }

    fn graded(&self, grades: &[Grade]) -> Graded {
        let rules = &self.rules;
        let mut results = Vec::new();
        for item in &self.items {
            let result = match item {
                Item::TestGroup(group) => group.graded(grades),
                Item::Case(index) => match grades[*index] {
                    Some(score) => Graded {
                        is_accepted: true,
                        points: score.map_or(rules.accept_score, |score| score.points(rules.accept_score)),
                    },
                    None => Graded { is_accepted: false, points: rules.reject_score },
                },
            };
            results.push(result);
            if !result.is_accepted && rules.stops_at_rejection {
                break;
            }
        }
        if rules.has("ignore_sample") {
            results.drain(..results.len().saturating_sub(1));
        }
        let is_accepted = rules.last_of(&["worst_error", "first_error", "always_accept"]) == "always_accept"
            || results.iter().all(|result| result.is_accepted)
            || rules.has("accept_if_any_accepted") && results.iter().any(|result| result.is_accepted);
        let points = results.iter().map(|result| result.points);
        let points = match rules.sum_up() {
            "min" => points.reduce(f64::min),
            "max" => points.reduce(f64::max),
            "avg" => points.reduce(|sum, more| sum + more).map(|sum| sum / results.len() as f64),
            _ => Some(points.sum()),
        };
        Graded { is_accepted, points: points.unwrap_or(0.0) }
    }

    pub(super) fn counts_every_case(&self) -> bool {
        self.items.iter().any(|item| match item {
            Item::Case(_) => !self.rules.stops_at_rejection && self.rules.sum_up() != "min",
            Item::TestGroup(group) => group.counts_every_case(),
        })
    }
}
