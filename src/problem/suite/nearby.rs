//! Finds the cases that a user may have meant, and forgot to name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{is_archive, pairing, relative_to};
use crate::base::io::walk::entries_of;
use crate::problem::package::Package;
use crate::program::Runnable;

/// A program may lie in a home folder, so only so many entries of each neighbour are looked at.
const MAX_ENTRIES: usize = 1000;

/// The folders of cases that lie beside these programs or hold them, and then the zips beside them.
pub(crate) fn suites_beside(programs: &[Runnable]) -> Vec<PathBuf> {
    let folder_of = |program: &Runnable| Some(Path::new(".").join(program.files().first()?.parent()?));
    let folders: BTreeSet<PathBuf> = programs.iter().filter_map(folder_of).collect();
    let neighbours: Vec<PathBuf> =
        folders.iter().flat_map(|folder| entries_of(folder).unwrap_or_default()).collect();
    // Two levels take in `tests/input` with `tests/output`.
    let mut suites: Vec<&PathBuf> = neighbours.iter().filter(|path| holds_cases(path, 2)).collect();
    suites.extend(folders.iter().filter(|folder| holds_cases(folder, 1)));
    suites.extend(neighbours.iter().filter(|path| is_archive(path)));
    suites.into_iter().map(|path| without_leading_dot(path)).collect()
}

fn holds_cases(folder: &Path, depth: usize) -> bool {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(depth).into_iter().take(MAX_ENTRIES).flatten();
    let files = entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect();
    let pairs = pairing::pair(&relative_to(folder, files), None);
    Package::is_at(folder) || pairs.is_ok_and(|pairs| !pairs.cases.is_empty())
}

fn without_leading_dot(path: &Path) -> PathBuf {
    path.strip_prefix(".").ok().filter(|rest| *rest != Path::new("")).unwrap_or(path).to_owned()
}
