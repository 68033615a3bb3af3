use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Status;
use super::console::{BAD, GOOD, long_run, partial_label};
use super::flags::CsvFlag;
use super::output::Output;
use super::programs::ProgramFlags;
use crate::coins::task::{built_in_suite, task_of_suite};
use crate::error::{Result, bad_request};
use crate::io::text::{printable, shown};
use crate::judge::scorecard::{Scorecard, judge};
use crate::judge::suite::{self, Entry};
use crate::judge::{Task, Verdict};
use crate::program::Built;
use crate::report::{advice, verdicts};

/// Give verdicts for programs over a folder of test cases, for any problem
#[derive(clap::Args)]
#[command(after_help = "Example:\n  solverlab judge Main.java fast.cpp --suite tests")]
pub(super) struct Judge {
    /// Source files (C, C++, Python, Java, Rust, JavaScript) or executables
    #[arg(value_name = "PROGRAM", required_unless_present = "command")]
    files: Vec<PathBuf>,
    /// A command to judge, after `--`
    #[arg(last = true)]
    command: Vec<OsString>,
    /// A folder of .in files with .ans or .out answers, or one .in file [default: the built-in Two Coins suite]
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,
    #[command(flatten)]
    csv: CsvFlag,
    #[command(flatten)]
    programs: ProgramFlags,
}

impl Judge {
    pub(super) fn run(self) -> Result<Status> {
        if let Some(folder) = self.files.iter().find(|file| file.is_dir()) {
            return Err(bad_request!("{} is a folder; give the cases with --suite", shown(folder)));
        }
        let saved = self.suite.as_deref().map(suite::open).transpose()?;
        let inputs = saved
            .iter()
            .flatten()
            .flat_map(Entry::files)
            .chain(&self.files)
            .map(AsRef::as_ref)
            .chain(self.command.iter().map(Path::new));
        let mut output = self.csv.open_beside(&inputs.collect::<Vec<_>>())?;
        let suite = saved.unwrap_or_else(built_in_suite);
        let task = task_of_suite(&suite, self.programs.limits());
        let programs = self.programs.build_all(&self.files, &self.command)?;
        let names: Vec<&str> = programs
            .iter()
            .map(|built| built.as_ref().map_or_else(|error| &*error.name, |program| &*program.name))
            .collect();

        let bar = long_run("Judging", Some((suite.len() * programs.len()) as u64));
        let outcome = judge(&programs, &task, &suite, &|runs| bar.inc(runs));
        let (cards, completion) = (&outcome.done, outcome.completion());
        drop(bar);

        let rows = verdicts::rows(&names, &suite, cards, task.limits);
        let rows: Vec<_> = rows.into_iter().map(|row| row.value("status", completion)).collect();
        let saved = output.save(&rows, &outcome.ending);
        if programs.iter().any(Built::is_ok) {
            output.say(verdicts::table(&names, &suite, cards))?;
        }
        for (program, card) in programs.iter().zip(cards) {
            explain(program, card, &task, &suite, &output)?;
        }
        output.say("")?;
        for (name, card) in names.iter().zip(cards).filter(|(_, card)| !card.results.is_empty()) {
            let (verdict, accepted) = (
                card.verdict(),
                card.results.iter().filter(|mark| mark.verdict == Verdict::Accepted).count(),
            );
            let (style, name, mark) = (
                if verdict == Verdict::Accepted { GOOD } else { BAD },
                printable(name),
                partial_label(completion),
            );
            output.say(format_args!(
                "{style}{verdict}{style:#} {name}: {accepted} of {} accepted{mark}",
                card.results.len()
            ))?;
        }
        saved?;
        Ok(Status::of(cards.iter().all(|card| card.verdict() == Verdict::Accepted), outcome.ending?))
    }
}

fn explain(program: &Built, card: &Scorecard, task: &Task, suite: &[Entry], output: &Output) -> Result<()> {
    match (program, &card.first_failure) {
        (Err(error), _) => output.tell(format_args!("\n{error}")),
        (Ok(program), Some((at, case, judgement))) => {
            let (name, case_name) = (printable(&program.name), printable(&suite[*at].name));
            output.say(format_args!(
                "\n{name} first fails on {case_name}: {}",
                verdicts::headline(judgement)
            ))?;
            output.say(verdicts::details(case, judgement, ""))?;
            let is_right = judgement.verdict == Verdict::WrongAnswer
                && task.reference_agrees(&case.input, &judgement.run.stdout);
            let hint = is_right
                .then_some("the reference gives the program's answer, so the answer file may be wrong");
            hint.or(advice::for_run(program, &judgement.run))
                .map_or(Ok(()), |hint| output.say(format_args!("Hint: {hint}.")))
        }
        (Ok(_), None) => Ok(()),
    }
}
