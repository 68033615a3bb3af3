//! What the timed groups come to.

use crate::base::events::Events;
use crate::base::hint::Hint;
use crate::base::io::text::printable;
use crate::base::notice::Notice;
use crate::bench::contestant::Fault;
use crate::bench::gate::{self, Change, TooSlow};
use crate::bench::growth::{Growth, sweeps};
use crate::bench::standing::{Standing, TimedGroup, spread_wrong_verdicts};
use crate::problem::Failure;
use crate::workflow::out_folder::SavedFiles;

#[derive(Default)]
#[must_use]
pub(crate) struct BenchReport {
    /// Every measurement, for tables and charts.
    pub(crate) groups: Vec<TimedGroup>,
    /// For each group and contestant.
    pub(crate) standings: Vec<Standing>,
    pub(crate) growth: Vec<Growth>,
    /// Each wrong contestant's first fault.
    pub(crate) wrong: Vec<Wrong>,
    /// Whether some expected outputs are only those of the first contestant to answer.
    pub(crate) trusts_contestants: bool,
    /// Since the saved run.
    pub(crate) changes: Option<Vec<Change>>,
    pub(crate) max_slowdown: Option<f64>,
    pub(crate) too_slow: Vec<TooSlow>,
    /// Why the gate could not be applied, though the timings are whole.
    pub(crate) gate_error: Option<String>,
    pub(crate) hint: Option<Hint>,
}

pub(crate) struct Wrong {
    pub(crate) solver: String,
    pub(crate) group: String,
    pub(crate) case: String,
    /// A program's run.
    pub(crate) failure: Option<Failure>,
    /// A built-in solver's answer, and why it is wrong.
    pub(crate) reason: Option<String>,
    pub(crate) files: Option<SavedFiles>,
}

impl BenchReport {
    pub(crate) fn has_passed(&self) -> bool {
        self.wrong.is_empty() && self.too_slow.is_empty() && self.gate_error.is_none()
    }

    pub(super) fn sum_up(&mut self) {
        spread_wrong_verdicts(&mut self.groups);
        self.standings = self.groups.iter().flat_map(|group| group.standings.clone()).collect();
        self.growth = sweeps(&self.groups).iter().map(|sweep| sweep.growth()).collect();
        let contestants = self.groups.first().map_or(0, |group| group.standings.len());
        let first_fault = |at| self.groups.iter().find_map(|group| Wrong::in_group(group, at));
        self.wrong = (0..contestants).filter_map(first_fault).collect();
    }

    /// A gate that compared nothing must not pass.
    pub(super) fn apply_gate(&mut self, saved: Option<&[Standing]>, events: &dyn Events) {
        self.changes = saved.map(|saved| gate::changes(&self.groups, saved));
        let changes = self.changes.as_deref();
        if let Some(allowed) = self.max_slowdown {
            self.too_slow = gate::too_slow(&self.groups, changes, allowed);
        }
        let is_gated = saved.is_some() || self.max_slowdown.is_some();
        let unmeasured = gate::unmeasured(&self.groups, changes);
        for standing in
            gate::passed_over(&self.groups, changes).iter().filter(|_| is_gated && self.wrong.is_empty())
        {
            let why = if saved.is_some() {
                "the saved run has no ratio under that name"
            } else {
                "it shares no solved case with the first"
            };
            let what = format!(
                "{} is not compared in {}, as {why}",
                printable(&standing.solver),
                printable(&standing.group)
            );
            events.notice(Notice::NotCompared { what });
        }
        if !is_gated || !self.wrong.is_empty() || unmeasured.is_empty() {
            return;
        }
        let names: Vec<_> = unmeasured.iter().map(|group| printable(&group.label.name)).collect();
        let why = match saved {
            Some(_) => {
                "--baseline needs a group of that name with two of these contestants in it, under the same names"
            }
            None => "no case was solved within --time-limit",
        };
        let what = format!("nothing could be compared in {}: {why}", names.join("; "));
        if unmeasured.len() == self.groups.len() {
            self.gate_error = Some(what);
        } else {
            events.notice(Notice::NotCompared { what });
        }
    }
}

impl Wrong {
    fn in_group(group: &TimedGroup, contestant: usize) -> Option<Self> {
        let (case, fault) = group.race.timings[contestant].fault.as_ref()?;
        let (failure, reason) = match fault {
            Fault::Run(failure) => (Some((**failure).clone()), None),
            Fault::Answer(reason) => (None, Some(reason.clone())),
        };
        let solver = group.standings[contestant].solver.clone();
        Some(Self {
            solver,
            group: group.label.name.clone(),
            case: group.case_names[*case].clone(),
            failure,
            reason,
            files: None,
        })
    }
}
