//! Folders that are replaced whole, and only if they hold nothing but our own output.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::fingerprint::fingerprint;
use super::temporary::{Temporary, without_exit};
use super::text::shown;
use crate::error::{Context, Result, bad_request};

/// Lists what we wrote, as `sha256sum` would, so that added or edited files can be told from ours.
/// The name has no dot, as oj takes any other for a test case and Kattis packages forbid a leading one.
const RECEIPT: &str = "solverlab-receipt";

/// No file of ours is larger, so a larger one need not be read.
const MAX_OWN_BYTES: u64 = 16 << 20;

/// A folder's future content, held in memory until [`commit`](Self::commit).
pub(crate) struct WholeFolder {
    path: PathBuf,
    landmark: &'static str,
    files: Vec<(String, Vec<u8>)>,
}

impl WholeFolder {
    /// Checks that `path` may be replaced and can be written. `landmark` is the name of a file that this
    /// command always writes, and no other does.
    pub(crate) fn create(path: &Path, landmark: &'static str) -> Result<Self> {
        refuse_foreign_files(path, landmark)?;
        let absolute = std::path::absolute(path).cannot("write", path)?;
        let nearest = absolute.ancestors().find(|folder| folder.exists()).unwrap_or(&absolute);
        Temporary::folder_in(nearest).cannot("write", path)?;
        Ok(Self { path: path.to_owned(), landmark, files: Vec::new() })
    }

    /// Adds a file; `name` may lead through subfolders.
    pub(crate) fn add(&mut self, name: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.files.push((name.into(), content.into()));
    }

    pub(crate) fn commit(mut self) -> Result<()> {
        let receipt: String =
            self.files.iter().map(|(name, content)| receipt_line(name, content) + "\n").collect();
        self.add(RECEIPT, receipt);
        refuse_foreign_files(&self.path, self.landmark)?;
        self.replace().cannot("write", &self.path)
    }

    fn replace(&self) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        // The folder itself stays, as it may be a mount point or a shell's working folder.
        let old_entries = entries(&self.path)?;
        let (draft, bin) = (Temporary::folder_in(&self.path)?, Temporary::folder_in(&self.path)?);
        for (name, content) in &self.files {
            let path = draft.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let mut file = File::create(path)?;
            file.write_all(content)?;
            file.sync_all()?;
        }
        without_exit(|| {
            let out = old_entries.iter().map(|path| (path.clone(), moved_to(bin.path(), path)));
            let into =
                entries(draft.path())?.into_iter().map(|path| (path.clone(), moved_to(&self.path, &path)));
            rename_all(&out.chain(into).collect::<Vec<_>>())
        })
    }
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn moved_to(folder: &Path, path: &Path) -> PathBuf {
    folder.join(path.file_name().unwrap_or_default())
}

/// Makes all the renames, or undoes those that it has made.
fn rename_all(renames: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in renames.iter().enumerate() {
        fs::rename(from, to).inspect_err(|_| {
            renames[..done].iter().rev().for_each(|(from, to)| drop(fs::rename(to, from)));
        })?;
    }
    Ok(())
}

fn receipt_line(name: &str, content: &[u8]) -> String {
    format!("{}  {name}", fingerprint(content))
}

fn refuse_foreign_files(folder: &Path, landmark: &str) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    let receipt = fs::read_to_string(folder.join(RECEIPT))
        .ok()
        .filter(|receipt| receipt.contains(landmark))
        .unwrap_or_default();
    match first_foreign_file(folder, folder, &receipt.lines().collect()).cannot("write", folder)? {
        Some(file) => Err(bad_request!(
            "will not replace {}: this command did not write {}, or it has been edited; choose a new or empty folder",
            shown(folder),
            shown(&file)
        )),
        None => Ok(()),
    }
}

fn first_foreign_file(root: &Path, folder: &Path, receipt: &HashSet<&str>) -> io::Result<Option<PathBuf>> {
    for path in entries(folder)? {
        let name = path.strip_prefix(root).unwrap_or(&path).to_string_lossy();
        let metadata = path.symlink_metadata()?;
        // The receipt, a draft that a killed run left, or Finder's notes.
        if name == RECEIPT || name.starts_with(".solverlab-") || path.ends_with(".DS_Store") {
            continue;
        }
        if metadata.is_dir() {
            if !receipt.iter().any(|line| line.contains(&format!("  {name}/"))) && entries(&path)?.is_empty()
            {
                return Ok(Some(path));
            }
            if let Some(file) = first_foreign_file(root, &path, receipt)? {
                return Ok(Some(file));
            }
        } else if !metadata.is_file()
            || metadata.len() > MAX_OWN_BYTES
            || !receipt.contains(receipt_line(&name, &fs::read(&path)?).as_str())
        {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: &Path, name: &str) -> Result<()> {
        let mut folder = WholeFolder::create(path, ".in")?;
        folder.add(name, "content");
        folder.commit()
    }

    #[test]
    fn our_own_output_is_replaced_and_nothing_else() {
        let parent = tempfile::tempdir().unwrap();
        let path = parent.path().join("new/out");
        write(&path, "data/old.in").unwrap();
        write(&path, "new.in").unwrap();
        assert_eq!(entries(&path).unwrap(), [path.join("new.in"), path.join(RECEIPT)]);

        for name in ["notes.txt", "notes.DS_Store", "new.in"] {
            fs::write(path.join(name), "mine").unwrap();
            assert!(write(&path, "new.in").unwrap_err().to_string().contains(name));
            assert_eq!(fs::read(path.join(name)).unwrap(), b"mine");
            fs::remove_file(path.join(name)).unwrap();
        }
        assert!(write(&path, "new.in").is_ok() && WholeFolder::create(&path, "index.html").is_err());
        fs::create_dir(path.join("later")).unwrap();
        assert!(write(&path, "new.in").unwrap_err().to_string().contains("later"));
    }

    #[test]
    fn a_failed_rename_undoes_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("old"), "").unwrap();
        assert!(rename_all(&[(path("old"), path("bin")), (path("missing"), path("new"))]).is_err());
        assert_eq!(entries(folder.path()).unwrap(), [path("old")]);
    }
}
