//! The CSV tables of a benchmark.

use std::path::Path;

use super::contestant::Clock;
use super::standing::{Standing, TimedGroup};
use super::verdict::BenchVerdict;
use crate::base::error::Result;
use crate::base::io::lines::Lines;
use crate::base::io::row::{Row, unguarded};
use crate::base::io::sheet::Sheet;
use crate::base::parallel::Completion;
use crate::base::stats::{Estimate, Interval};

/// The version of the summary table.
const FORMAT: u64 = 1;

const MAX_ROWS: usize = 100_000;

fn nanoseconds(time: Option<f64>) -> Option<String> {
    time.map(|time| format!("{time:.1}"))
}

/// With six significant digits, since a ratio may be tiny.
pub(crate) fn ratio_cell(ratio: f64) -> String {
    format!("{ratio:.*}", (5.0 - ratio.log10().floor()).clamp(0.0, 15.0) as usize)
}

/// A row for each group and contestant.
pub(crate) fn summary<'a>(
    standings: impl IntoIterator<Item = &'a Standing>,
    completion: Completion,
) -> Vec<Row> {
    let row = |standing: &Standing| {
        Row::default()
            .text("group", &standing.group)
            .text("solver", &standing.solver)
            .value("cases", standing.cases)
            .value("solved", standing.solved)
            .optional("ns_per_case", nanoseconds(standing.ns_per_case))
            .optional("ratio", standing.ratio.map(|ratio| ratio_cell(ratio.value)))
            .optional("ratio_low", standing.ratio.map(|ratio| ratio_cell(ratio.bounds.low)))
            .optional("ratio_high", standing.ratio.map(|ratio| ratio_cell(ratio.bounds.high)))
            .value("verdict", standing.verdict.name_by_time())
            .optional("size", standing.size)
            .optional("startup_ns", nanoseconds(standing.startup_ns))
            .optional("memory_kb", standing.memory_kb)
            .value("clock", standing.clock)
            .value("status", completion)
            .value("format", FORMAT)
    };
    standings.into_iter().map(row).collect()
}

/// Reads a [`summary`] back.
pub(crate) fn read_summary(path: &Path) -> Result<Vec<Standing>> {
    let mut sheet = Sheet::new(Lines::open(path)?, &["group", "solver"])?;
    if sheet.has("score_verdict") {
        return Err(sheet.error("this run was compared by score; give --maximize or --minimize"));
    }
    if let Some(column) =
        ["ratio", "ratio_low", "ratio_high", "verdict"].iter().find(|column| !sheet.has(column))
    {
        return Err(sheet.error(format!("the column {column} is missing")));
    }
    let mut standings = Vec::new();
    while sheet.advance()? {
        let count = |column| sheet.is_filled(column)?.then(|| sheet.count(column)).transpose();
        let real = |column| sheet.is_filled(column)?.then(|| sheet.real(column)).transpose();
        if count("format")? > Some(FORMAT) {
            return Err(sheet.error("this table was written by a later release of solverlab"));
        }
        if standings.len() == MAX_ROWS {
            return Err(sheet.error(format!("a saved benchmark may have at most {MAX_ROWS} rows")));
        }
        let ratio = match (real("ratio_low")?, real("ratio")?, real("ratio_high")?) {
            (None, None, None) => None,
            (Some(low), Some(value), Some(high)) if 0.0 < low && low <= value && value <= high => {
                Some(Estimate { value, bounds: Interval { low, high } })
            }
            _ => return Err(sheet.error("ratio must be above 0, and lie between ratio_low and ratio_high")),
        };
        standings.push(Standing {
            group: unguarded(sheet.text("group")?).to_owned(),
            solver: unguarded(sheet.text("solver")?).to_owned(),
            cases: count("cases")?.unwrap_or(0),
            solved: count("solved")?.unwrap_or(0),
            ns_per_case: real("ns_per_case")?,
            par2_ns: None,
            ratio,
            min_ratio: ratio.map_or(0.0, |ratio| ratio.bounds.low),
            is_uneven: false,
            verdict: BenchVerdict::named_by_time(sheet.text("verdict")?)
                .ok_or_else(|| sheet.error("verdict must be baseline, faster, slower, unclear or wrong"))?,
            size: count("size")?,
            startup_ns: real("startup_ns")?,
            memory_kb: count("memory_kb")?,
            clock: if sheet.is_filled("clock")? { sheet.parse("clock")? } else { Clock::Cpu },
        });
    }
    Ok(standings)
}

/// A row for each case and contestant.
pub(crate) fn each_case(group: &TimedGroup, completion: Completion) -> Vec<Row> {
    let mut rows = Vec::new();
    for timings in &group.race.timings {
        for (case, time) in group.race.case_times(timings).into_iter().enumerate() {
            let result = match &timings.fault {
                Some((failed, fault)) if *failed == case => fault.verdict().name(),
                Some((failed, _)) if *failed < case => "not run",
                _ if timings.each_case[case].is_none() => "time-out",
                _ => "solved",
            };
            rows.push(
                Row::default()
                    .text("group", &group.label.name)
                    .text("case", &group.case_names[case])
                    .text("solver", &timings.name)
                    .value("result", result)
                    .optional("ns", nanoseconds(time))
                    .optional("memory_kb", timings.overheads.memory_kb.get(case))
                    .optional("size", group.label.size.as_ref().map(|(size, _)| size))
                    .value("status", completion),
            );
        }
    }
    rows
}
