//! Temporary folders. They are removed even when Ctrl-C ends the process at once, and those that a killed
//! run leaves are cleared by the next.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};

use super::checksum::checksum;
use crate::base::error::{Context, Result};
use crate::base::lock::lock;

/// Starts the name of every temporary folder.
pub(crate) const PREFIX: &str = ".solverlab-";

/// A file in each folder, locked for as long as its maker lives.
const CLAIM: &str = "claim";

static LIVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Room for one file or folder, which is removed on drop unless it has been renamed away.
#[derive(Debug)]
pub(crate) struct Temporary {
    folder: PathBuf,
    path: PathBuf,
    /// Closed first, as Windows may not remove an open file.
    claim: Option<File>,
}

impl Temporary {
    /// Makes room in `parent`. `purpose` tells it from the room for other outputs there.
    pub(crate) fn new(parent: &Path, purpose: &str) -> io::Result<Self> {
        // The next step's error would name the temporary folder.
        parent.metadata()?;
        let mut live = lock(&LIVE);
        let made = tempfile::Builder::new().prefix(&prefix(purpose)).tempdir_in(parent)?;
        // The claim gets its name only once it is locked, so that nobody takes the folder for abandoned.
        let unnamed = made.path().join("new");
        let claim = File::create_new(&unnamed)?;
        // Where the file system has no locks, nobody can take this one either.
        let _ = claim.try_lock();
        fs::rename(unnamed, made.path().join(CLAIM))?;
        let folder = made.keep();
        live.push(folder.clone());
        Ok(Self { path: folder.join("draft"), folder, claim: Some(claim) })
    }

    /// As [`new`](Self::new), with an empty folder at its path.
    pub(crate) fn folder(parent: &Path, purpose: &str) -> io::Result<Self> {
        let temporary = Self::new(parent, purpose)?;
        fs::create_dir(temporary.path())?;
        Ok(temporary)
    }

    /// An empty folder among the system's temporary files.
    pub(crate) fn scratch() -> Result<Self> {
        const PURPOSE: &str = "scratch";
        static CLEARED: Once = Once::new();
        let parent = std::env::temp_dir();
        CLEARED.call_once(|| clear_abandoned(&parent, PURPOSE));
        std::path::absolute(&parent)
            .and_then(|parent| Self::folder(&parent, PURPOSE))
            .cannot("make a scratch folder in", parent)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        self.claim = None;
        remove(&self.folder);
        lock(&LIVE).retain(|folder| *folder != self.folder);
    }
}

fn prefix(purpose: &str) -> String {
    format!("{PREFIX}{:.8}-", checksum(purpose.as_bytes()))
}

/// Removes what killed runs left in `parent` for the same purpose. Other purposes are left alone, since a
/// cluster's locks may not reach from one machine to another.
pub(crate) fn clear_abandoned(parent: &Path, purpose: &str) {
    let prefix = prefix(purpose);
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes())
            && let Ok(claim) = File::options().write(true).open(entry.path().join(CLAIM))
            && claim.try_lock().is_ok()
        {
            drop(claim);
            remove(&entry.path());
        }
    }
}

/// Runs `steps` to their end before [`clean_up_and_exit`] may begin. They must not make or drop a
/// [`Temporary`].
pub(crate) fn without_exit<T>(steps: impl FnOnce() -> T) -> T {
    let _held = lock(&LIVE);
    steps()
}

/// Removes every temporary folder and ends the process without running destructors.
pub(crate) fn clean_up_and_exit(code: u8) -> ! {
    let live = lock(&LIVE);
    live.iter().for_each(|folder| remove(folder));
    std::process::exit(code.into())
}

fn remove(folder: &Path) {
    // Nothing can be done about a failure.
    let _ = fs::remove_dir_all(folder);
}
