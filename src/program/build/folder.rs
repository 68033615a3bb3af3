//! Builds a program from its files, which may first be gathered into a private copy.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::cargo::{CargoProject, MANIFEST};
use super::code::is_code;
use super::entry_point::{can_start, driver, main_file, unused_script, used_by};
use super::executable::{interpreter_of, runnable};
use super::{BuildError, BuildOptions, Result, Source, cache, tool};
use crate::base::error::Context;
use crate::base::io::temporary::Temporary;
use crate::base::io::walk::{copy_folder, files_below};
use crate::program::sandbox::toolchain::{Toolchain, installation};
use crate::program::{Language, Program, Syntax, sys};

/// Builds a source file.
pub(super) fn build_file(
    file: &Path,
    language: &'static Language,
    options: &BuildOptions,
) -> Result<Program> {
    let added = files_added_for(language, options);
    if added.is_none() && !options.is_isolated {
        let program = language.build_source(&Source::read(file)?, &[], options)?;
        return Ok(Program { file: Some(file.to_owned()), ..program });
    }
    build_gathered(gathered(file, added.as_deref())?, file, language, |_| true, options)
}

/// Builds the copy of `file` in `folder`, with the files there that are part of it. One of those may start it.
fn build_gathered(
    folder: PathBuf,
    file: &Path,
    language: &'static Language,
    is_part: impl Fn(&Path) -> bool,
    options: &BuildOptions,
) -> Result<Program> {
    let own = folder.join(file.file_name().unwrap_or_default());
    let mut files = files_below(&folder)?;
    files.retain(|file| *file == own || is_part(file));
    let (main, language) = main_file(&files).or(driver(&files)).unwrap_or((&own, language));
    let program = build_from(main, language, &files, &options.reading([folder.clone()]))?;
    Ok(Program { file: Some(own.clone()), data_files: holds_data(&files).then_some(folder), ..program })
}

/// Builds a folder that is one program.
pub(super) fn build(folder: &Path, options: &BuildOptions) -> Result<Program> {
    if folder.join("run").is_file() || folder.join("build").is_file() {
        return by_its_scripts(folder, options);
    }
    let mut folder = folder.to_owned();
    let mut files = files_below(&folder).map_err(BuildError::Unusable)?;
    let added = files.iter().find_map(|file| files_added_for(Language::of(file)?, options));
    if added.is_some() || options.is_isolated {
        folder = gathered(&folder, added.as_deref())?;
        files = files_below(&folder)?;
    }
    let start = main_file(&files).or_else(|| driver(&files)).or_else(|| unused_script(&files));
    let (main, language) = start.ok_or(BuildError::UnknownLanguage)?;
    let program = build_from(main, language, &files, &options.reading([folder.clone()]))?;
    Ok(Program { data_files: (options.is_isolated && holds_data(&files)).then_some(folder), ..program })
}

/// Builds the program that starts at `main`, a path within a folder that may hold other programs too.
pub(super) fn build_chosen(folder: &Path, main: &Path, options: &BuildOptions) -> Result<Program> {
    let given = folder.join(main);
    if let Some(project) = main.ends_with(MANIFEST).then(|| CargoProject::at(&given)).flatten() {
        return project.build(options);
    }
    let Some(language) = Language::of(main) else { return executable(&given, options) };
    // A package's own files may bring the entry point, and are added beside the source.
    if let Some(added) = files_added_for(language, options) {
        let copy = gathered(given.parent().unwrap_or(folder), Some(&added))?;
        let is_part = |file: &Path| {
            !can_start(file) || file.strip_prefix(&copy).is_ok_and(|name| added.join(name).exists())
        };
        return build_gathered(copy.clone(), main, language, is_part, options);
    }
    let folder = gathered(folder, None)?;
    let (main, options) = (folder.join(main), &options.reading([folder.clone()]));
    let mut files = files_below(&folder)?;
    let beside = main.parent().map(PathBuf::from);
    let data_files =
        beside.filter(|beside| files.iter().any(|file| file.starts_with(beside) && !is_code(file)));

    // Alone first, since an old draft beside it need not compile.
    let included = if language.syntax == Some(Syntax::C) { used_by(&main) } else { Vec::new() };
    files.retain(|file| Language::of(file).is_some() && !can_start(file) && !included.contains(file));
    let built = match build_from(&main, language, &[], options) {
        Err(BuildError::DoesNotCompile(error)) if !error.was_stopped && !files.is_empty() => {
            build_from(&main, language, &files, options)
        }
        built => built,
    };
    let program = built.map_err(|error| error.without_folder(&folder))?;
    Ok(Program { file: Some(main), data_files, ..program })
}

