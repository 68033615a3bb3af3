//! Folders that are replaced whole, and only if they hold nothing but our own output.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::fingerprint::fingerprint;
use super::temporary::{PREFIX, Temporary, clear_abandoned, without_exit};
use super::text::shown;
use crate::base::error::{Context, Result, error};

/// Lists what we wrote, as `sha256sum` would, so that added or edited files can be told from ours.
/// The name has no dot, as oj takes any other for a test case and Kattis packages forbid a leading one.
const RECEIPT: &str = "solverlab-receipt";

/// No file of ours is larger, so a larger one need not be read.
const MAX_OWN_BYTES: u64 = 64 << 20;

/// Swaps two folders in one step, or fails.
pub(crate) type Exchange = fn(&Path, &Path) -> io::Result<()>;

/// Makes a symbolic link at the second path that leads to the first, or fails.
pub(crate) type MakeLink = fn(&Path, &Path) -> io::Result<()>;

/// A folder's future content, held in memory until [`commit`](Self::commit).
pub(crate) struct AtomicFolder {
    path: PathBuf,
    landmark: &'static str,
    files: BTreeMap<String, Vec<u8>>,
    links: Vec<Link>,
}

/// A further name for one of the files.
struct Link {
    name: String,
    target: String,
    make: MakeLink,
}

impl AtomicFolder {
    /// Checks that `path` may be replaced and can be written. `landmark` is the name of a file that this
    /// command always writes; a folder without one is not replaced.
    pub(crate) fn create(path: &Path, landmark: &'static str) -> Result<Self> {
        // Waits for any other run that is in the middle of replacing it.
        let mut receipt = String::new();
        if let Ok(mut file) = File::open(path.join(RECEIPT)) {
            let _ = file.lock_shared();
            // One that cannot be read vouches for nothing.
            let _ = file.read_to_string(&mut receipt);
            refuse_foreign_files(path, landmark, &receipt)?;
        } else if let Err(error) = refuse_foreign_files(path, landmark, &receipt) {
            // A run that began meanwhile has made a receipt, and the commit looks again.
            if !path.join(RECEIPT).exists() {
                return Err(error);
            }
        }
        let absolute = std::path::absolute(path).cannot("write", path)?;
        let nearest = absolute.ancestors().find(|folder| folder.exists()).unwrap_or(&absolute);
        match Temporary::new(nearest, landmark) {
            // Another run has just swapped the folder, which shows that it can be written.
            Err(error) if error.kind() == io::ErrorKind::NotFound && path.join(RECEIPT).exists() => {}
            trial => drop(trial.cannot("write", path)?),
        }
        Ok(Self { path: path.to_owned(), landmark, files: BTreeMap::new(), links: Vec::new() })
    }

    /// Adds or replaces a file; `name` may lead through subfolders.
    pub(crate) fn add(&mut self, name: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.files.insert(name.into(), content.into());
    }

    /// Gives a file that has been added a further name. Where `make` fails, that is a copy.
    pub(crate) fn add_link(&mut self, name: String, target: String, make: MakeLink) {
        self.links.push(Link { name, target, make });
    }

    /// Replaces the folder's content. Runs with one folder take turns by a lock on its receipt, which is
    /// therefore rewritten and never replaced.
    pub(crate) fn commit(self, exchange: Exchange) -> Result<()> {
        self.commit_in_turn(exchange).cannot("write", &self.path)
    }

    fn commit_in_turn(&self, exchange: Exchange) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let mut receipt = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(self.path.join(RECEIPT))?;
        // A file system with no locks cannot keep runs apart, but one run alone must still work.
        let _ = receipt.lock();
        let mut old_lines = String::new();
        receipt.read_to_string(&mut old_lines)?;
        refuse_foreign_files(&self.path, self.landmark, &old_lines).map_err(io::Error::other)?;
        clear_abandoned(&self.path, self.landmark);

