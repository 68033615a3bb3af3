//! Finds the file at which a program of several files starts.

use std::path::{Path, PathBuf};

use super::cargo::MANIFEST;
use super::digest::files_named;
use super::executable::runnable;
use super::{Source, is_code};
use crate::program::Language;

/// The names of the file that starts a program, where an entry point does not tell.
const MAIN_FILES: [&str; 3] = ["__main__", "main", "index"];

/// People who send several programs call the one that counts by one of these names, if not by one of those above.
const SOLUTION_FILES: [&str; 2] = ["solution", "sol"];

pub(super) type Start<'a> = (&'a PathBuf, &'static Language);

fn sources_among(files: &[PathBuf]) -> Vec<Start<'_>> {
    files.iter().filter_map(|file| Some((file, Language::of(file)?))).collect()
}

fn has_main_name(file: &Path) -> bool {
    MAIN_FILES.iter().any(|name| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name)))
}

/// The file that starts the program, if these files are plainly one.
pub(super) fn main_file(files: &[PathBuf]) -> Option<Start<'_>> {
    let sources = sources_among(files);
    let starts = |&&(file, language): &&Start<'_>| {
        if language.entry_point.is_empty() { has_main_name(file) } else { can_start(file) }
    };
    let mains: Vec<_> = sources.iter().filter(starts).collect();
    match (&sources[..], &mains[..]) {
        (&[only], _) | (_, &[&only]) => Some(only),
        _ => None,
    }
}

/// Of several files that could start a program, the one with the default name does.
pub(super) fn driver(files: &[PathBuf]) -> Option<Start<'_>> {
    sources_among(files).into_iter().find(|(file, _)| has_main_name(file))
}

/// Of scripts with no usual name, the first that no other imports starts the program.
pub(super) fn unused_script(files: &[PathBuf]) -> Option<Start<'_>> {
    let mut scripts = sources_among(files);
    scripts.retain(|(_, language)| language.entry_point.is_empty());
    let used: Vec<PathBuf> = scripts.iter().flat_map(|(file, _)| used_by(file)).collect();
    let is_used = |file: &PathBuf| file.file_stem() == Some("__init__".as_ref()) || used.contains(file);
    scripts.iter().find(|(file, _)| !is_used(file)).or(scripts.first()).copied()
}

/// Whether it is a source with an entry point, which every script has.
pub(super) fn can_start(file: &Path) -> bool {
    Language::of(file).is_some_and(|language| {
        Source::read(file).is_ok_and(|source| source.has_entry_point(language.entry_point, language.lexer()))
    })
}

/// The files beside it that a source includes or imports.
pub(super) fn used_by(file: &Path) -> Vec<PathBuf> {
    let folder = file.parent().unwrap_or(file);
    let Ok(source) = Source::read(file) else { return Vec::new() };
    let imports = |line: &&str| ["import", "include", "require"].iter().any(|word| line.contains(word));
    let imports =
        Source { text: source.text.lines().filter(imports).collect::<Vec<_>>().join("\n"), ..source };
    files_named(&imports, &[folder]).into_iter().filter(|other| other != file && is_code(other)).collect()
}

/// The programs among one person's files, the likeliest to be meant first. `docs/classes.md` states the rule.
pub(crate) fn ranked_as_main(files: &[PathBuf]) -> Vec<PathBuf> {
    let manifests = files.iter().filter(|file| file.ends_with(MANIFEST));
    if let Some(manifest) = manifests.min_by_key(|file| file.components().count()) {
        return vec![manifest.clone()];
    }
    let sources: Vec<&PathBuf> = sources_among(files).into_iter().map(|(file, _)| file).collect();
    let starters: Vec<&PathBuf> = sources.iter().copied().filter(|file| can_start(file)).collect();
    // A test imports what it tests, which is a program all the same.
    let used: Vec<PathBuf> =
        starters.iter().filter(|file| !is_a_test(file)).flat_map(|file| used_by(file)).collect();
    let is_a_part =
        |file: &PathBuf| used.contains(file) && !has_usual_name(file) || file.ends_with("__init__.py");
    let whole: Vec<&PathBuf> = starters.iter().copied().filter(|file| !is_a_part(file)).collect();
    let executables = files.iter().filter(|file| !is_code(file) && runnable(file).is_ok()).collect();

    let tiers = [whole, starters, sources, executables];
    let mut programs: Vec<PathBuf> =
        tiers.into_iter().find(|tier| !tier.is_empty()).into_iter().flatten().cloned().collect();
    programs.sort_by_key(|file| (is_a_test(file), !has_usual_name(file), file.components().count()));
    programs
}

fn has_usual_name(file: &Path) -> bool {
    has_main_name(file) || SOLUTION_FILES.contains(&&*lowercase_stem(file))
}

fn is_a_test(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    // With no mark before it, the end of "shortest" would count.
    lowercase_stem(file).starts_with("test")
        || ["_test", "_tests", "Test", "Tests", "Tester"].iter().any(|end| stem.ends_with(end))
}

fn lowercase_stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
