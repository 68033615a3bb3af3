//! `solverlab judge`

use std::ffi::OsString;
use std::path::PathBuf;

use super::Status;
use super::built_in::Need;
use super::console::look;
use super::flags::CsvFlag;
use super::output::Output;
use super::problem::ProblemFlags;
use super::verb::{JsonFlag, Verb};
use crate::base::error::Result;
use crate::base::io::row::Row;
use crate::base::parallel::Completion;
use crate::problem::Spec;
use crate::program::Runnable;
use crate::workflow::judge;
use crate::workflow::judge::feedback::Feedback;
use crate::workflow::judge::verdicts::Verdicts;

/// Give verdicts over test cases or a problem package
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solverlab judge sol.cpp --statement problem.txt\n  solverlab judge Main.java fast.cpp --suite tests\n  solverlab judge --suite package",
    mut_arg("reference", |reference| reference.requires("suite")),
    mut_arg("suite", |suite| suite.help("A folder or zip of cases, one input, a package, or Competitive Companion's .json or .prob")),
 group(clap::ArgGroup::new("programs").args(["files", "command"]).multiple(true))
)]
pub(super) struct Judge {
    /// Source files or executables; or a class, as a folder or a zip [default: the package's submissions]
    #[arg(value_name = "PROGRAM", required_unless_present_any = ["command", "suite"])]
    files: Vec<OsString>,
    /// A command to judge, after `--`
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The problem's statement, as saved or pasted, or - for stdin; its samples are run under its limits and rules
    #[arg(long, value_name = "FILE", help_heading = "The problem", requires = "programs")]
    statement: Option<PathBuf>,
    #[command(flatten)]
    csv: CsvFlag,
    /// Write a CSV with one row for each program
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Write a page of text for each student, with their first failure
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Show the data of secret cases on those pages too
    #[arg(long, requires = "feedback")]
    show_secret: bool,
    #[command(flatten)]
    json: JsonFlag,
    #[command(flatten)]
    problem: ProblemFlags,
}

impl Judge {
    pub(super) fn run(self) -> Result<Status> {
        let mut solutions: Vec<Runnable> = self.files.iter().map(Runnable::program).collect();
        if !self.command.is_empty() {
            solutions.push(Runnable::command(self.command.clone()));
        }
        let mut spec = Spec { statement: self.statement.clone(), ..self.problem.spec()? };
        self.problem.choice().apply(&mut spec, Need::Cases, &solutions)?;
        let verb = Verb::start(
            "judge",
            &spec,
            &self.json,
            &[self.csv.output(), ("--summary", self.summary.as_deref())],
        )?;
        let mut case_table = self.csv.open()?;
        let mut summary_table = Output::open(self.summary.as_deref())?;
        let feedback = self
            .feedback
            .as_deref()
            .map(|folder| Feedback::create(folder, self.show_secret, verb.task.guard()));
        let feedback = feedback.transpose()?;

        let ended = judge::run(&verb.task, &solutions, &verb.terminal)?;

        let verdicts = Verdicts(&ended.done);
        let status = Row::default().value("status", ended.completion());
        let case_rows = verdicts.case_rows(&status);
        let has_results = !case_rows.is_empty() || ended.ending.is_ok();
        let summary_rows = if has_results { verdicts.program_rows(&status) } else { Vec::new() };
        let cases_saved = case_table.save(&case_rows, &ended.ending);
        let summary_saved = summary_table.save(&summary_rows, &ended.ending);
        // A page from a run that was cut short could tell a student that they had passed.
        let feedback = feedback.filter(|_| ended.completion() == Completion::Complete);
        let feedback_saved = feedback.map_or(Ok(()), |feedback| feedback.write(&ended.done));

        let screen = judge::screen::screen(&ended.done, ended.completion(), look());
        let outcome = ended.done.outcome();
        verb.finish(ended, outcome, &screen, cases_saved.and(summary_saved).and(feedback_saved))
    }
}
