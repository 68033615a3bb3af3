//! What a problem package has besides its cases.

use std::fs;
use std::path::Path;

use super::Lab;

use crate::error::{Context, Result};
use crate::io::whole_folder::WholeFolder;
use crate::problem::{Checker, Convention, Task, Verdict};
use crate::program::{Program, is_source};

/// A package's validator must exit with 42, where the user's may exit with 0.
const PYTHON_ADAPTER: &str = "import os, runpy, sys
try:
    runpy.run_path(os.path.join(os.path.dirname(__file__), 'given.py'), run_name='__main__')
except SystemExit as end:
    if end.code:
        raise
sys.exit(42)
";
const C_ADAPTER: &str = "
#include <stdlib.h>
static void exit_with_42(int code, void *unused) { (void)unused; if (code == 0) _Exit(42); }
__attribute__((constructor)) static void as_a_package_needs(void) { on_exit(exit_with_42, 0); }
";

/// The content of `problem.yaml`.
pub(super) fn settings(folder: &Path, task: &Task) -> Result<String> {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let mut settings = format!("name: {:?}\n", folder.file_name().unwrap_or_default().to_string_lossy());
    let mut flags = task.setup.checker_flags.clone();
    match &task.checker {
        Checker::Tokens { usual, leniency } => flags = usual.with_flags(&flags)?.with(*leniency).flags(),
        _ => settings += "validation: custom\n",
    }
    if !flags.is_empty() {
        settings += &format!("validator_flags: {:?}\n", flags.join(" "));
    }
    Ok(settings + &format!("limits:\n  memory: {}\n", task.limits.memory_kb >> 10))
}

/// Adds the programs, and lists what the setter must still write.
pub(super) fn add_files(lab: &Lab, chosen: &[usize], folder: &mut WholeFolder) -> Result<Vec<&'static str>> {
    let mut to_do = vec![
        "the statement, in problem_statement/problem.en.tex",
        "the name, author, source and licence, in problem.yaml",
        "any header or module of your own that a program needs, beside its copy",
    ];
    folder.add("problem_statement/problem.en.tex", "\\problemname{To be named}\n\nTo be written.\n");
    folder.add("domjudge-problem.ini", format!("timelimit={}\n", lab.task.limits.time.as_secs_f64()));

    if !copy(&lab.reference, "submissions/accepted", folder)? {
        to_do.push("an accepted solution, in submissions/accepted");
    }
    for wrong in lab.suspects.all.iter().filter(|suspect| suspect.change.is_none()) {
        // The gravest verdict names the folder.
        let verdicts = wrong.verdicts(chosen);
        let place = match verdicts.iter().find(|&&verdict| verdict != Verdict::WrongAnswer) {
            _ if verdicts.is_empty() => continue,
            None => "submissions/wrong_answer",
            Some(_)
                if verdicts
                    .iter()
                    .all(|verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::TimeLimit)) =>
            {
                "submissions/time_limit_exceeded"
            }
            Some(_) => "submissions/run_time_error",
        };
        copy(&wrong.solution.program, place, folder)?;
    }
    if !lab
        .task
        .validators
        .first()
        .map_or(Ok(false), |validator| add_validator(&validator.program, folder))?
    {
        to_do.push("an input validator that exits with 42, in input_validators");
    }
    if let Checker::Programs(checkers, convention) = &lab.task.checker
        && !(*convention == Convention::Kattis
            && copy(&checkers[0].program, "output_validators/check", folder)?)
    {
        to_do.push("the checker in the kattis convention, in output_validators");
    }
    Ok(to_do)
}

fn source_of(program: &Program) -> Result<Option<(&Path, Vec<u8>)>> {
    let file = program.file.as_deref().filter(|file| is_source(file));
    file.map(|file| Ok((file, fs::read(file).cannot("read", file)?))).transpose()
}

/// Says whether it is one source file, and so could be copied.
fn copy(program: &Program, place: &str, folder: &mut WholeFolder) -> Result<bool> {
    let Some((file, source)) = source_of(program)? else { return Ok(false) };
    folder.add(format!("{place}/{}", file.file_name().unwrap_or_default().display()), source);
    Ok(true)
}

fn add_validator(program: &Program, folder: &mut WholeFolder) -> Result<bool> {
    let Some((file, source)) = source_of(program)? else { return Ok(false) };
    match file.extension().and_then(|extension| extension.to_str()) {
        Some("py") => {
            folder.add("input_validators/validate/main.py", PYTHON_ADAPTER);
            folder.add("input_validators/validate/given.py", source);
        }
        Some(extension @ ("c" | "cc" | "cpp")) => folder.add(
            format!("input_validators/validate/validate.{extension}"),
            [&source, C_ADAPTER.as_bytes()].concat(),
        ),
        _ => return Ok(false),
    }
    Ok(true)
}
