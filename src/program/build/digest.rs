//! The one answer to "is it still the same program?": its own files, and all that they name.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Source, is_code};
use crate::base::io::checksum::{checksum, checksum_of_file};
use crate::program::Program;

/// A program's files, and after them the headers, modules and data files that they name, directly or not. Those are
/// looked for beside each source, and in the `include` folders.
pub(crate) fn with_dependencies(mut files: Vec<PathBuf>, include: &[PathBuf]) -> Vec<PathBuf> {
    let mut seen: HashSet<PathBuf> = files.iter().filter_map(|file| file.canonicalize().ok()).collect();
    let mut next = 0;
    while let Some(file) = files.get(next) {
        next += 1;
        let Some(Ok(source)) = is_code(file).then(|| Source::read(file)) else { continue };
        let folders: Vec<&Path> = include.iter().map(PathBuf::as_path).chain([source.folder()]).collect();
        let named = source.files_named(&folders).into_iter();
        files.extend(named.filter(|file| file.canonicalize().is_ok_and(|file| seen.insert(file))));
    }
    files
}

impl Program {
    /// Changes with its file, what that depends on, its arguments and how it was built. `None` unless it is one file.
    pub(crate) fn digest(&self, include: &[PathBuf]) -> Option<String> {
        let mut text = format!("{:?} {:?}", self.given_arguments, self.build);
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
