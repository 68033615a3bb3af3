//! Folders: as one program in several files, or as many programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{BuildError, BuildOptions, Result, Source, cache, find_executable, tool};
use crate::error::{self, Context};
use crate::io::checksum::checksum_of_file;
use crate::io::walk::{copy_folder, entries_of, files_below};
use crate::program::{Language, Program, sys};

/// The extensions of what lies beside programs and is not one.
const NOT_PROGRAMS: &str = "h hh hpp hxx inc ipp o a so class jar pyc txt md rst pdf tex html doc docx csv tsv json yaml yml toml ini \
    xml iml lock log in ans out sol dat shape zip gz png jpg svg bak orig";

/// The names of the file that starts a program in a language with no entry point.
const MAIN_FILES: [&str; 3] = ["__main__", "main", "index"];

pub(crate) fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

/// Builds a folder that is one program.
pub(super) fn build(folder: &Path, options: &BuildOptions) -> Result<Program> {
    if folder.join("run").is_file() || folder.join("build").is_file() {
        return by_its_scripts(folder, options);
    }
    let files = files_below(folder).map_err(BuildError::Unusable)?;
    let (main, language) = main_file(&files).ok_or(BuildError::UnknownLanguage)?;
    build_from(main, language, &files, options)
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

/// Builds a source together with the files of a folder, one of which may start the program.
pub(super) fn build_with(source: &Path, added: &Path, options: &BuildOptions) -> Result<Program> {
    let name = source.file_name().unwrap_or_default();
    let together = cache::entry(
        &format!("{:?}", (name, checksum_of_file(source)?, cache::contents(added)?)),
        |draft| {
            std::fs::copy(source, draft.join(name)).cannot("copy", source)?;
            Ok(copy_folder(added, draft)?)
        },
    )?;
    let (files, own) = (files_below(&together)?, together.join(name));
    let (main, language) = main_file(&files)
        .or(Language::of(&own).map(|language| (&own, language)))
        .ok_or(BuildError::UnknownLanguage)?;
    build_from(main, language, &files, options)
}

/// The file that starts the program, if these files are one.
fn main_file(files: &[PathBuf]) -> Option<(&PathBuf, &'static Language)> {
    let sources: Vec<_> = files.iter().filter_map(|file| Some((file, Language::of(file)?))).collect();
    let starts = |&&(file, language): &&(&PathBuf, &Language)| {
        if language.entry_point.is_empty() {
            MAIN_FILES.iter().any(|name| file.file_stem().is_some_and(|stem| stem == *name))
        } else {
            Source::read(file).is_ok_and(|source| source.has_entry_point(language.entry_point))
        }
    };
    let mains: Vec<_> = sources.iter().filter(starts).collect();
    match (&sources[..], &mains[..]) {
        (&[only], _) | (_, &[&only]) => Some(only),
        _ => None,
    }
}

/// A package's program may bring a `build` script, which leaves a `run`.
fn by_its_scripts(folder: &Path, options: &BuildOptions) -> Result<Program> {
    let built = cache::entry(&cache::contents(folder)?, |draft| {
        copy_folder(folder, draft)?;
        let script = draft.join("build");
        if script.is_file() {
            sys::make_executable(&script).cannot("write", &script)?;
            let mut command = Command::new(script);
            command.current_dir(draft);
            tool::run(command, options.time_limit)?;
        }
        sys::make_executable(&draft.join("run"))
            .map_err(|_| BuildError::rejected("its build script left no file named run"))
    })?;
    Ok(Program { build: Some(built.clone()), ..Program::new(built.join("run")) })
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
        if !path.is_dir() {
            if may_be_a_program(&path) {
                listing.programs.push(path);
            }
            continue;
        }
        let files = files_below(&path)?;
        let sources: Vec<PathBuf> = files.iter().filter(|file| is_source(file)).cloned().collect();
        let can_start = |file: &PathBuf| {
            Language::of(file).is_some_and(|language| {
                Source::read(file).is_ok_and(|source| source.has_entry_point(language.entry_point))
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
        Some(extension) => !NOT_PROGRAMS.split(' ').any(|other| extension.eq_ignore_ascii_case(other)),
        None => find_executable(&Path::new(".").join(file)).is_some(),
    }
}
