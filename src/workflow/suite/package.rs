//! What a package of the user's problem has besides its cases.

use std::fs;
use std::path::Path;

use crate::error::{Context, Result};
use crate::io::decode::decode;
use crate::mutation::matrix::Matrix;
use crate::problem::writer::{File, PackageContent};
use crate::problem::{Checker, Convention, Reference, Task, Verdict};
use crate::program::{Executor, Language};

const BLANK_STATEMENT: &str = "\\problemname{To be named}\n\nTo be written.\n";

/// The content, and a list of what the setter must still write. `chosen` are the places of its cases.
pub(super) fn content(
    task: &Task,
    matrix: &Matrix<'_>,
    chosen: &[usize],
    folder: &Path,
) -> Result<(PackageContent, Vec<&'static str>)> {
    let mut package = PackageContent {
        settings: settings(folder, task)?,
        time_limit: task.limits.time,
        statement: vec![("problem.en.tex".to_owned(), BLANK_STATEMENT.to_owned())],
        ..PackageContent::default()
    };
    let mut to_do = vec![
        "the statement, in problem_statement/problem.en.tex",
        "the name, author, source and licence, in problem.yaml",
        "any header or module of your own that a program needs, beside its copy",
    ];

    if let Some(Reference::Given(reference)) = &task.reference {
        package.submissions.extend(copy_in("accepted", &reference.executor)?);
    }
    if package.submissions.is_empty() {
        to_do.push("an accepted solution, in submissions/accepted");
    }
    for (at, wrong) in matrix.faults.all.iter().enumerate().filter(|(_, fault)| !fault.is_mutant()) {
        if let Some(folder) = folder_for(&matrix.failures(at, chosen)) {
            package.submissions.extend(copy_in(folder, &wrong.solution.executor)?);
        }
    }
    if let Some(validator) = task.validators.first() {
        package.input_validators = validator_files(&validator.helper.executor)?;
    }
    if package.input_validators.is_empty() {
        to_do.push("an input validator that exits with 42, in input_validators");
    }
    if let Checker::Programs(checkers, Convention::Kattis) = &task.checker {
        package.output_validators.extend(copy_in("check", &checkers[0].executor)?);
    }
    if !task.needs_answers() && package.output_validators.is_empty() {
        to_do.push("the checker in the kattis convention, in output_validators");
    }
    Ok((package, to_do))
}

/// The lines of `problem.yaml`.
fn settings(folder: &Path, task: &Task) -> Result<String> {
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

/// The gravest verdict names the folder. A solution that no case catches has none.
fn folder_for(failures: &[Verdict]) -> Option<&'static str> {
    let folders = failures.iter().map(|verdict| match verdict {
        Verdict::WrongAnswer => (0, "wrong_answer"),
        Verdict::TimeLimit => (1, "time_limit_exceeded"),
        _ => (2, "run_time_error"),
    });
    folders.max().map(|(_, folder)| folder)
}

/// `None` unless the program is one source file.
fn source_of(executor: &Executor) -> Result<Option<(&Path, &'static Language, String)>> {
    let Some(file) = executor.program().and_then(|program| program.file.as_deref()) else { return Ok(None) };
    let Some(language) = Language::of(file) else { return Ok(None) };
    Ok(Some((file, language, decode(&fs::read(file).cannot("read", file)?).into_owned())))
}

fn copy_in(folder: &str, executor: &Executor) -> Result<Option<File>> {
    let Some((file, _, source)) = source_of(executor)? else { return Ok(None) };
    Ok(Some((format!("{folder}/{}", file.file_name().unwrap_or_default().display()), source)))
}

fn validator_files(executor: &Executor) -> Result<Vec<File>> {
    let Some((file, &Language { as_package_validator: Some(adapt), .. }, source)) = source_of(executor)?
    else {
        return Ok(Vec::new());
    };
    let files = adapt(&source, &file.extension().unwrap_or_default().to_string_lossy());
    Ok(files.into_iter().map(|(name, text)| (format!("validate/{name}"), text)).collect())
}
