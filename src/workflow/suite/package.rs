//! What a package of the user's problem has besides its cases.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::plan::Plan;
use crate::base::error::{Context, Result};
use crate::base::io::decode::decode;
use crate::mutation::matrix::Matrix;
use crate::problem::writer::{File, PackageContent};
use crate::problem::{Checker, Convention, KnownShape, Reference, Task, Verdict};
use crate::program::scan::{Token, scan_with_directives};
use crate::program::{Adapter, Executor, Language, PackageAdapters, Syntax};

use crate::shape::Export;

const BLANK_STATEMENT: &str = "\\problemname{To be named}\n\nTo be written.\n";

/// The content, and a list of what the setter must still write.
pub(super) fn content(
    task: &Task,
    matrix: &Matrix<'_>,
    plan: &Plan,
    shape: Option<&KnownShape>,
    folder: &Path,
) -> Result<(PackageContent, Vec<&'static str>)> {
    let mut package = PackageContent {
        settings: settings(folder, task)?,
        time_limit: task.limits.time,
        subtasks: plan.parts.iter().filter_map(|part| part.points).collect(),
        statement: vec![("problem.en.tex".to_owned(), BLANK_STATEMENT.to_owned())],
        ..PackageContent::default()
    };
    let mut to_do = vec![
        "the statement, in problem_statement/problem.en.tex",
        "the name, author, source and licence, in problem.yaml",
        "any module of your own that a program needs, and any header that a solution needs, beside its copy",
    ];

    if let Some(Reference::Given(reference)) = &task.reference {
        package.submissions.extend(copy_in("accepted", &reference.executor)?);
    }
    if package.submissions.is_empty() {
        to_do.push("an accepted solution, in submissions/accepted");
    }
    for (at, wrong) in matrix.faults.all.iter().enumerate().filter(|(_, fault)| !fault.is_mutant()) {
        let failures: Vec<Vec<Verdict>> =
            plan.parts.iter().map(|part| matrix.failures(at, &part.indices())).collect();
        if let Some(folder) = folder_for(&failures) {
            package.submissions.extend(copy_in(folder, &wrong.solution.executor)?);
        }
    }
    if let Some(validator) = task.validators.first() {
        package.input_validators =
            adapted("validate", &validator.helper.executor, |adapters| adapters.validator, task)?;
    }
    if let Some(known) = shape.filter(|_| task.validators.is_empty())
        && fits_all(known, task, matrix, plan)?
    {
        let open_points = task.open_points(known);
        package
            .input_validators
            .push(("validate.py".to_owned(), known.shape.exported(Export::Validator, &open_points)));
        to_do.extend(
            (!open_points.is_empty()).then_some("the places marked TODO in input_validators/validate.py"),
        );
    }
    if package.input_validators.is_empty() {
        to_do.push("an input validator that exits with 42, in input_validators");
    }
    if let Checker::Programs(checkers, convention) = &task.checker {
        let checker = &checkers[0].executor;
        package.output_validators = match convention {
            Convention::Kattis => Vec::from_iter(copy_in("check", checker)?),
            Convention::Testlib => adapted("check", checker, |adapters| adapters.checker, task)?,
            Convention::Atcoder | Convention::Cms => Vec::new(),
        };
    }
    if !task.needs_answers() && package.output_validators.is_empty() {
        to_do.push("the checker in the kattis convention, in output_validators");
    }
    Ok((package, to_do))
}

/// A generator's inputs need not fit the shape.
fn fits_all(known: &KnownShape, task: &Task, matrix: &Matrix<'_>, plan: &Plan) -> Result<bool> {
    for index in plan.indices() {
        let input = task.load(&matrix.pool.candidates[index].entry)?.input;
        if known.shape.check(&String::from_utf8_lossy(&input)).is_err() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The lines of `problem.yaml`.
fn settings(folder: &Path, task: &Task) -> Result<String> {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let mut settings = format!("name: {:?}\n", folder.file_name().unwrap_or_default().to_string_lossy());
    let mut flags = task.setup.checker_flags.clone();
    match &task.checker {
        Checker::Tokens { default, leniency } => flags = default.with_flags(&flags)?.with(*leniency).flags(),
        _ => settings += "validation: custom\n",
    }
    if !flags.is_empty() {
        settings += &format!("validator_flags: {:?}\n", flags.join(" "));
    }
    Ok(settings + &format!("limits:\n  memory: {}\n", task.limits.memory_kb >> 10))
}

/// Given a solution's failures in each subtask. The gravest in the first names the folder, unless it passes some
/// subtask. One that no case catches has none.
fn folder_for(failures: &[Vec<Verdict>]) -> Option<&'static str> {
    let passed = failures.iter().filter(|failures| failures.is_empty()).count();
    if (1..failures.len()).contains(&passed) {
        return Some("partially_accepted");
    }
    let folders = failures.first()?.iter().map(|verdict| match verdict {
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

/// The files of a helper in `folder`, fitted to a package, with the headers that it includes. None if it cannot be fitted.
fn adapted(
    folder: &str,
    helper: &Executor,
    adapter: fn(PackageAdapters) -> Adapter,
    task: &Task,
) -> Result<Vec<File>> {
    let Some((file, &Language { for_packages: Some(adapters), .. }, mut source)) = source_of(helper)? else {
        return Ok(Vec::new());
    };
    let folders: Vec<&Path> =
        file.parent().into_iter().chain(task.builder.settings.include.iter().map(|path| &**path)).collect();
    let mut files = Vec::new();
    for name in included_names(&source) {
        if let Some(header) = folders.iter().map(|folder| folder.join(&name)).find(|header| header.is_file())
        {
            source = source.replace(&format!("<{name}>"), &format!("\"{name}\""));
            files.push((name, decode(&fs::read(&header).cannot("read", &header)?).into_owned()));
        }
    }
    files.extend(adapter(adapters)(&source, &file.extension().unwrap_or_default().to_string_lossy()));
    Ok(files.into_iter().map(|(name, text)| (format!("{folder}/{name}"), text)).collect())
}

/// The headers that a C source names without a folder.
fn included_names(source: &str) -> BTreeSet<String> {
    let tokens = scan_with_directives(source, Syntax::C);
    tokens
        .iter()
        .filter_map(Token::included)
        .filter(|name| !name.contains(['/', '\\']))
        .map(String::from)
        .collect()
}
