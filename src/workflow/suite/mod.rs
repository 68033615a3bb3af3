//! Writes tests, and rates them, by the mutants and wrong solutions that they catch.

mod listing;
mod package;
mod plan;
mod results;
pub(crate) mod screen;
mod steps;
mod writing;

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::out_folder::OutFolder;
use crate::base::error::{Error, Result, error};
use crate::base::events::Events;
use crate::base::io::text::shown;
use crate::base::notice::Notice;
use crate::base::parallel::{Completion, Ended};
use crate::mutation::choose;
use crate::mutation::faults::Fault;
use crate::mutation::matrix::Matrix;
use crate::mutation::pool::Pool;
use crate::problem::Task;
use crate::problem::writer::{Layout, SuiteWriter};
use crate::program::Runnable;
use listing::{Listed, listing, samples};
use plan::{Part, Plan};
pub use results::SuiteReport;
pub(crate) use results::{FaultResult, Points, Rating, Written};
use steps::Steps;

/// `suite` and `score --out` always write a table of this name, and no other command does.
const FAULT_TABLE: &str = "mutants.csv";

pub(crate) const DEFAULT_CASES: u64 = 40;
pub(crate) const DEFAULT_MUTANTS: u64 = 150;

/// For writing a suite, which then ends within two minutes.
const DEFAULT_TIME: Duration = Duration::from_secs(100);

/// Which faults the cases should catch.
#[derive(Clone, Debug)]
pub(crate) struct FaultOptions {
    /// Known wrong solutions, or folders of them. A package's own are taken too.
    pub(crate) wrong: Vec<Runnable>,
    /// Solutions that are meant for some subtasks, each with the most points that it should get.
    pub(crate) partial: Vec<(Runnable, u32)>,
    /// The most mutants to try.
    pub(crate) mutants: u64,
    /// After this long, the best so far will do.
    pub(crate) time: Option<Duration>,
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
) -> Result<Ended<SuiteReport>> {
    write_suite(task, faults, options, events)
        .map_err(|error| save_input_beside(&options.out, error, task, events))
}

/// A helper's input cannot go into the suite's folder, which is then not written.
fn save_input_beside(folder: &Path, error: Error, task: &Task, events: &dyn Events) -> Error {
    let parent = folder.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    match error.helper_input().and_then(|_| OutFolder::create(parent, task.guard(), events).ok()) {
        Some(out) => out.save_input_of(error),
        None => error,
    }
}

fn write_suite(
    task: &Task,
    faults: &FaultOptions,
    options: &WriteOptions,
    events: &dyn Events,
) -> Result<Ended<SuiteReport>> {
    let mut writer = SuiteWriter::create(&options.out, options.layout, options.count, FAULT_TABLE)?;
    task.guard().replaces_folder("--out", &options.out)?;
    let steps = Steps::new(task, faults.time.or(Some(DEFAULT_TIME)), events)?.with_headroom();
    let shape = steps.shape()?;
    let mut plan = Plan::new(shape.as_ref().map(|known| &known.shape));
    check_parts(&plan, faults, options)?;
    let wrong = steps.wrong_solutions(faults)?;
    let mut pool = Pool::default();
    steps.make_cases(&mut pool, shape.as_ref(), &plan, options.count)?;

    let tracer = steps.tracer();
    let mut matrix = steps.matrix(faults.mutants, wrong, pool, &tracer)?;
    steps.search(&mut matrix, &mut plan, &tracer)?;
    steps.add_slowest(&mut matrix, &mut plan, shape.as_ref())?;
    let listed = choose_within(options, task, &matrix, &mut plan)?;
    let chosen: Vec<usize> = listed.iter().map(|case| case.index).collect();
    // A case that no mutant meets would make the plain ones look weaker than they are.
    let has_mutants = matrix.faults.all.iter().any(Fault::is_mutant);
    let is_fair = |&index: &usize| !has_mutants || !matrix.pool.candidates[index].is_expensive;
    let plain: Vec<usize> = matrix.pool.plain.iter().copied().filter(is_fair).take(chosen.len()).collect();
    let of_parts = plan.parts.iter().map(|part| plan.cases_of(part));
    steps.rate(&mut matrix, &of_parts.chain([chosen.clone(), plain.clone()]).collect::<Vec<_>>())?;

    let mut report = SuiteReport::new(task, &matrix, "this suite", &chosen);
    report.plain = Some(Rating::new("plain generated", &matrix, &plain));
    report.add_points(&matrix, &plan);
    steps.add_cases(&mut writer, &matrix, &listed, shape.as_ref(), &mut report)?;
    if writer.is_package() {
        let (content, to_do) =
            package::content(&steps.task, &matrix, &plan, &listed, shape.as_ref(), &options.out)?;
        writer.add_package(content);
        report.to_do = to_do;
    }
    let ending = writer.commit().map(|()| {
        report.note_written(&options.out, options.layout, listed.len());
        Completion::Complete
    });
    Ok(Ended { done: report, ending })
}