        let linked = self.links.iter().map(|link| (&link.name, &self.files[&link.target]));
        let new_lines: String = self
            .files
            .iter()
            .chain(linked)
            .map(|(name, content)| receipt_line(name, content) + "\n")
            .collect();
        // While the files move, both sets are ours, so a run killed then leaves a folder that can be replaced.
        receipt.write_all(new_lines.as_bytes())?;
        let replaced = self.swap_whole(exchange).or_else(|_| self.move_files());
        without_exit(|| {
            receipt.set_len(0)?;
            receipt.rewind()?;
            receipt.write_all(if replaced.is_ok() { &new_lines } else { &old_lines }.as_bytes())
        })?;
        replaced
    }

    /// Fails, with nothing changed, for a mount point, for our own working folder, and on some systems.
    fn swap_whole(&self, exchange: Exchange) -> io::Result<()> {
        let folder = self.path.canonicalize()?;
        let is_in_use = std::env::current_dir().and_then(|here| here.canonicalize())?.starts_with(&folder);
        let parent = folder.parent().filter(|_| !is_in_use).ok_or(io::ErrorKind::ResourceBusy)?;
        clear_abandoned(parent, self.landmark);
        let draft = Temporary::folder(parent, self.landmark)?;
        // A trial on empty folders spares a system that cannot swap from writing everything twice.
        exchange(draft.path(), Temporary::folder(parent, self.landmark)?.path())?;
        // The same receipt stays in place, and so does the lock on it.
        fs::hard_link(folder.join(RECEIPT), draft.path().join(RECEIPT))?;
        fs::set_permissions(draft.path(), folder.metadata()?.permissions())?;
        self.write_into(draft.path())?;
        without_exit(|| exchange(draft.path(), &folder))
    }

    /// Moves the old files out and the new ones in, which only a kill or a power cut can split.
    fn move_files(&self) -> io::Result<()> {
        let (draft, bin) =
            (Temporary::folder(&self.path, self.landmark)?, Temporary::folder(&self.path, self.landmark)?);
        self.write_into(draft.path())?;
        let mut renames = Vec::new();
        for path in entries(&self.path)?.into_iter().filter(|path| !is_bookkeeping(path)) {
            renames.push((path.clone(), moved_to(bin.path(), &path)));
        }
        for path in entries(draft.path())? {
            renames.push((path.clone(), moved_to(&self.path, &path)));
        }
        without_exit(|| rename_all(&renames))
    }

    fn write_into(&self, draft: &Path) -> io::Result<()> {
        for (name, content) in &self.files {
            let path = draft.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let mut file = File::create(path)?;
            file.write_all(content)?;
            file.sync_all()?;
        }
        for Link { name, target, make } in &self.links {
            let path = draft.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let relative = "../".repeat(name.matches('/').count()) + target;
            make(relative.as_ref(), &path).or_else(|_| fs::copy(draft.join(target), &path).map(drop))?;
        }
        Ok(())
    }
}

/// The receipt, or a draft.
fn is_bookkeeping(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == RECEIPT || name.to_string_lossy().starts_with(PREFIX))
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

fn refuse_foreign_files(folder: &Path, landmark: &str, receipt: &str) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    let receipt = if receipt.contains(landmark) { receipt } else { "" };
    match first_foreign_file(folder, folder, &receipt.lines().collect()).cannot("write", folder)? {
        Some(file) => Err(error!(
            Overwrite,
            "will not replace {}: this command did not write {}, or it has been edited; choose a new or empty folder",
            shown(folder),
            shown(&file)
        )),
        None => Ok(()),
    }
}

fn first_foreign_file(root: &Path, folder: &Path, receipt: &HashSet<&str>) -> io::Result<Option<PathBuf>> {
    for path in entries(folder)? {
        let name = path
            .strip_prefix(root)
            .unwrap_or(&path)
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
        let metadata = path.symlink_metadata()?;
        // Finder leaves notes in any folder that it shows.
        if is_bookkeeping(&path) || path.ends_with(".DS_Store") {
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
        } else if !path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_OWN_BYTES)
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
    use crate::program::sys::exchange;

    fn write(path: &Path, name: &str) -> Result<()> {
        let mut folder = AtomicFolder::create(path, ".in")?;
        folder.add(name, "content");
        folder.commit(|_, _| Err(io::ErrorKind::Unsupported.into()))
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
        assert!(write(&path, "new.in").is_ok() && AtomicFolder::create(&path, "index.html").is_err());
        fs::create_dir(path.join("later")).unwrap();
        assert!(write(&path, "new.in").unwrap_err().to_string().contains("later"));
    }

    #[test]
    fn runs_with_one_folder_leave_one_whole_result() {
        for _ in 0..30 {
            let parent = tempfile::tempdir().unwrap();
            let path = &parent.path().join("out");
            std::thread::scope(|scope| {
                for run in ["a", "b", "c"] {
                    scope.spawn(move || {
                        let mut folder = AtomicFolder::create(path, ".in").unwrap();
                        (0..5).for_each(|case| folder.add(format!("{run}{case}.in"), run));
                        folder.commit(exchange).unwrap();
                    });
                }
            });
            let files = entries(path).unwrap();
            let contents: HashSet<_> = files[..5].iter().map(|file| fs::read(file).unwrap()).collect();
            assert_eq!((files.len(), contents.len()), (6, 1));
            write(path, "next.in").unwrap();
        }
    }

    #[test]
    fn the_whole_new_folder_stands_ready_while_the_old_one_is_untouched() {
        let parent = tempfile::tempdir().unwrap();
        let path = parent.path().join("out");
        write(&path, "old.in").unwrap();
        let mut folder = AtomicFolder::create(&path, ".in").unwrap();
        folder.add("new.in", "");
        let checked_swap: Exchange = |new, old| {
            if entries(old)?.is_empty() {
                return Ok(());
            }
            assert_eq!(entries(old)?, [old.join("old.in"), old.join(RECEIPT)]);
            fs::write(new.join("swapped"), "")?;
            fs::rename(old, old.with_file_name("gone")).and_then(|()| fs::rename(new, old))
        };
        folder.commit(checked_swap).unwrap();
        assert_eq!(entries(&path).unwrap(), ["new.in", RECEIPT, "swapped"].map(|name| path.join(name)));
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
