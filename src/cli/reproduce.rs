//! The commands that show a failure again.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::command_line;
use super::problem::ProblemFlags;
use crate::base::seed::Seed;
use crate::problem::Task;
use crate::program::sys::shell_word;
use crate::workflow::counterexample::Counterexample;

#[derive(Args)]
pub(super) struct OutFlag {
    /// Where to save counterexample.in and counterexample.ans
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub(super) out: PathBuf,
}

/// A program under test, as it was typed.
pub(super) enum Typed<'a> {
    Program(&'a OsString),
    /// The words after `--`.
    Command(&'a [OsString]),
}

/// A command that runs the program on the saved counterexample, if it was saved.
pub(super) fn on_saved_input(
    found: &Counterexample,
    program: &Typed<'_>,
    task: &Task,
    problem: &ProblemFlags,
    out: &Path,
) -> Option<String> {
    let input = &found.files.as_ref()?.input;
    // A name that starts with a dash would be taken for a flag.
    let input = if input.starts_with('-') { format!("./{input}") } else { input.clone() };
    let mut flags = problem.words();
    // These commands get no statement, so they need its time limit.
    let stated = task.builder.settings.time_limit.filter(|_| task.spec.programs.time_limit.is_none());
    flags.extend(stated.map(|time| format!("--time-limit={}", time.as_secs_f64())));
    let words = match program {
        _ if !found.stands_alone => [shrink_words(program, input, task, problem, out), flags].concat(),
        Typed::Program(name) => [vec!["judge".into(), text(name), "--suite".into(), input], flags].concat(),
        Typed::Command(words) => {
            let command = words.iter().map(text).collect();
            [vec!["judge".into(), "--suite".into(), input], flags, vec!["--".into()], command].concat()
        }
    };
    Some(command_line(words))
}

/// Unlike `judge`, `shrink` checks one input by a package, or only for a crash.
fn shrink_words(
    program: &Typed<'_>,
    input: String,
    task: &Task,
    problem: &ProblemFlags,
    out: &Path,
) -> Vec<String> {
    let program = match program {
        Typed::Program(name) => text(name),
        Typed::Command(words) => {
            words.iter().map(|word| shell_word(&text(word))).collect::<Vec<_>>().join(" ")
        }
    };
    let mut words = vec!["shrink".to_owned(), program, input];
    if let Some(suite) = task.suite.as_ref().filter(|suite| suite.package.is_some()) {
        words.extend(["--suite".to_owned(), suite.path.display().to_string()]);
    }
    words.extend(problem.reference.iter().map(|name| format!("--ref={}", name.display())));
    words.extend(problem.validator.iter().map(|name| format!("--validator={}", name.display())));
    // The first failure, which has just been kept, must not be replaced.
    words.push(format!("--out={}", out.join("again").display()));
    words
}

/// The command that was typed, with the seed that was drawn in place of `random`.
pub(super) fn with_seed(typed: &[OsString], seed: Seed) -> String {
    let mut words: Vec<String> = typed.iter().map(text).collect();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    let given = words[..end].iter().position(|word| word == "--seed" || word.starts_with("--seed="));
    let replaced = given.map_or(end..end, |at| at..at + if words[at] == "--seed" { 2 } else { 1 });
    words.splice(replaced, ["--seed".to_owned(), seed.to_string()]);
    command_line(words)
}

fn text(word: &OsString) -> String {
    word.to_string_lossy().into_owned()
}
