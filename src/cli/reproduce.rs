//! The commands that show a failure again, and those that settle a doubt.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::command_line;
use super::problem::ProblemFlags;
use crate::problem::{Doubt, Task};
use crate::program::sys::shell_word;
use crate::workflow::counterexample::Counterexample;
use crate::workflow::next_steps::NextSteps;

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

/// The commands that go on from a counterexample. `typed` is the command line, after the name of the program.
pub(super) fn next_steps(
    found: &Counterexample,
    program: &Typed<'_>,
    task: &Task,
    problem: &ProblemFlags,
    out: &Path,
    typed: &[OsString],
) -> NextSteps {
    let reproduce = Vec::from_iter(on_saved_input(found, program, task, problem, out));
    NextSteps { reproduce, ..settling(&found.failure.doubts, typed, task) }
}

/// A command that runs the program on the saved counterexample, if it was saved.
fn on_saved_input(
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
    flags.extend(stated_flags(task));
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

/// These commands get no statement, so they need its rules.
fn stated_flags(task: &Task) -> impl Iterator<Item = String> {
    let stated = &task.stated;
    let flags = [
        stated.time_limit.map(|time| format!("--time-limit={}", time.as_secs_f64())),
        stated.memory_limit_kb.map(|kilobytes| format!("--memory-limit={}", kilobytes as f64 / 1024.0)),
        stated.input_file.as_ref().map(|name| format!("--input-file={}", name.display())),
        stated.output_file.as_ref().map(|name| format!("--output-file={}", name.display())),
        stated.comparison.tolerance().map(|tolerance| format!("--tolerance={tolerance:e}")),
        (stated.comparison.ignores_case && !task.spec.checking.leniency.ignores_case)
            .then(|| "--ignore-case".to_owned()),
    ];
    flags.into_iter().flatten()
}

/// The commands that run again as was typed, with what settles the first of these doubts.
pub(super) fn settling(doubts: &[Doubt], typed: &[OsString], task: &Task) -> NextSteps {
    let with_exported = |kind: &str| {
        let file = format!("{kind}.py");
        let export = [vec!["shape".to_owned(), "export".to_owned()], source_of_shape(task)].concat();
        let export = export.into_iter().chain(["--as", kind, "--out", &file].map(String::from));
        vec![command_line(export), with_flag(typed, &format!("--{kind}"), &file)]
    };
    let settle = match doubts.first() {
        None => Vec::new(),
        Some(Doubt::EndOfSample | Doubt::ScorerCrashed | Doubt::MissingModule) => {
            vec![command_line(typed.iter().map(text))]
        }
        Some(Doubt::StatementHasGaps(_) | Doubt::ShapeIsLearned) => with_exported("validator"),
        Some(Doubt::SeveralAnswers(_)) => with_exported("checker"),
        Some(Doubt::NearTolerance(_)) => vec![with_flag(typed, "--tolerance", "ERROR")],
        Some(Doubt::UnreadTimeLimit(_) | Doubt::ExtraTime | Doubt::AssumedTimeLimit(_)) => {
            vec![with_flag(typed, "--time-limit", "SECONDS")]
        }
        Some(Doubt::UnreadMemoryLimit(_) | Doubt::ExtraMemory) => {
            vec![with_flag(typed, "--memory-limit", "MEGABYTES")]
        }
    };
    NextSteps { reproduce: Vec::new(), settle }
}

/// The arguments from which `shape export` gets the task's shape.
fn source_of_shape(task: &Task) -> Vec<String> {
    let spec = &task.spec;
    let mut words: Vec<String> =
        spec.examples.iter().chain(&spec.suite).map(|path| path.display().to_string()).collect();
    match (&spec.statement, spec.generators.first()) {
        (Some(statement), _) => words.extend(["--statement".to_owned(), statement.display().to_string()]),
        (None, Some(generator)) => words.extend(["--gen".to_owned(), generator.name.clone()]),
        (None, None) => {}
    }
    words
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

/// The command that was typed, with this value in place of any that it gave the flag.
pub(super) fn with_flag(typed: &[OsString], flag: &str, value: &str) -> String {
    let mut words: Vec<String> = typed.iter().map(text).collect();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    let given = words[..end].iter().position(|word| word.split('=').next() == Some(flag));
    let replaced = given.map_or(end..end, |at| at..at + if words[at] == flag { 2 } else { 1 });
    words.splice(replaced, [flag, value].map(String::from));
    command_line(words)
}

fn text(word: &OsString) -> String {
    word.to_string_lossy().into_owned()
}
