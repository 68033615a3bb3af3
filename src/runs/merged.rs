//! Describes a run that was merged from its shards.

use super::merge::Merged;
use super::{Results, Series, Tally};
use crate::base::io::text::{counted, printable};
use crate::bench::score::Ranking;
use crate::games::bingo::screens::{duels, sim};
use crate::games::coins::screens::boards;

pub(crate) fn text(merged: &Merged, shards: u64) -> String {
    let text = match merged {
        Merged::Check(results) => each(results, |series| boards::check_table(&series.tally).to_string()),
        Merged::Census(results) => each(results, |series| boards::census_table(&series.tally).to_string()),
        Merged::Sim(results) => each(results, sim::sim_text),
        Merged::Deals(results) => {
            each(results, |series| crate::games::bingo::screens::open::deals_text(&series.tally))
        }
        Merged::Scores(results) => each(results, |series| {
            crate::bench::score::text::ranking_text(&Ranking::new(&series.settings.group, &series.tally))
        }),
        Merged::Match(results) => format!("`bingo match`\n\n{}", duels::round_robin_text(&results.series)),
    };
    format!("{} of {text}", counted(shards, "shard"))
}

/// The command, and then each series under its settings.
fn each<T: Tally>(results: &Results<T>, describe: impl Fn(&Series<T>) -> String) -> String {
    let mut text = format!("`{}`", T::COMMAND);
    for series in &results.series {
        let cells = series.setting_cells();
        let given: Vec<String> = cells
            .cells()
            .filter(|(_, value)| !value.is_empty())
            .map(|(column, value)| format!("{column} {value}"))
            .collect();
        text += &format!("\n\n{}\n{}", printable(&given.join(", ")), describe(series));
    }
    text
}
