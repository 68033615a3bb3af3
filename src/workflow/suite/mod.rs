//! Writes tests, and rates them, by the mutants and wrong solutions that they catch.

mod package;
mod results;
mod steps;

use std::path::{Path, PathBuf};

use crate::error::{Result, bad_request};
use crate::events::{Events, Notice};
use crate::harness::parallel::{Completion, Outcome};
use crate::mutation::choose;
use crate::mutation::pool::Pool;
use crate::problem::Task;
use crate::problem::writer::{Layout, SuiteWriter};
use crate::program::Runnable;
pub use results::SuiteReport;
pub(crate) use results::{FaultResult, Rating};
use steps::Steps;

/// `suite` and `score --out` always write a table of this name, and no other command does.
const FAULT_TABLE: &str = "mutants.csv";

pub(crate) const USUAL_CASES: u64 = 40;
pub(crate) const USUAL_MUTANTS: u64 = 150;

/// Which faults the cases should catch.
#[derive(Clone, Debug)]
pub(crate) struct FaultOptions {
    /// Known wrong solutions, or folders of them. A package's own are taken too.
    pub(crate) wrong: Vec<Runnable>,
    /// The most mutants to try.
    pub(crate) mutants: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct WriteOptions {
    pub(crate) out: PathBuf,
    pub(crate) layout: Layout,
    /// The most cases.
    pub(crate) count: u64,
}

/// Writes a small suite that catches as many faults as it can.
pub(crate) fn write(
    task: &Task,
    faults: &FaultOptions,
    options: &WriteOptions,
    events: &dyn Events,
) -> Result<Outcome<SuiteReport>> {
    let mut writer = SuiteWriter::create(&options.out, options.layout, options.count, FAULT_TABLE)?;
    task.guard().replaces_folder("--out", &options.out)?;
    let steps = Steps::new(task, events)?;
    let faults = steps.build_faults(faults)?;
    let mut pool = Pool::default();
    let shape = steps.make_cases(&mut pool, options.count)?;

    let mut matrix = steps.matrix(faults, pool)?;
    steps.search(&mut matrix)?;
    let choices = choose::suite(&matrix.pool, &matrix.faults, options.count as usize);
    let chosen: Vec<usize> = choices.iter().map(|choice| choice.place).collect();
    let plain: Vec<usize> = matrix.pool.plain.iter().copied().take(chosen.len()).collect();
    steps.rate(&mut matrix, &[&chosen, &plain])?;

    let mut report = SuiteReport::new(task, &matrix, "this suite", &chosen);
    report.plain = Some(Rating::new("plain generated", &matrix, &plain));
    steps.add_cases(&mut writer, &matrix, &choices, shape.as_ref())?;
    if writer.is_package() {
        let (content, to_do) = package::content(&steps.task, &matrix, &chosen, &options.out)?;
        writer.add_package(content);
        report.to_do = to_do;
    }
    let ending = writer.commit().map(|()| {
        report.note_written(&options.out, options.layout, chosen.len());
        Completion::Complete
    });
    Ok(Outcome { done: report, ending })
}

/// Rates the task's suite. Given a folder, it also seeks cases that catch what the suite misses, and writes them there.
pub(crate) fn score(
    task: &Task,
    faults: &FaultOptions,
    out: Option<&Path>,
    events: &dyn Events,
) -> Result<Outcome<SuiteReport>> {
    let suite = task.suite.as_ref().ok_or_else(|| bad_request!("there is no suite to rate"))?;
    if let Some(out) = out {
        task.guard().replaces_folder("--out", out)?;
    }
    let writer = out.map(|out| SuiteWriter::create(out, Layout::Plain, 0, FAULT_TABLE)).transpose()?;
    let steps = Steps::new(task, events)?;
    let faults = steps.build_faults(faults)?;
    let mut pool = Pool::default();
    for entry in steps.task.with_answers(suite.entries.clone())? {
        // Only the user's validator is asked, as a package's have other flags for each group.
        if !task.is_valid(&task.load(&entry)?.input)? {
            events.notice(Notice::CaseIsInvalid { case: entry.name.clone() });
        }
        pool.add_stored(entry, task)?;
    }
    let mut stored: Vec<usize> = (0..pool.candidates.len()).collect();
    stored.sort_by_key(|&at| pool.candidates[at].bytes);
    let shape = if writer.is_some() { steps.make_cases(&mut pool, 0)? } else { None };

    let mut matrix = steps.matrix(faults, pool)?;
    steps.rate(&mut matrix, &[&stored])?;
    let name = suite.path.to_string_lossy();
    let Some((mut writer, out)) = writer.zip(out) else {
        return Ok(Outcome::complete(SuiteReport::new(task, &matrix, &name, &stored)));
    };

    steps.search(&mut matrix)?;
    let mut report = SuiteReport::new(task, &matrix, &name, &stored);
    let choices = choose::additions(&matrix.pool, &matrix.faults, &matrix.score(stored));
    let mut written = Ok(());
    if !choices.is_empty() {
        written =
            steps.add_cases(&mut writer, &matrix, &choices, shape.as_ref()).and_then(|()| writer.commit());
    }
    if written.is_ok() {
        report.note_written(out, Layout::Plain, choices.len());
    }
    Ok(Outcome::of(report, written))
}
