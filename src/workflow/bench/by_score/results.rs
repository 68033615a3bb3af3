//! What the scored groups come to.

use std::collections::BTreeSet;

use super::kept::{CaseName, Kept};
use crate::base::io::row::Row;
use crate::base::parallel::Completion;
use crate::bench::score::gate::{Change, changes};
use crate::bench::score::{Loss, Ranking, Scoreboard};
use crate::problem::Failure;
use crate::runs::{Results, Series};

#[must_use]
pub(crate) struct ScoreReport {
    /// Every run, for tables and charts.
    pub(crate) groups: Vec<Series<Scoreboard>>,
    pub(crate) rankings: Vec<Ranking>,
    pub(crate) first_failures: Vec<FirstFailure>,
    /// Since the saved run.
    pub(crate) changes: Option<Vec<Change>>,
    /// Set if there is a gate.
    pub(crate) allowed_loss: Option<f64>,
    /// The group and the contestant of each loss that the gate does not allow.
    pub(crate) too_poor: Vec<(String, String)>,
    /// Why the gate could not be applied.
    pub(crate) gate_error: Option<&'static str>,
    pub(crate) kept: Option<Kept>,
}

#[derive(Clone)]
pub(crate) struct FirstFailure {
    pub(crate) solver: String,
    pub(crate) group: String,
    pub(crate) case: String,
    pub(crate) failure: Failure,
}

impl ScoreReport {
    pub(super) fn new(
        results: &Results<Scoreboard>,
        saved: Option<&[Scoreboard]>,
        allowed_loss: Option<f64>,
    ) -> Self {
        let groups: Vec<_> =
            results.series.iter().filter(|group| !group.tally.cases.is_empty()).cloned().collect();
        let rankings = groups.iter().map(|group| Ranking::new(&group.settings.group, &group.tally)).collect();
        let since = |saved| {
            groups.iter().flat_map(|group| changes(&group.settings.group, &group.tally, saved)).collect()
        };
        let changes = saved.map(since);
        let mut report = Self {
            groups,
            rankings,
            first_failures: Vec::new(),
            changes,
            allowed_loss,
            too_poor: Vec::new(),
            gate_error: None,
            kept: None,
        };
        report.too_poor = allowed_loss.map(|allowed| report.losses_over(allowed)).unwrap_or_default();
        report.gate_error = report.why_gate_is_void();
        report
    }

    fn losses_over(&self, allowed: f64) -> Vec<(String, String)> {
        if let Some(changes) = &self.changes {
            let lost = changes.iter().filter(|change| change.comparison.loses_more_than(allowed));
            return lost.map(|change| (change.group.clone(), change.solver.clone())).collect();
        }
        let mut losses = Vec::new();
        for ranking in &self.rankings {
            let lost = ranking
                .standings
                .iter()
                .filter(|standing| standing.against_baseline.loses_more_than(allowed));
            losses.extend(lost.map(|standing| (ranking.group.clone(), standing.solver.clone())));
        }
        losses
    }

    pub(crate) fn has_passed(&self) -> bool {
        let mut standings = self.rankings.iter().flat_map(|ranking| &ranking.standings);
        self.too_poor.is_empty()
            && self.gate_error.is_none()
            && standings.all(|standing| standing.failures.is_empty())
    }

    /// A gate that compared nothing must not pass.
    fn why_gate_is_void(&self) -> Option<&'static str> {
        if self.allowed_loss.is_none() || !self.has_passed() {
            return None;
        }
        if let Some(changes) = &self.changes {
            let is_void = changes.iter().all(|change| change.comparison.lead.is_none());
            return is_void.then_some(
                "nothing could be compared: --baseline needs two inputs that both runs have scored",
            );
        }
        let mut rivals = self.rankings.iter().flat_map(|ranking| ranking.standings.iter().skip(1));
        let is_void = rivals.all(|standing| standing.against_baseline.lead.is_none());
        is_void.then_some(
            "nothing could be compared: --max-loss needs two cases that both contestants have scored",
        )
    }

    /// The cases that the report names, as where someone lost most.
    pub(super) fn named_cases<'a>(&'a self) -> BTreeSet<CaseName<'a>> {
        let mut cases = BTreeSet::new();
        let mut add =
            |group: &'a str, losses: &'a [Loss]| cases.extend(losses.iter().map(|loss| (group, &*loss.case)));
        for ranking in &self.rankings {
            ranking.standings.iter().for_each(|standing| add(&ranking.group, &standing.worst_cases));
        }
        self.changes.iter().flatten().for_each(|change| add(&change.group, &change.worst_cases));
        cases
    }

    /// A row for each run.
    pub(crate) fn each_case(&self, completion: Completion) -> Vec<Row> {
        let mut rows = Vec::new();
        for Series { settings, tally, .. } in &self.groups {
            for card in &tally.cards {
                rows.extend(tally.cases.iter().zip(&card.runs).map(|(case, run)| {
                    Row::default()
                        .text("group", &settings.group)
                        .text("case", &case.name)
                        .text("solver", &card.name)
                        .value("result", run.mark.result())
                        .value("ns", run.time.as_nanos())
                        .optional("size", settings.size)
                        .value("status", completion)
                        .optional("score", run.mark.score())
                }));
            }
        }
        rows
    }
}
