//! Hides files from a system that can only allow: a folder with a secret below it is replaced by its other entries.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::base::io::temporary::PREFIX;

/// Besides those given, all our temporary folders are secret. They hold unpacked cases, the answers that a checker is
/// handed, and other programs' output.
#[derive(Debug)]
pub(super) struct Secrets {
    /// With no links in their paths.
    paths: HashSet<PathBuf>,
    /// The folders that have a secret somewhere below them.
    holders: HashSet<PathBuf>,
    /// The holders' entries that are neither secrets nor holders. They are listed when first needed, by when the
    /// programs have been built.
    open: OnceLock<Vec<PathBuf>>,
}

impl Secrets {
    pub(super) fn new(paths: Vec<PathBuf>) -> Self {
        let paths: HashSet<PathBuf> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let temporary = std::env::temp_dir().canonicalize().ok();
        let parents: HashSet<&Path> =
            paths.iter().filter_map(|path| path.parent()).chain(temporary.as_deref()).collect();
        let mut holders: HashSet<PathBuf> =
            parents.into_iter().flat_map(Path::ancestors).map(PathBuf::from).collect();
        holders.retain(|holder| {
            !holder.ancestors().any(|folder| paths.contains(folder) || is_temporary(folder))
        });
        Self { paths, holders, open: OnceLock::new() }
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.paths.iter().cloned()
    }

    pub(super) fn lie_below(&self, folder: &Path) -> bool {
        self.holders.contains(folder)
    }

    /// Paths that cover the `roots`, but no secret below one. A root that is itself secret was named, and so is kept.
    pub(super) fn left_out_of(&self, roots: &[PathBuf]) -> Vec<PathBuf> {
        let mut covered = BTreeSet::new();
        for root in roots.iter().filter_map(|root| root.canonicalize().ok()) {
            if self.holders.contains(&root) {
                let open = self.open.get_or_init(|| self.list_open());
                covered.extend(open.iter().filter(|path| path.starts_with(&root)).cloned());
            } else {
                covered.insert(root);
            }
        }
        covered.into_iter().collect()
    }

    fn list_open(&self) -> Vec<PathBuf> {
        let entries = self.holders.iter().flat_map(fs::read_dir).flatten().flatten();
        // A rule on a link would open what it leads to, which has a rule of its own if it should.
        let paths = entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
            .map(|entry| entry.path());
        paths
            .filter(|path| !self.paths.contains(path) && !self.holders.contains(path) && !is_temporary(path))
            .collect()
    }
}

fn is_temporary(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PREFIX.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::io::plain_file::write_with_folders;

    #[test]
    fn a_folder_is_opened_around_its_secrets() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().canonicalize().unwrap().join(name);
        for name in
            ["sol.py", "lib/a.py", "tests/1.ans", "tests/notes", "class/ana/a.py", ".solverlab-1/answer"]
        {
            write_with_folders(&path(name), "").unwrap();
        }
        let secrets = Secrets::new(["tests/1.ans", "class/ana", "class/ana/a.py"].map(path).into());
        assert_eq!(secrets.left_out_of(&[path("")]), ["lib", "sol.py", "tests/notes"].map(path));
        assert_eq!(secrets.left_out_of(&[path("tests"), path("lib")]), ["lib", "tests/notes"].map(path));
    }
}
