//! Atomic writes: a file appears whole or not at all.
//!
//! The draft is in a [`Temporary`], and is no `NamedTempFile`: that would be left behind by Ctrl-C, which runs no
//! destructor, and would give the file a mode that only its owner can read.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::temporary::{Temporary, clear_abandoned, without_exit};
use crate::base::error::{Context, Result};
use crate::base::events::Events;
use crate::base::notice::Notice;

/// A file being written. Creating it proves that the path can be written, so do that before a long
/// run; the path itself changes only in [`commit`](Self::commit).
pub(crate) struct AtomicFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The draft and where it goes. Devices and pipes cannot be replaced, and have none.
    draft: Option<(Temporary, PathBuf)>,
}

impl AtomicFile {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        Self::open(path).cannot("write", path)
    }

    /// Adds to something that must not be replaced, although it may be a regular file.
    pub(crate) fn in_place(path: &Path) -> Result<Self> {
        let file = File::options().append(true).open(path).cannot("write", path)?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), draft: None })
    }

    fn open(path: &Path) -> io::Result<Self> {
        let finish = |file, draft| Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), draft });
        let existing = match fs::metadata(path) {
            Ok(metadata) => Some(metadata),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            Err(_) => None,
        };
        let target = match &existing {
            Some(metadata) => {
                // Also refuses folders and read-only files, which a rename would not.
                let file = File::options().append(true).open(path)?;
                if !metadata.is_file() {
                    return finish(file, None);
                }
                fs::canonicalize(path)?
            }
            None => std::path::absolute(path)?,
        };
        let (folder, name) =
            (target.parent().unwrap_or(&target), target.file_name().unwrap_or_default().to_string_lossy());
        clear_abandoned(folder, &name);
        let draft = Temporary::new(folder, &name)?;
        let file = File::create_new(draft.path())?;
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        finish(file, Some((draft, target)))
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).cannot("write", &self.path)
    }

    /// False for a device or a pipe.
    pub(crate) fn has_draft(&self) -> bool {
        self.draft.is_some()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Sends what is written to the [`partial_path`] instead. A device or a pipe has none.
    pub(crate) fn step_aside(&mut self) {
        if let Some((_, target)) = &mut self.draft {
            (*target, self.path) = (partial_path(target), partial_path(&self.path));
        }
    }

    pub(crate) fn commit(self) -> Result<()> {
        Self::commit_together([self])
    }

    /// Commits files that belong together: none is replaced until all are on the disk.
    pub(crate) fn commit_together<const N: usize>(mut files: [Self; N]) -> Result<()> {
        for file in &mut files {
            file.writer.flush().cannot("write", &file.path)?;
            if file.draft.is_some() {
                // Some file systems report a full disk only when asked to sync.
                file.writer.get_ref().sync_all().cannot("write", &file.path)?;
            }
        }
        without_exit(|| {
            for file in &files {
                if let Some((draft, target)) = &file.draft {
                    fs::rename(draft.path(), target).cannot("write", &file.path)?;
                }
            }
            Ok(())
        })
    }

    /// Writes the file's last bytes and commits it.
    pub(crate) fn finish(mut self, bytes: &[u8]) -> Result<()> {
        self.append(bytes)?;
        self.commit()
    }
}

/// Where a partial result goes, so as not to replace a complete one: `k.partial.csv` for `k.csv`.
pub(crate) fn partial_path(path: &Path) -> PathBuf {
    let path = if path.is_symlink() || path.file_name().is_none() {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    } else {
        path.to_owned()
    };
    let mut extension = OsString::from("partial");
    if let Some(old) = path.extension() {
        extension.push(".");
        extension.push(old);
    }
    path.with_extension(extension)
}

/// Renames those of these files that exist, all with the first free number: `k.1.csv` for `k.csv`.
pub(crate) fn move_aside(paths: &[PathBuf], events: &dyn Events) -> Result<()> {
    let is_free = |&number: &u64| paths.iter().all(|path| numbered(path, number).symlink_metadata().is_err());
    let number = (1..).find(is_free).unwrap_or_default();
    for path in paths.iter().filter(|path| path.is_file()) {
        fs::rename(path, numbered(path, number)).cannot("move", path)?;
        events.notice(Notice::MovedAside { from: path.clone(), to: numbered(path, number) });
    }
    Ok(())
}

/// Such as `k.1.csv` for `k.csv`.
fn numbered(path: &Path, number: u64) -> PathBuf {
    path.with_extension(format!("{number}.{}", path.extension().unwrap_or_default().display()))
}

/// Writes a file, under the first free number if its name holds something else. Gives the path that it took.
pub(crate) fn write_beside_others(path: &Path, content: &[u8]) -> Result<PathBuf> {
    let is_free = |path: &PathBuf| !path.exists() || fs::read(path).is_ok_and(|earlier| earlier == content);
    let mut names = std::iter::once(path.to_owned()).chain((1..).map(|number| numbered(path, number)));
    let path = names.find(is_free).unwrap_or_default();
    AtomicFile::create(&path)?.finish(content)?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.csv");
        fs::write(&path, "old").unwrap();

        let mut abandoned = AtomicFile::create(&path).unwrap();
        abandoned.append(&[b'x'; 100_000]).unwrap();
        drop(abandoned);
        assert_eq!(fs::read(&path).unwrap(), b"old");

        AtomicFile::create(&path).unwrap().finish(b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
