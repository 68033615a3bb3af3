//! A benchmark's results, for the terminal.

use std::fmt;

use super::Bench;
use super::contestant::Clock;
use super::growth::Growth;
use super::saved::Change;
use super::standing::{Standing, TimedGroup};
use super::verdict::BenchVerdict;
use crate::base::io::text::{counted, grouped, printable};
use crate::base::render::table::Table;
use crate::base::render::units::{figure, megabytes, ratio_text, time};
use crate::base::stats::Estimate;

/// Such as `5.2% slower`.
pub(crate) fn in_words(standing: &Standing) -> String {
    match (standing.verdict, standing.ratio.map(|ratio| ratio.value)) {
        (BenchVerdict::Better, Some(ratio @ ..0.8)) => format!("faster: {}× as fast", figure(1.0 / ratio)),
        (BenchVerdict::Better, Some(ratio @ ..1.0)) => {
            format!("faster: {:.1}% less time", 100.0 * (1.0 - ratio))
        }
        (BenchVerdict::Worse, Some(ratio @ 2.0..)) => format!("slower: {}× the time", figure(ratio)),
        (BenchVerdict::Worse, Some(ratio @ 1.0..)) => {
            format!("slower: {:.1}% more time", 100.0 * (ratio - 1.0))
        }
        (verdict, _) => verdict.name_by_time().to_owned(),
    }
}

pub(crate) fn group_text(group: &TimedGroup) -> String {
    let standings = &group.standings;
    let has_processes = standings.iter().any(|standing| standing.memory_kb.is_some());
    let has_unsolved = standings.iter().any(|standing| standing.solved < standing.cases);
    let has_par2 = standings.iter().any(|standing| standing.par2_ns.is_some());
    let wanted = [true, has_unsolved, true, has_par2, has_processes, has_processes, true, true];
    let keep = |cells: [String; 8]| {
        cells
            .into_iter()
            .zip(wanted)
            .filter_map(|(cell, is_wanted)| is_wanted.then_some(cell))
            .collect::<Vec<_>>()
    };
    let header = keep(
        ["contestant", "solved", "time a case", "PAR-2", "start-up", "memory", "ratio (95%)", "verdict"]
            .map(str::to_owned),
    );
    let mut table = Table::new(&header).text_in([header.len() - 2, header.len() - 1]);
    for standing in standings {
        table.row(keep([
            standing.solver.clone(),
            grouped(standing.solved),
            standing.ns_per_case.map(time).unwrap_or_default(),
            standing.par2_ns.map(time).unwrap_or_default(),
            standing.startup_ns.map(time).unwrap_or_default(),
            standing.memory_kb.map(megabytes).unwrap_or_default(),
            standing
                .ratio
                .filter(|_| standing.verdict != BenchVerdict::Baseline)
                .map(ratio_text)
                .unwrap_or_default(),
            in_words(standing),
        ]));
    }
    let passes = group.race.timings[0].batches.iter().map(Vec::len).sum::<usize>();
    format!(
        "{}: {}, each timed {}\n{table}",
        printable(&group.label.name),
        counted(standings[0].cases, "case"),
        counted(passes, "time")
    )
}

/// What may mislead in a contestant's results.
#[derive(Clone, Copy)]
enum Caveat {
    Waits,
    StartsSlowly,
    IsUneven,
    TimesOut,
}

impl Caveat {
    const ALL: [Self; 4] = [Self::Waits, Self::StartsSlowly, Self::IsUneven, Self::TimesOut];

    fn holds(self, group: &TimedGroup, contestant: usize) -> bool {
        let standing = &group.standings[contestant];
        let is_timed = standing.ns_per_case.is_some();
        match self {
            Self::Waits => {
                is_timed
                    && group.race.timings[contestant].overheads.mostly_waits
                    && standing.clock == Clock::Cpu
            }
            Self::StartsSlowly => standing.startup_share() > 0.5 && !Self::Waits.holds(group, contestant),
            Self::IsUneven => is_timed && standing.is_uneven,
            Self::TimesOut => !standing.is_out() && standing.solved < standing.cases,
        }
    }

    /// `subjects` are contestants, each perhaps with the groups in which this holds.
    fn text(self, subjects: &str) -> String {
        match self {
            Self::Waits => {
                format!(
                    "most of the time is waiting for {subjects}. CPU time leaves that out; --clock wall counts it"
                )
            }
            Self::StartsSlowly => {
                format!(
                    "most of the time is start-up for {subjects}. That hides the true speed; use larger cases"
                )
            }
            Self::IsUneven => format!(
                "the times are uneven for {subjects}, or for the baseline: some runs take far longer than others. \
                 They count in full, which widens the interval"
            ),
            Self::TimesOut => format!(
                "there are time-outs for {subjects}. A time is over the cases solved, and a ratio over those that both solved"
            ),
        }
    }
}

