//! Prints `bench`'s results.

use super::Bench;
use super::field::Entrant;
use crate::bench::contestant::Fault;
use crate::bench::gate;
use crate::bench::growth::sweeps;
use crate::bench::standing::{Group, Standing};
use crate::cli::console::{BAD, note, partial_label};
use crate::cli::output::Output;
use crate::error::{Result, bad_request};
use crate::harness::parallel::{Completion, Outcome};
use crate::io::text::printable;
use crate::problem::Task;
use crate::report::bench::{changes_table, group_text, growth_lines, warnings};
use crate::report::{advice, failure};

impl Bench {
    /// Says whether all held.
    pub(super) fn show(
        &self,
        outcome: &Outcome<Vec<Group>>,
        entrants: &[Entrant<'_>],
        task: &Task,
        saved: Option<&[Standing]>,
        output: &Output,
    ) -> Result<bool> {
        let groups = &outcome.done;
        output.say(groups.iter().map(group_text).collect::<Vec<_>>().join("\n\n"))?;
        if outcome.completion() == Completion::Partial {
            output
                .say(format_args!("\nLater groups were not timed.{}", partial_label(Completion::Partial)))?;
        }
        for sweep in sweeps(groups) {
            let name = if sweep.name.is_empty() { String::new() } else { format!(" on {}", sweep.name) };
            output.tell(format_args!("\nGrowth{name}:\n  {}", growth_lines(&sweep).join("\n  ")))?;
        }
        for warning in warnings(groups) {
            note(format_args!("warning: {warning}."));
        }
        let all_right = self.show_faults(groups, entrants, task, output)?;

        let changes = saved.map(|saved| gate::changes(groups, saved));
        if all_right && (saved.is_some() || self.max_slowdown.is_some()) {
            refuse_if_unmeasured(groups, changes.as_deref())?;
        }
        if let Some(changes) = &changes {
            output.tell(format_args!("\nSince the saved run:\n{}", changes_table(changes)))?;
        }
        let Some(allowed) = self.max_slowdown else { return Ok(all_right) };
        let (too_slow, percent) =
            (gate::too_slow(groups, changes.as_deref(), allowed), (1e8 * allowed).round() / 1e6);
        for standing in &too_slow {
            let (name, group) = (printable(&standing.solver), printable(&standing.group));
            output.tell(format_args!(
                "{BAD}Too slow{BAD:#}: {name} is shown to be more than {percent}% slower in {group}."
            ))?;
        }
        if too_slow.is_empty() && all_right {
            output.say(format_args!("\nNo interval shows a slowdown of more than {percent}%."))?;
        }
        Ok(all_right && too_slow.is_empty())
    }

    /// Shows each wrong contestant's first fault, and says whether there was none.
    fn show_faults(
        &self,
        groups: &[Group],
        entrants: &[Entrant<'_>],
        task: &Task,
        output: &Output,
    ) -> Result<bool> {
        let mut all_right = true;
        for at in 0..groups[0].standings.len() {
            let first = groups.iter().find_map(|group| Some((group, group.race.timings[at].fault.as_ref()?)));
            let Some((group, (case, fault))) = first else { continue };
            all_right = false;
            let place =
                format!("case {} of {}", printable(&group.case_names[*case]), printable(&group.label.name));
            let mut text =
                format!("\n{BAD}{} is wrong{BAD:#} on {place}: ", printable(&group.standings[at].solver));
            match (fault, entrants.get(at).and_then(Entrant::program)) {
                (Fault::Run(run), Some(program)) => {
                    let (case, judgement) = &**run;
                    text += &format!(
                        "{}\n{}",
                        failure::headline(judgement),
                        failure::details(program, case, judgement, "")
                    );
                    if let Some(hint) = advice::for_failure(program, judgement, task.limits) {
                        text += &format!("\nHint: {hint}.");
                    }
                    if self.trusts_contestants(entrants) && judgement.difference.is_some() {
                        text += "\nThe expected output is only that of the first contestant to answer, which may be the wrong one; --ref or --checker settles it.";
                    }
                }
                (Fault::Answer(why), _) => text += &printable(why),
                (Fault::Run(_), None) => {}
            }
            output.tell(text)?;
        }
        Ok(all_right)
    }
}

/// A gate that compared nothing must not pass.
fn refuse_if_unmeasured(groups: &[Group], changes: Option<&[gate::Change<'_>]>) -> Result<()> {
    let unmeasured = gate::unmeasured(groups, changes);
    if unmeasured.is_empty() {
        return Ok(());
    }
    let names: Vec<_> = unmeasured.iter().map(|group| printable(&group.label.name)).collect();
    let why = match changes {
        Some(_) => {
            "--baseline needs a group of that name with two of these contestants in it, under the same names"
        }
        None => "no case was solved within --time-limit",
    };
    let complaint = format!("nothing could be compared in {}: {why}", names.join("; "));
    if unmeasured.len() == groups.len() {
        return Err(bad_request!("{complaint}"));
    }
    note(format_args!("warning: {complaint}."));
    Ok(())
}
