//! The report of `bench` by score, as text.

use super::ScoreReport;
use crate::base::io::text::{counted, printable};
use crate::base::parallel::Completion;
use crate::base::render::screen::{Look, Screen, partial_label};
use crate::base::render::table::Table;
use crate::base::render::units::{allowance_text, ratio_text};
use crate::bench::score::gate::Change;
use crate::bench::score::text::{comparison_in_words, losses_text, ranking_text, record_text};
use crate::runs::shard::Shard;

pub(crate) fn screen(report: &ScoreReport, shard: Shard, completion: Completion, look: Look) -> Screen {
    let mut screen = Screen::default();
    if shard != Shard::WHOLE {
        screen.say(format_args!("Shard {shard}"));
    }
    screen.say(report.rankings.iter().map(ranking_text).collect::<Vec<_>>().join("\n\n"));
    if completion == Completion::Partial {
        screen.say(format_args!("\nLater cases were not run.{}", partial_label(completion)));
    }
    for first in &report.first_failures {
        let heading = look.bad(format_args!("{} fails", printable(&first.solver)));
        let (case, group) = (printable(&first.case), printable(&first.group));
        screen.tell(format_args!("\n{heading} on case {case} of {group}: {}", first.failure));
    }
    let mut standings = report.rankings.iter().flat_map(|ranking| &ranking.standings);
    if !report.first_failures.is_empty() && standings.all(|standing| standing.score.is_none()) {
        screen.aside("warning: no run got a score, so the fault may be the scorer's or the time limit's.");
    }
    if let Some(changes) = &report.changes {
        screen.tell(format_args!("\nSince the saved run:\n{}", changes_table(changes)));
        changes
            .iter()
            .filter_map(|change| losses_text(&change.solver, &change.worst_cases))
            .for_each(|line| screen.tell(line));
    }
    if let Some(allowed) = report.allowed_loss {
        show_gate(&mut screen, report, allowed, look);
    }
    if let Some(kept) = &report.kept {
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
    screen
}

fn show_gate(screen: &mut Screen, report: &ScoreReport, allowed: f64, look: Look) {
    let by = if allowed > 0.0 { format!(" of more than {}", allowance_text(allowed)) } else { String::new() };
    for (group, solver) in &report.too_poor {
        let (solver, group) = (printable(solver), printable(group));
        screen.tell(format_args!("{}: {solver} shows a loss{by} in {group}.", look.bad("Worse")));
    }
    let has_compared = report.changes.iter().flatten().all(|change| change.comparison.lead.is_some());
    if report.has_passed() && has_compared {
        screen.say(format_args!("\nNo interval shows a loss{by}."));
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
