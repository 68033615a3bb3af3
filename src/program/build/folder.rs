//! Folders: as one program in several files, or as many programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::code::{HEADERS, is_code, is_source};
use super::digest::files_named;
use super::{BuildError, BuildOptions, Result, Source, cache, find_executable, tool};
use crate::base::error::{self, Context};
use crate::base::io::temporary::Temporary;
use crate::base::io::walk::{copy_folder, entries_of, files_below};
use crate::program::{Language, Program, sys};

/// The extensions of what else lies beside programs and is not one.
const NOT_PROGRAMS: &str = "o a so class jar pyc txt md rst pdf tex html doc docx csv tsv json yaml yml toml ini \
    xml iml lock log in ans out sol dat shape zip gz png jpg svg bak orig";

/// The names of the file that starts a program, where an entry point does not tell.
const MAIN_FILES: [&str; 3] = ["__main__", "main", "index"];

/// Builds a source file.
pub(super) fn build_file(
    file: &Path,
    language: &'static Language,
    options: &BuildOptions,
) -> Result<Program> {
    let added = files_added_for(language, options);
    if added.is_none() && !options.stands_alone {
        let program = language.build_source(&Source::read(file)?, &[], options)?;
        return Ok(Program { file: Some(file.to_owned()), ..program });
    }
    let folder = gathered(file, added.as_deref())?;
    let own = folder.join(file.file_name().unwrap_or_default());
    let files = files_below(&folder)?;
    let (main, language) = main_file(&files).or(driver(&files)).unwrap_or((&own, language));
    let program = build_from(main, language, &files, options)?;
    Ok(Program { file: Some(own.clone()), data_files: holds_data(&files).then_some(folder), ..program })
}

/// Builds a folder that is one program.
pub(super) fn build(folder: &Path, options: &BuildOptions) -> Result<Program> {
    if folder.join("run").is_file() || folder.join("build").is_file() {
        return by_its_scripts(folder, options);
    }
    let mut folder = folder.to_owned();
    let mut files = files_below(&folder).map_err(BuildError::Unusable)?;
    if let Some(added) = files.iter().find_map(|file| files_added_for(Language::of(file)?, options)) {
        folder = gathered(&folder, Some(&added))?;
        files = files_below(&folder)?;
    }
    let start = main_file(&files).or_else(|| driver(&files)).or_else(|| unused_script(&files));
    let (main, language) = start.ok_or(BuildError::UnknownLanguage)?;
    let program = build_from(main, language, &files, options)?;
    Ok(Program { data_files: (options.stands_alone && holds_data(&files)).then_some(folder), ..program })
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

type Start<'a> = (&'a PathBuf, &'static Language);

fn sources_among(files: &[PathBuf]) -> Vec<Start<'_>> {
    files.iter().filter_map(|file| Some((file, Language::of(file)?))).collect()
}

fn has_main_name(file: &Path) -> bool {
    MAIN_FILES.iter().any(|name| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name)))
}

/// The file that starts the program, if these files are plainly one.
fn main_file(files: &[PathBuf]) -> Option<Start<'_>> {
    let sources = sources_among(files);
    let starts = |&&(file, language): &&Start<'_>| {
        if language.entry_point.is_empty() {
            has_main_name(file)
        } else {
            Source::read(file)
                .is_ok_and(|source| source.has_entry_point(language.entry_point, language.lexer()))
        }
    };
    let mains: Vec<_> = sources.iter().filter(starts).collect();
    match (&sources[..], &mains[..]) {
        (&[only], _) | (_, &[&only]) => Some(only),
        _ => None,
    }
}

/// Of several files that could start a program, the one with the default name does.
fn driver(files: &[PathBuf]) -> Option<Start<'_>> {
    sources_among(files).into_iter().find(|(file, _)| has_main_name(file))
}

/// Of scripts with no usual name, the first that no other mentions starts the program.
fn unused_script(files: &[PathBuf]) -> Option<Start<'_>> {
    let mut scripts = sources_among(files);
    scripts.retain(|(_, language)| language.entry_point.is_empty());
    let is_used = |file: &PathBuf| {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let mentions = |source: Source| {
            files_named(&source, &[file.parent().unwrap_or(file)]).iter().any(|named| named == file)
        };
        stem == "__init__"
            || scripts.iter().any(|&(other, _)| other != file && Source::read(other).is_ok_and(mentions))
    };
    scripts.iter().find(|(file, _)| !is_used(file)).or(scripts.first()).copied()
}

/// A package's program may bring a `build` script, which leaves a `run`. That may name the folder in which it was
/// built, so it cannot be moved into the cache.
fn by_its_scripts(folder: &Path, options: &BuildOptions) -> Result<Program> {
    let copy = Temporary::scratch()?;
    copy_folder(folder, copy.path())?;
    let script = copy.path().join("build");
    if script.is_file() {
        sys::make_executable(&script).cannot("write", &script)?;
        let mut command = Command::new(script);
        command.current_dir(copy.path());
        tool::run(command, options.time_limit)?;
    }
    let run = copy.path().join("run");
    sys::make_executable(&run)
        .map_err(|_| BuildError::rejected("its build script left no file named run"))?;
    Ok(Program::new(run).keeping(copy))
}

/// What a folder of programs holds.
#[derive(Default)]
pub(crate) struct Listing {
    /// Files, and folders that are one program each.
    pub(crate) programs: Vec<PathBuf>,
    /// Sources with no entry point, in folders that have no program.
    pub(crate) left_out: Vec<PathBuf>,
    /// Its own subfolders that hold neither.
    pub(crate) barren: Vec<PathBuf>,
}

/// Every file in the folder that may be a program is one. So is a folder below it whose sources have one
/// entry point between them; any other is searched in turn.
pub(crate) fn programs_in(folder: &Path) -> error::Result<Listing> {
    let mut listing = Listing::default();
    for path in entries_of(folder)? {
        if !path.is_dir() || Program::is_a_project(&path) {
            if may_be_a_program(&path) {
                listing.programs.push(path);
            }
            continue;
        }
        let files = files_below(&path)?;
        let sources: Vec<PathBuf> = files.iter().filter(|file| is_source(file)).cloned().collect();
        let can_start = |file: &PathBuf| {
            Language::of(file).is_some_and(|language| {
                Source::read(file)
                    .is_ok_and(|source| source.has_entry_point(language.entry_point, language.lexer()))
            })
        };
        let language_of = |file| Language::of(file).map(|language| language.package_name);
        let is_one_language = sources.windows(2).all(|pair| language_of(&pair[0]) == language_of(&pair[1]));
        if !sources.is_empty() && !sources.iter().any(can_start) {
            listing.left_out.extend(sources);
        } else if sources.len() > 1 && is_one_language && main_file(&sources).is_some() {
            listing.programs.push(path);
        } else if !path.is_symlink() {
            let below = programs_in(&path)?;
            if below.programs.is_empty() && below.left_out.is_empty() {
                listing.barren.push(path);
            }
            listing.programs.extend(below.programs);
            listing.left_out.extend(below.left_out);
        }
    }
    Ok(listing)
}

/// False for headers, documents, data and the like.
pub(crate) fn may_be_a_program(file: &Path) -> bool {
    match file.extension() {
        _ if file.is_dir() => true,
        Some(extension) => {
            !NOT_PROGRAMS.split(' ').chain(HEADERS).any(|other| extension.eq_ignore_ascii_case(other))
        }
        None => find_executable(&Path::new(".").join(file)).is_some(),
    }
}