/// One for each caveat that holds anywhere.
pub(crate) fn warnings(groups: &[TimedGroup]) -> Vec<String> {
    let contestants = groups.first().map_or(0, |group| group.standings.len());
    let subject = |caveat: Caveat, contestant: usize| {
        let name = printable(&groups[0].standings[contestant].solver);
        let affected = groups.iter().filter(|group| caveat.holds(group, contestant));
        let group_names: Vec<_> = affected.map(|group| printable(&group.label.name)).collect();
        match group_names.len() {
            0 => None,
            count if count == groups.len() => Some(name.into_owned()),
            _ => Some(format!("{name} (in {})", group_names.join("; "))),
        }
    };
    let warning = |caveat: Caveat| {
        let subjects: Vec<String> = (0..contestants).filter_map(|at| subject(caveat, at)).collect();
        (!subjects.is_empty()).then(|| caveat.text(&subjects.join(" and ")))
    };
    Caveat::ALL.into_iter().filter_map(warning).collect()
}

/// A line for each contestant's growth, and one for each crossing.
pub(crate) fn growth_lines(growth: &Growth) -> Vec<String> {
    let mut lines = Vec::new();
    for fit in &growth.fits {
        let name = printable(&fit.solver);
        lines.push(match fit.exponent {
            Some(Estimate { value, bounds }) => format!(
                "{name} grows as about n^{value:.1} (from n^{:.2} to n^{:.2}, over {})",
                bounds.low,
                bounds.high,
                counted(fit.sizes, "size")
            ),
            None if fit.sizes > 1 => format!("{name} has no fit: its times follow no one power, or the sizes are too close"),
            None => format!("{name} has no fit: it needs two sizes where it solves every case and start-up is not most of the time"),
        });
    }
    for crossing in &growth.crossings {
        let [small, large] = crossing.between.map(grouped);
        lines.push(format!(
            "{} and {} cross near n = {} (between {small} and {large}); the first is faster above that",
            printable(&crossing.overtakes),
            printable(&crossing.overtaken),
            figure(crossing.near)
        ));
    }
    lines
}

pub(crate) fn changes_table(changes: &[Change]) -> Table {
    let mut table =
        Table::new(["group", "contestant", "measured by", "time now over time then (95%)", "verdict"])
            .text_in(1..=4);
    for Change { group, solver, anchor, factor, solves_fewer } in changes {
        let verdict = match (factor.bounds.low > 1.0, factor.bounds.high < 1.0) {
            _ if *solves_fewer => "slower: more time-outs",
            (true, _) => "slower",
            (_, true) => "faster",
            _ => "unclear",
        };
        table.row([group, solver, anchor, &ratio_text(*factor), &verdict.to_owned()]);
    }
    table
}

/// Such as `34.2× ±3%`.
pub(crate) fn speed_up(standing: &Standing) -> String {
    match standing.ratio {
        Some(ratio) => format!(
            "{}× ±{:.0}%",
            figure(1.0 / ratio.value),
            (100.0 * (ratio.bounds.high / ratio.value - 1.0)).ceil()
        ),
        None => standing.verdict.name_by_time().to_owned(),
    }
}

impl fmt::Display for Bench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table =
            Table::new(["group", "baseline", "time each", "times as fast, with the 95% interval"])
                .text_in([1, 3]);
        for group in self.standings.chunk_by(|a, b| a.group == b.group) {
            let others: Vec<String> = group[1..]
                .iter()
                .map(|standing| format!("{} {}", standing.solver, speed_up(standing)))
                .collect();
            let baseline_time =
                group[0].ns_per_case.map_or_else(|| group[0].verdict.name_by_time().to_owned(), time);
            table.row([&group[0].group, &group[0].solver, &baseline_time, &others.join(", ")]);
        }
        let mut parts: Vec<String> = self.scores.iter().map(ToString::to_string).collect();
        if !self.standings.is_empty() || parts.is_empty() {
            parts.push(table.to_string());
        }
        f.write_str(&parts.join("\n\n"))?;
        self.faults.iter().try_for_each(|fault| write!(f, "\n{}", printable(fault)))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_figure_has_three_significant_digits_and_may_be_zero() {
        assert_eq!([1234.5, 12.34, 0.01234].map(super::figure), ["1,235", "12.3", "0.0123"]);
        assert_eq!(super::figure(0.0).parse(), Ok(0.0));
    }
}
