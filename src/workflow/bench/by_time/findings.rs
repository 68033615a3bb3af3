//! What the timed groups come to.

use super::charts;
use crate::base::error::Result;
use crate::base::io::row::Row;
use crate::base::io::text::printable;
use crate::base::parallel::Completion;
use crate::base::render::screen::Screen;
use crate::bench::contestant::Fault;
use crate::bench::gate::Check;
use crate::bench::growth::{Growth, sweeps};
use crate::bench::saved::{Change, changes, covers};
use crate::bench::standing::{Standing, TimedGroup, spread_wrong_verdicts};
use crate::bench::table;
use crate::bench::text::{changes_table, group_text, growth_lines, warnings};
use crate::bench::verdict::BenchVerdict;
use crate::workflow::bench::page::Page;
use crate::workflow::bench::report::{Findings, Words, Wrong};

pub(crate) struct Times {
    /// At least one.
    groups: Vec<TimedGroup>,
    pub(crate) growth: Vec<Growth>,
    /// Whether some expected outputs are only those of the first contestant to answer.
    pub(crate) trusts_contestants: bool,
    /// Since the saved run.
    pub(crate) changes: Option<Vec<Change>>,
    covers_saved_run: bool,
}

impl Times {
    pub(super) fn new(
        mut groups: Vec<TimedGroup>,
        saved: Option<&[Standing]>,
        trusts_contestants: bool,
    ) -> Self {
        spread_wrong_verdicts(&mut groups);
        let growth = sweeps(&groups).iter().map(|sweep| sweep.growth()).collect();
        Self {
            covers_saved_run: saved.is_none_or(|saved| covers(&groups, saved)),
            growth,
            trusts_contestants,
            changes: saved.map(|saved| changes(&groups, saved)),
            groups,
        }
    }

    /// For each group and contestant.
    pub(crate) fn standings(&self) -> impl Iterator<Item = &Standing> {
        self.groups.iter().flat_map(|group| &group.standings)
    }

    /// Each wrong contestant's first fault.
    pub(super) fn wrong(&self) -> Vec<Wrong> {
        let first_fault = |contestant| self.groups.iter().find_map(|group| fault_in(group, contestant));
        (0..self.groups[0].standings.len()).filter_map(first_fault).collect()
    }
}

fn fault_in(group: &TimedGroup, contestant: usize) -> Option<Wrong> {
    let (case, fault) = group.race.timings[contestant].fault.as_ref()?;
    let (failure, reason) = match fault {
        Fault::Run(failure) => (Some((**failure).clone()), None),
        Fault::Answer(reason) => (None, Some(reason.clone())),
    };
    Some(Wrong {
        solver: group.standings[contestant].solver.clone(),
        group: group.label.name.clone(),
        case: group.case_names[*case].clone(),
        failure,
        reason,
        files: None,
    })
}

/// `None` for the one that the others are compared with.
fn check(standing: &Standing, changes: Option<&[Change]>) -> Option<Check> {
    let min_ratio = match changes {
        Some(changes) => {
            let in_group = || changes.iter().filter(|change| change.group == standing.group);
            let own = in_group().find(|change| change.solver == standing.solver);
            if own.is_none() && in_group().any(|change| change.anchor == standing.solver) {
                return None;
            }
            own.map(|change| if change.solves_fewer { f64::INFINITY } else { change.factor.bounds.low })
        }
        None if standing.verdict == BenchVerdict::Baseline => return None,
        None if standing.verdict == BenchVerdict::Unclear && standing.ratio.is_none() => None,
        None => Some(standing.min_ratio),
    };
    let min_loss = min_ratio.map(|ratio| ratio - 1.0);
    Some(Check { group: standing.group.clone(), solver: standing.solver.clone(), min_loss })
}

impl Findings for Times {
    const WORDS: Words = Words {
        too_poor: "Too slow",
        loss: "slowdown",
        not_compared_with_first: "a ratio needs a case that both contestants solve within --time-limit",
        not_compared_with_saved: "--baseline needs a group of that name with two of these contestants in it, under the same names",
    };

    fn has_failures(&self) -> bool {
        self.standings().any(Standing::is_out)
    }

    fn has_saved_run(&self) -> bool {
        self.changes.is_some()
    }

    fn covers_saved_run(&self) -> bool {
        self.covers_saved_run
    }

    fn checks(&self) -> Vec<Check> {
        self.standings().filter_map(|standing| check(standing, self.changes.as_deref())).collect()
    }

    fn tables(&self) -> Vec<String> {
        self.groups.iter().map(group_text).collect()
    }

    fn show_more(&self, screen: &mut Screen) {
        let differs =
            |wrong: &Wrong| wrong.failure.as_ref().is_some_and(|failure| failure.difference.is_some());
        if self.trusts_contestants && self.wrong().iter().any(differs) {
            screen.tell(
                "The expected output is only that of the first contestant to answer, which may be the wrong one; \
                 --ref or --checker settles it.",
            );
        }
        for growth in &self.growth {
            let name = if growth.name.is_empty() {
                String::new()
            } else {
                format!(" on {}", printable(&growth.name))
            };
            screen.tell(format_args!("\nGrowth{name}:\n  {}", growth_lines(growth).join("\n  ")));
        }
        for warning in warnings(&self.groups) {
            screen.aside(format_args!("warning: {warning}."));
        }
        if let Some(changes) = self.changes.as_ref().filter(|changes| !changes.is_empty()) {
            screen.tell(format_args!("\nSince the saved run:\n{}", changes_table(changes)));
        }
    }

    fn each_case(&self, completion: Completion, take: &mut dyn FnMut(&[Row]) -> Result<()>) -> Result<()> {
        self.groups.iter().try_for_each(|group| take(&table::each_case(group, completion)))
    }

    fn page(&self) -> Page {
        charts::page(&self.groups)
    }
}
