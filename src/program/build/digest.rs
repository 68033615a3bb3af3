//! The one answer to "is it still the same program?": its own files, and all that they name.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::executable::interpreter_line;
use super::{Source, is_code};
use crate::base::io::checksum::{checksum, checksum_of_file};
use crate::program::scan::{Syntax, TokenKind, scan_with_directives};
use crate::program::{Language, Program};

/// A program's files, and after them the headers, modules and data files that they name, directly or not. Those are
/// looked for beside each source, and in the `include` folders.
pub(crate) fn with_dependencies(mut files: Vec<PathBuf>, include: &[PathBuf]) -> Vec<PathBuf> {
    let mut seen: HashSet<PathBuf> = files.iter().filter_map(|file| file.canonicalize().ok()).collect();
    let mut next = 0;
    while let Some(file) = files.get(next) {
        next += 1;
        let Some(Ok(source)) =
            (is_code(file) || interpreter_line(file).is_some()).then(|| Source::read(file))
        else {
            continue;
        };
        let folders: Vec<&Path> = include.iter().map(PathBuf::as_path).chain([source.folder()]).collect();
        let named = files_named(&source, &folders).into_iter();
        files.extend(named.filter(|file| file.canonicalize().is_ok_and(|file| seen.insert(file))));
    }
    files
}

/// The files in `folders` that a source may include, import or open.
pub(super) fn files_named(source: &Source, folders: &[&Path]) -> BTreeSet<PathBuf> {
    let mut names = BTreeSet::new();
    match Language::of(&source.path) {
        Some(language) => add_names(source, language.lexer(), &mut names),
        // A header
        None if is_code(&source.path) => add_names(source, Syntax::C, &mut names),
        // A script for the shell, say
        None => names.extend(file_names_in(&source.text)),
    }
    names.retain(|name| name.is_relative());
    let paths = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    paths.filter(|path| path.is_file()).collect()
}

fn add_names(source: &Source, syntax: Syntax, names: &mut BTreeSet<PathBuf>) {
    let module = |name: &str| Path::new(name).with_extension(source.path.extension().unwrap_or_default());
    for token in scan_with_directives(&source.text, syntax) {
        let unquoted = token.text.trim_matches(['"', '\'']);
        names.extend(token.included().map(PathBuf::from));
        if token.kind == TokenKind::Quoted {
            names.extend(file_names_in(unquoted).chain([unquoted.into()]));
        }
        if syntax != Syntax::C && matches!(token.kind, TokenKind::Word | TokenKind::Quoted) {
            names.insert(module(unquoted));
        }
    }
}

/// Such as `bound.txt` in `$folder/bound.txt`.
fn file_names_in(text: &str) -> impl Iterator<Item = PathBuf> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter));
    words.filter(|word| word.contains('.')).map(PathBuf::from)
}

impl Program {
    /// Changes with its file, what that depends on, its arguments and how it was built. `None` unless it is one file.
    pub(crate) fn digest(&self, include: &[PathBuf]) -> Option<String> {
        let mut text = format!("{:?} {:?}", self.given.arguments, self.build);
        text.extend(self.given.variables.iter().map(|variable| format!("{variable:?}")));
        for file in with_dependencies(vec![self.file.clone()?], include) {
            text += &checksum_of_file(&file).ok()?;
        }
        Some(checksum(text.as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::io::plain_file::write_with_folders;

    #[test]
    fn headers_modules_and_data_count_and_mere_neighbours_do_not() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("sol.cpp", "#include \"a.h\"\n// #include \"old.h\"\nint gen;"),
            ("a.h", "#include <b.h>\n#include \"a.h\""),
            ("lib/b.h", ""),
            ("bot.py", "import helper\ngames = open('weights.txt')  # old"),
        ] {
            write_with_folders(&folder.path().join(name), text).unwrap();
        }
        for name in ["old.h", "old.py", "gen.cpp", "helper.py", "weights.txt", "games.csv"] {
            write_with_folders(&folder.path().join(name), "").unwrap();
        }
        let names = |program: &str| -> Vec<String> {
            let files = with_dependencies(vec![folder.path().join(program)], &[folder.path().join("lib")]);
            files.iter().map(|file| file.file_name().unwrap().display().to_string()).collect()
        };
        assert_eq!(names("sol.cpp"), ["sol.cpp", "a.h", "b.h"]);
        assert_eq!(names("bot.py"), ["bot.py", "helper.py", "weights.txt"]);
    }
}