/// Prepares a file that the system can run.
pub(super) fn executable(file: &Path, options: &BuildOptions) -> Result<Program> {
    let mut executable = runnable(file)?;
    if options.is_isolated {
        executable = gathered(file, None)?.join(file.file_name().unwrap_or_default());
    }
    let options =
        options.reading(interpreter_of(file).iter().flat_map(|interpreter| installation(interpreter)));
    Ok(Program { file: Some(file.to_owned()), ..Program::new(executable) }.under(&options))
}

fn holds_data(files: &[PathBuf]) -> bool {
    !files.iter().all(|file| is_code(file))
}

fn build_from(
    main: &PathBuf,
    language: &'static Language,
    files: &[PathBuf],
    options: &BuildOptions,
) -> Result<Program> {
    let others = files
        .iter()
        .filter(|file| *file != main && Language::of(file).is_some_and(|other| other.is(language)));
    let companions = others.map(|file| Source::read(file)).collect::<Result<Vec<_>>>()?;
    language.build_source(&Source::read(main)?, &companions, options)
}

/// The folder of files that a package adds to a solution in this language.
pub(super) fn files_added_for(language: &Language, options: &BuildOptions) -> Option<PathBuf> {
    [language.package_name, "default"]
        .into_iter()
        .filter_map(|name| Some(options.added_files.as_ref()?.join(name)))
        .find(|folder| folder.is_dir())
}

/// A folder in the cache with a program's file or files, and then those of `added`.
fn gathered(program: &Path, added: Option<&Path>) -> Result<PathBuf> {
    let name = program.file_name().unwrap_or_default();
    let identity = (name, cache::contents(program)?, added.map(cache::contents).transpose()?);
    cache::entry(&format!("{identity:?}"), |draft| {
        if program.is_dir() {
            copy_folder(program, draft)?;
        } else {
            std::fs::copy(program, draft.join(name)).cannot("copy", program)?;
        }
        Ok(added.map_or(Ok(()), |added| copy_folder(added, draft))?)
    })
}

/// A package's program may bring a `build` script, which leaves a `run`. That may name the folder in which it was
/// built, so it cannot be moved into the cache.
fn by_its_scripts(folder: &Path, options: &BuildOptions) -> Result<Program> {
    let copy = Temporary::scratch()?;
    copy_folder(folder, copy.path())?;
    let files = files_below(copy.path())?;
    let languages = files.iter().filter_map(|file| Language::of(file)).filter(|_| options.is_isolated);
    let toolchains: Vec<Toolchain> =
        languages.filter_map(|language| language.toolchain(options).ok()).collect();
    let options = &options.reading(toolchains.into_iter().flat_map(|toolchain| toolchain.paths));

    let script = copy.path().join("build");
    if script.is_file() {
        sys::make_executable(&script).cannot("write", &script)?;
        let mut command = Command::new(script);
        command.current_dir(copy.path());
        tool::run_on_source(command, options, &[copy.path()])?;
    }
    let run = copy.path().join("run");
    sys::make_executable(&run)
        .map_err(|_| BuildError::rejected("its build script left no file named run"))?;
    Ok(Program::new(run).under(options).keeping(copy))
}
