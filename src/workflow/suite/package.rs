//! What a package of the user's problem has besides its cases.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use super::listing::Listed;
use super::plan::Plan;
use crate::base::error::{Context, Result};
use crate::base::io::decode::decode;
use crate::mutation::matrix::Matrix;
use crate::problem::writer::{Credit, File, PackageContent};
use crate::problem::{Checker, Convention, KnownShape, Reference, Task, Verdict};
use crate::program::scan::{Token, scan_with_directives};
use crate::program::{CheckerScoring, Executor, Language, PackageAdapters, Runner, Syntax};

use crate::shape::Export;

/// The content, and a list of what the setter must still write.
pub(super) fn content(
    task: &Task,
    matrix: &Matrix<'_>,
    plan: &Plan,
    listed: &[Listed],
    shape: Option<&KnownShape>,
    folder: &Path,
) -> Result<(PackageContent, Vec<&'static str>)> {
    let groups: Vec<Vec<usize>> = if plan.has_subtasks() {
        plan.parts.iter().map(|part| plan.cases_of(part)).collect()
    } else {
        let secret = listed.iter().filter(|case| !case.is_sample || !case.other_names.is_empty());
        vec![secret.map(|case| case.index).collect()]
    };
    let (scoring, credit) = credit(task, matrix, &groups)?;
    let has_credit = credit.is_some();
    let all_cases = [listed.iter().map(|case| case.index).collect()];
    // Without points, a sample can fail a solution too.
    let judged = if plan.has_subtasks() || has_credit { &groups[..] } else { &all_cases };
    let name =
        std::path::absolute(folder).unwrap_or_default().file_name().unwrap_or_default().display().to_string();
    let text = task.statement().map(|statement| statement.sections.as_tex());
    let statement = format!("\\problemname{{{name}}}\n\n{}", text.as_deref().unwrap_or("To be written.\n"));
    let mut package = PackageContent {
        settings: settings(&name, task, has_credit)?,
        credit,
        time_limit: task.limits.time,
        subtasks: plan.parts.iter().filter_map(|part| part.points).collect(),
        statement: vec![("problem.en.tex".to_owned(), statement)],
        ..PackageContent::default()
    };
    let mut to_do = vec![
        match text {
            Some(_) => "a reading of problem_statement/problem.en.tex, which was made from the statement",
            None => "the statement, in problem_statement/problem.en.tex",
        },
        "the name, author, source and licence, in problem.yaml",
        "any module of your own that a program needs, and any header that a solution needs, beside its copy",
        "any argument or variable that you gave a program, written into its copy",
    ];

    if let Some(Reference::Given(reference)) = &task.reference {
        package.submissions.extend(copy_in("accepted", &reference.executor)?);
    }
    if package.submissions.is_empty() {
        to_do.push("an accepted solution, in submissions/accepted");
    }
    for (at, wrong) in matrix.faults.all.iter().enumerate().filter(|(_, fault)| !fault.is_mutant()) {
        if let Some(folder) = folder_for(matrix, at, plan, judged, has_credit) {
            package.submissions.extend(copy_in(folder, &wrong.solution.executor)?);
        }
    }
    if let Some(validator) = task.validators.first() {
        package.input_validators = adapted(
            "validate",
            &validator.helper.executor,
            &|adapters, source, extension| (adapters.validator)(source, extension),
            task,
        )?;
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
            Convention::Testlib | Convention::Cms => adapted(
                "check",
                checker,
                &|adapters, source, extension| (adapters.checker)(source, extension, scoring),
                task,
            )?,
            Convention::Atcoder => Vec::new(),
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
fn settings(name: &str, task: &Task, gives_scores: bool) -> Result<String> {
    let mut settings = format!("name: {name:?}\n");
    let mut flags = task.setup.checker_flags.clone();
    match &task.checker {
        Checker::Tokens { default, leniency } => flags = default.with_flags(&flags)?.with(*leniency).flags(),
        _ if gives_scores => settings += "validation: custom score\n",
        _ => settings += "validation: custom\n",
    }
    if !flags.is_empty() {
        settings += &format!("validator_flags: {:?}\n", flags.join(" "));
    }
    Ok(settings + &format!("limits:\n  memory: {}\n", task.limits.memory_kb >> 10))
}

/// How the checker gives partial credit, and what the answers in these groups get, if it gives any.
fn credit(
    task: &Task,
    matrix: &Matrix<'_>,
    groups: &[Vec<usize>],
) -> Result<(CheckerScoring, Option<Credit>)> {
    let Checker::Programs(
        checkers,
        convention @ (Convention::Testlib | Convention::Cms | Convention::Kattis),
    ) = &task.checker
    else {
        return Ok((CheckerScoring::None, None));
    };
    let runner = &mut Runner::default();
    let mut scores = BTreeMap::new();
    for index in groups.iter().flatten().copied().collect::<BTreeSet<_>>() {
        let score = task.score_of_answer(&task.load(&matrix.pool.candidates[index].entry)?, runner)?;
        scores.insert(index, score.map(|score| score.points(1.0)));
    }
    // A checker that gives a right answer a plain `ok` shows its points only in its source.
    let source = source_of(&checkers[0].executor)?.map(|(.., source)| source).unwrap_or_default();
    let may_give_points = ["quitp", "\"points ", "'points "].iter().any(|mark| source.contains(mark));
    let scoring = match convention {
        Convention::Cms => CheckerScoring::Cms,
        _ if scores.values().all(Option::is_some) => CheckerScoring::Points,
        Convention::Testlib if may_give_points => CheckerScoring::Shares,
        _ => return Ok((CheckerScoring::None, None)),
    };
    let full_credit =
        |index: &usize| scores[index].filter(|_| !matches!(scoring, CheckerScoring::Shares)).unwrap_or(1.0);
    Ok((scoring, Some(Credit(groups.iter().map(|group| group.iter().map(full_credit).collect()).collect()))))
}

/// Where a wrong solution belongs, as the package's graders will see it. One that nothing catches has no place,
/// unless it was meant to be partial: a check of the package must then show that it is not.
fn folder_for(
    matrix: &Matrix<'_>,
    fault: usize,
    plan: &Plan,
    groups: &[Vec<usize>],
    has_credit: bool,
) -> Option<&'static str> {
    let is_scored = plan.has_subtasks() || has_credit;
    let mut has_points = false;
    for group in groups.iter().filter(|_| is_scored) {
        let mut earns = matrix.shares(fault, group).into_iter().map(|share| share > 0.0);
        has_points |= if plan.has_subtasks() { earns.all(|earns| earns) } else { earns.any(|earns| earns) };
    }
    match matrix.failures(fault, &groups.concat()).first() {
        None if matrix.faults.all[fault].due_points.is_none() => None,
        _ if has_points => Some("partially_accepted"),
        Some(Verdict::WrongAnswer) => Some("wrong_answer"),
        Some(Verdict::TimeLimit) => Some("time_limit_exceeded"),
        _ => Some("run_time_error"),
    }
}

/// `None` unless the program is one source file.
fn source_of(executor: &Executor) -> Result<Option<(&Path, &'static Language, String)>> {
    let Some(file) = executor.program().and_then(|program| program.file.as_deref()) else { return Ok(None) };
    let Some(language) = Language::of(file) else { return Ok(None) };
    Ok(Some((file, language, decode(&fs::read(file).cannot("read", file)?).into_owned())))
}

fn copy_in(folder: &str, executor: &Executor) -> Result<Option<File>> {
    let Some((file, language, mut source)) = source_of(executor)? else { return Ok(None) };
    // It was tested with this macro, which Kattis does not define.
    if language.syntax == Some(Syntax::C) && source.contains("ONLINE_JUDGE") {
        source.insert_str(0, "#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 1\n#endif\n");
    }
    Ok(Some((format!("{folder}/{}", file.file_name().unwrap_or_default().display()), source)))
}

/// The files of a helper in `folder`, fitted to a package, with the headers that it includes. None if it cannot be fitted.
fn adapted(
    folder: &str,
    helper: &Executor,
    adapter: &dyn Fn(PackageAdapters, &str, &str) -> Vec<File>,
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
    files.extend(adapter(adapters, &source, &file.extension().unwrap_or_default().to_string_lossy()));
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
