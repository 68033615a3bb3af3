//! `solverlab judge`

mod jury;
mod show;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Status;
use super::checking::{CheckFlags, reference};
use super::console::{long_run, note, spinner};
use super::flags::CsvFlag;
use super::inputs::{open_suite, program_files};
use super::output::Output;
use super::paths::refuse_overlap;
use super::programs::{Named, ProgramFlags};
use crate::coins::task::{built_in_suite, task_of_suite};
use crate::error::{Result, bad_request};
use crate::harness::parallel::Outcome;
use crate::io::row::Row;

use crate::problem::package::Promise;
use crate::problem::scorecard::{AfterTimeOut, Scorecard, judge};
use crate::problem::suite::Suite;
use crate::problem::{Submission, Task};
use crate::program::Program;
use crate::report::advice;
use crate::report::verdicts::Verdicts;

/// Give verdicts over test cases or a problem package
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab judge Main.java fast.cpp --suite tests\n  solverlab judge --suite package"
)]
pub(super) struct Judge {
    /// Source files, executables, or folders of them [default: the package's submissions]
    #[arg(value_name = "PROGRAM", required_unless_present_any = ["command", "suite"])]
    files: Vec<OsString>,
    /// A command to judge, after `--`
    #[arg(last = true)]
    command: Vec<OsString>,
    /// A folder or zip of cases, one input, or a Kattis or DOMjudge package [default: the built-in Two Coins suite]
    #[arg(long, value_name = "PATH")]
    suite: Option<PathBuf>,
    /// A program whose answers are right, for inputs that have no answer file
    #[arg(long = "ref", value_name = "PROGRAM", requires = "suite")]
    reference: Option<OsString>,
    #[command(flatten)]
    csv: CsvFlag,
    /// Write a CSV with one row for each program
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    #[command(flatten)]
    checking: CheckFlags,
    #[command(flatten)]
    programs: ProgramFlags,
}

/// The two tables.
struct Outputs {
    cases: Output,
    summary: Output,
}

impl Judge {
    pub(super) fn run(self) -> Result<Status> {
        let files = program_files(&self.files)?;
        let mut named: Vec<Named<'_>> = files.iter().map(Named::program).collect();
        if !self.command.is_empty() {
            named.push(Named::Command(&self.command));
        }
        let answers = self.checking.answers(self.reference.is_some());
        let mut suite = match &self.suite {
            Some(path) => open_suite(path, answers)?,
            None => built_in_suite(),
        };

        let outputs = self.open_outputs(&named, &suite)?;
        let mut task = self.task(&mut suite)?;
        if named.is_empty() {
            return self.judge_the_jury(&suite, &mut task, outputs);
        }

        let building = spinner("Building");
        let submissions = self.programs.build_all(&named, suite.package.as_ref())?;
        drop(building);
        let submissions: Vec<&Submission> = submissions.iter().collect();
        let outcome = match &suite.package {
            Some(package) if self.lacks_time_limit(package) => {
                self.judge_under_derived_limit(&submissions, package, &suite, &mut task)?
            }
            _ => run(&submissions, &task, &suite, AfterTimeOut::GoOn),
        };
        let fails_most = |card: &Scorecard<'_>| {
            card.submission.solution().is_some() && 2 * card.accepted() < card.results.len()
        };
        let may_lack_suite = self.suite.is_none() && outcome.done.iter().all(fails_most);
        let status = report(outcome, &[], &task, &suite, outputs)?;
        if may_lack_suite {
            note(advice::for_two_coins_by_default("--suite"));
        }
        Ok(status)
    }

    fn open_outputs(&self, programs: &[Named<'_>], suite: &Suite) -> Result<Outputs> {
        let mut inputs: Vec<PathBuf> =
            suite.entries.iter().flat_map(|entry| entry.files()).cloned().collect();
        inputs.extend(self.suite.iter().chain(&suite.left_out).cloned());
        inputs.extend(programs.iter().flat_map(Named::files).chain(self.checking.files()));
        inputs.extend(self.reference.iter().flat_map(|name| Program::files_named(name)));
        refuse_overlap(&[self.csv.output(), ("--summary", self.summary.as_deref())], &inputs)?;
        let mut outputs =
            Outputs { cases: self.csv.open()?, summary: Output::open(self.summary.as_deref())? };
        if self.summary.as_deref() == Some(Path::new("-")) {
            outputs.cases.give_up_stdout();
        }
        Ok(outputs)
    }

    fn task(&self, suite: &mut Suite) -> Result<Task> {
        let _preparing = spinner("Preparing the cases");
        let package = suite.package.as_ref();
        let limits = self.programs.limits_in(package);
        let is_described = package.is_some() || self.reference.is_some() || self.checking.has_jury();
        let mut task = if is_described { Task::new(limits) } else { task_of_suite(&suite.entries, limits) };
        self.checking.apply(&mut task, &self.programs, package)?;
        if let Some(name) = &self.reference {
            task.reference =
                Some(reference(self.programs.build_reference(name, package, task.limits)?, &task));
            suite.fill_in_answers(&task)?;
        }
        if suite.package.as_ref().is_some_and(|package| package.is_scored) {
            note(
                "note: this problem is scored. Scores and graders are not supported, so there are only verdicts.",
            );
        }
        Ok(task)
    }
}

fn run<'a>(
    submissions: &[&'a Submission],
    task: &Task,
    suite: &Suite,
    after_time_out: AfterTimeOut,
) -> Outcome<Vec<Scorecard<'a>>> {
    let bar = long_run("Judging", Some((suite.entries.len() * submissions.len()) as u64));
    judge(submissions, task, &suite.entries, after_time_out, &|runs| bar.inc(runs))
}

/// Saves and prints the results. `promises` is empty, or has one for each program.
fn report(
    outcome: Outcome<Vec<Scorecard<'_>>>,
    promises: &[Promise],
    task: &Task,
    suite: &Suite,
    mut outputs: Outputs,
) -> Result<Status> {
    if let [only] = &outcome.done[..]
        && let Some(why) = &only.not_run
        && only.results.is_empty()
    {
        return Err(bad_request!("{why}"));
    }
    let verdicts = Verdicts { suite: &suite.entries, cards: &outcome.done, promises };
    let status = Row::default().value("status", outcome.completion());
    let has_results = outcome.done.iter().any(|card| !card.results.is_empty());
    let summary =
        if has_results || outcome.ending.is_ok() { verdicts.program_rows(&status) } else { Vec::new() };
    let saved = [
        outputs.cases.save(&verdicts.case_rows(&status), &outcome.ending),
        outputs.summary.save(&summary, &outcome.ending),
    ];
    let all_held = show::show(&verdicts, task, suite, outcome.completion(), &outputs.cases)?;
    let completion = outcome.ending?;
    saved.into_iter().collect::<Result<()>>()?;
    Ok(Status::of(all_held, completion))
}
