//! What the scored groups come to.

use std::collections::BTreeSet;

use super::charts;
use super::kept::{CaseName, Kept};
use crate::base::error::Result;
use crate::base::io::row::Row;
use crate::base::io::text::{counted, printable};
use crate::base::outcome::Outcome;
use crate::base::parallel::Completion;
use crate::base::render::screen::Screen;
use crate::base::render::table::Table;
use crate::base::render::units::ratio_text;
use crate::bench::gate::Check;
use crate::bench::score::saved::{Change, changes};
use crate::bench::score::text::{comparison_in_words, losses_text, ranking_text, record_text};
use crate::bench::score::{Comparison, Loss, Ranking, ScoreStanding, Scoreboard};
use crate::bench::verdict::BenchVerdict;
use crate::runs::shard::Shard;
use crate::runs::{Results, Series};
use crate::workflow::bench::page::Page;
use crate::workflow::bench::report::{Findings, Words, Wrong};

pub(crate) struct Scored {
    shard: Shard,
    groups: Vec<Series<Scoreboard>>,
    pub(crate) rankings: Vec<Ranking>,
    /// Since the saved run.
    pub(crate) changes: Option<Vec<Change>>,
    covers_saved_run: bool,
    pub(crate) kept: Option<Kept>,
}

impl Scored {
    pub(super) fn new(results: &Results<Scoreboard>, saved: Option<&[Scoreboard]>) -> Self {
        let (mut groups, count) = (results.series.clone(), results.series.len());
        groups.retain(|group| !group.tally.cases.is_empty());
        let rankings =
            groups.iter().map(|group| Ranking::new(&group.settings.group, &group.tally, count)).collect();
        let since = |saved| {
            groups
                .iter()
                .flat_map(|group| changes(&group.settings.group, &group.tally, saved, count))
                .collect()
        };
        let inputs: BTreeSet<&str> =
            groups.iter().flat_map(|group| &group.tally.cases).map(|case| &*case.hash).collect();
        let mut saved_cases = saved.into_iter().flatten().flat_map(|board| &board.cases);
        let covers_saved_run = saved_cases.all(|case| inputs.contains(&*case.hash));
        Self {
            covers_saved_run,
            shard: results.shard,
            rankings,
            changes: saved.map(since),
            kept: None,
            groups,
        }
    }

    /// Has those who seemed to fail be undecided, if their failure is in doubt.
    pub(super) fn note_doubts(&mut self, failures: &[Wrong]) {
        for wrong in failures.iter().filter(|wrong| wrong.outcome() == Outcome::Undecided) {
            let ranking = self.rankings.iter_mut().filter(|ranking| ranking.group == wrong.group);
            for standing in ranking
                .flat_map(|ranking| &mut ranking.standings)
                .filter(|standing| standing.solver == wrong.solver)
            {
                standing.verdict = BenchVerdict::Undecided;
            }
        }
    }

    fn standings(&self) -> impl Iterator<Item = &ScoreStanding> {
        self.rankings.iter().flat_map(|ranking| &ranking.standings)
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
}

impl Findings for Scored {
    const WORDS: Words = Words {
        too_poor: "Worse",
        loss: "loss",
        not_compared_with_first: "--max-loss needs two cases that both contestants have scored",
        not_compared_with_saved: "--baseline needs two inputs that both runs have scored",
    };

    fn has_failures(&self) -> bool {
        self.standings().any(|standing| !standing.failures.is_empty())
    }

    fn has_saved_run(&self) -> bool {
        self.changes.is_some()
    }

    fn covers_saved_run(&self) -> bool {
        self.covers_saved_run
    }

    fn checks(&self) -> Vec<Check> {
        let check = |group: &str, solver: &str, comparison: &Comparison| Check {
            group: group.to_owned(),
            solver: solver.to_owned(),
            min_loss: comparison.min_loss,
        };
        if let Some(changes) = &self.changes {
            return changes
                .iter()
                .map(|change| check(&change.group, &change.solver, &change.comparison))
                .collect();
        }
        let mut checks = Vec::new();
        for Ranking { group, standings, .. } in &self.rankings {
            checks.extend(
                standings[1..].iter().map(|rival| check(group, &rival.solver, &rival.against_baseline)),
            );
        }
        checks
    }

    fn tables(&self) -> Vec<String> {
        let shard = (self.shard != Shard::WHOLE).then(|| format!("Shard {}", self.shard));
        shard.into_iter().chain(self.rankings.iter().map(ranking_text)).collect()
    }

    fn show_more(&self, screen: &mut Screen) {
        if self.has_failures() && self.standings().all(|standing| standing.scored() == 0) {
            screen
                .aside("warning: no run got a score, so the fault may be the scorer's or the time limit's.");
        }
        if let Some(changes) = &self.changes {
            screen.tell(format_args!("\nSince the saved run:\n{}", changes_table(changes)));
            let losses = changes.iter().filter_map(|change| losses_text(&change.solver, &change.worst_cases));
            losses.for_each(|line| screen.tell(line));
        }
        if let Some(kept) = &self.kept {
            let (cases, folder) = (counted(kept.cases, "case"), printable(&kept.folder));
            screen.tell(format_args!(
                "\nKept {cases} in {folder}: CASE.in, and CASE.1.out and so on in the contestants' order."
            ));
            if kept.missing > 0 {
                screen.tell(format_args!(
                    "{} ran before the run was resumed, and could not be kept.",
                    counted(kept.missing, "case")
                ));
            }
        }
    }

    fn each_case(&self, completion: Completion, take: &mut dyn FnMut(&[Row]) -> Result<()>) -> Result<()> {
        for Series { settings, tally, .. } in &self.groups {
            for card in &tally.cards {
                let rows = tally.cases.iter().zip(&card.runs).map(|(case, run)| {
                    Row::default()
                        .text("group", &settings.group)
                        .text("case", &case.name)
                        .text("solver", &card.name)
                        .value("result", run.mark.result())
                        .value("ns", run.time.as_nanos())
                        .optional("size", settings.size)
                        .value("status", completion)
                        .optional("score", run.mark.score())
                });
                take(&rows.collect::<Vec<_>>())?;
            }
        }
        Ok(())
    }

    fn page(&self) -> Page {
        charts::page(&self.rankings, &self.groups)
    }
}

fn changes_table(changes: &[Change]) -> Table {
    let header = ["group", "contestant", "saved", "cases in both", "won/tied/lost", "ratio (95%)", "verdict"];
    let mut table = Table::new(header).text_in([1, 2, 5, 6]);
    for Change { group, solver, saved_solver, cases, comparison, .. } in changes {
        let verdict = if comparison.lead.is_some() {
            comparison_in_words(comparison)
        } else {
            "not compared".to_owned()
        };
        let ratio = comparison.ratio.map(ratio_text).unwrap_or_default();
        table.row([
            group,
            solver,
            saved_solver,
            &cases.to_string(),
            &record_text(comparison),
            &ratio,
            &verdict,
        ]);
    }
    table
}