/// Chooses the cases, and lists them. A sample that is not chosen for its own sake takes the place of the last choice.
fn choose_within(
    options: &WriteOptions,
    task: &Task,
    matrix: &Matrix<'_>,
    plan: &mut Plan,
) -> Result<Vec<Listed>> {
    let max_cases = options.count as usize;
    let is_package = options.layout == Layout::Kattis;
    let mut count = max_cases;
    loop {
        plan.choose(matrix, count);
        let listed = listing(plan, &samples(task, matrix, plan, is_package)?, is_package);
        if listed.len() <= max_cases || count <= plan.parts.len() {
            return Ok(listed);
        }
        count -= 1;
    }
}

/// Each part needs a case, and a scored package needs a sample besides.
fn check_parts(plan: &Plan, faults: &FaultOptions, options: &WriteOptions) -> Result<()> {
    if !plan.has_subtasks() && !faults.partial.is_empty() {
        return Err(error!(Usage, "--partial needs a shape with subtasks, such as `subtask 20: n <= 100`"));
    }
    let samples = usize::from(plan.has_subtasks() && options.layout == Layout::Kattis);
    if (options.count as usize) < plan.parts.len() + samples {
        return Err(error!(Usage, "these subtasks need a count of at least {}", plan.parts.len() + samples));
    }
    Ok(())
}

/// Rates the task's suite. Given a folder, it also seeks cases that catch what the suite misses, and writes them there.
pub(crate) fn score(
    task: &Task,
    faults: &FaultOptions,
    out: Option<&Path>,
    min_score: Option<f64>,
    events: &dyn Events,
) -> Result<Ended<SuiteReport>> {
    let suite = task.suite.as_ref().ok_or_else(|| error!(Usage, "there is no suite to rate"))?;
    if let Some(out) = out {
        task.guard().replaces_folder("--out", out)?;
    }
    let writer = out.map(|out| SuiteWriter::create(out, Layout::Plain, 0, FAULT_TABLE)).transpose()?;
    let steps = Steps::new(task, faults.time, events)?;
    let wrong = steps.wrong_solutions(faults)?;
    let mut pool = Pool::default();
    let entries = steps.task.with_answers(suite.entries.clone())?;
    steps.task.try_checker_on(&entries)?;
    for entry in entries {
        // Only the user's validator is asked, as a package's have other flags for each group.
        if !task.is_valid(&task.load(&entry)?.input)? {
            events.notice(Notice::CaseIsInvalid { case: entry.name.clone() });
            continue;
        }
        pool.add_stored(entry, task)?;
    }
    if pool.candidates.is_empty() {
        return Err(error!(Input, "the validator rejects every case of {}", shown(&suite.path)));
    }
    let mut stored: Vec<usize> = (0..pool.candidates.len()).collect();
    stored.sort_by_key(|&at| pool.candidates[at].bytes);
    let shape = if writer.is_some() { steps.shape()? } else { None };
    let mut plan = Plan { parts: vec![Part::whole(shape.as_ref().map(|known| known.shape.clone()))] };
    if writer.is_some() {
        steps.make_cases(&mut pool, shape.as_ref(), &plan, 0)?;
    }

    let tracer = steps.tracer();
    let mut matrix = steps.matrix(faults.mutants, wrong, pool, &tracer)?;
    steps.rate(&mut matrix, std::slice::from_ref(&stored))?;
    let name = suite.path.to_string_lossy();
    let report_on =
        |matrix: &Matrix<'_>| SuiteReport { min_score, ..SuiteReport::new(task, matrix, &name, &stored) };
    let Some((mut writer, out)) = writer.zip(out) else {
        let report = report_on(&matrix);
        let gate = report.check_gate();
        return Ok(Ended::of(report, gate));
    };

    steps.search(&mut matrix, &mut plan, &tracer)?;
    let mut report = report_on(&matrix);
    plan.parts[0].choices = choose::additions(&matrix.pool, &matrix.faults, &matrix.score(stored));
    let added = plan.indices().len();
    let mut written = Ok(());
    if added > 0 {
        let listed = listing(&plan, &[], false);
        written = steps
            .add_cases(&mut writer, &matrix, &listed, shape.as_ref(), &mut report)
            .and_then(|()| writer.commit());
    }
    if written.is_ok() {
        report.note_written(out, Layout::Plain, added);
    }
    let ending = written.and(report.check_gate());
    Ok(Ended::of(report, ending))
}
