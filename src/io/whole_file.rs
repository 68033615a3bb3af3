//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::temporary::Temporary;
use crate::error::{Context, Result};

/// A file being written. Creating it proves that the path can be written, so do that before a long
/// run; the path itself changes only in [`commit`](Self::commit).
pub(crate) struct WholeFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The draft and where it goes. Devices and pipes cannot be replaced, and have none.
    draft: Option<(Temporary, PathBuf)>,
}

impl WholeFile {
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
            Err(_) if path.to_string_lossy().ends_with('/') => return Err(io::ErrorKind::IsADirectory.into()),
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
        let (file, draft) = Temporary::file_in(target.parent().unwrap_or(&target))?;
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        finish(file, Some((draft, target)))
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).cannot("write", &self.path)
    }

    pub(crate) fn commit(mut self) -> Result<()> {
        self.writer.flush().cannot("write", &self.path)?;
        let Some((draft, target)) = &self.draft else { return Ok(()) };
        // Some file systems report a full disk only when asked to sync.
        self.writer
            .get_ref()
            .sync_all()
            .and_then(|()| fs::rename(draft.path(), target))
            .cannot("write", &self.path)
    }

    /// Writes the file's last bytes and commits it.
    pub(crate) fn finish(mut self, bytes: &[u8]) -> Result<()> {
        self.append(bytes)?;
        self.commit()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.csv");
        fs::write(&path, "old").unwrap();

        let mut abandoned = WholeFile::create(&path).unwrap();
        abandoned.append(&[b'x'; 100_000]).unwrap();
        drop(abandoned);
        assert_eq!(fs::read(&path).unwrap(), b"old");

        WholeFile::create(&path).unwrap().finish(b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
