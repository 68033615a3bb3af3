//! Temporary files and folders that are removed even when Ctrl-C ends the process at once.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::lock::lock;

static LIVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A path that is removed on drop, unless it has been renamed away.
#[derive(Debug)]
pub(crate) struct Temporary(PathBuf);

impl Temporary {
    /// A new file with ordinary permissions, since it is meant to be renamed into place.
    pub(crate) fn file_in(parent: &Path) -> io::Result<(File, Self)> {
        Self::create(parent, |path| File::create_new(path))
    }

    pub(crate) fn folder_in(parent: &Path) -> io::Result<Self> {
        Ok(Self::create(parent, |path| fs::create_dir(path))?.1)
    }

    fn create<T>(parent: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, Self)> {
        let mut live = lock(&LIVE);
        let made =
            tempfile::Builder::new().prefix(".solverlab-").disable_cleanup(true).make_in(parent, make)?;
        let (handle, path) = made.into_parts();
        live.push(path.to_path_buf());
        Ok((handle, Self(path.to_path_buf())))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        remove(&self.0);
        lock(&LIVE).retain(|path| *path != self.0);
    }
}

/// Runs `steps` to their end before [`clean_up_and_exit`] may begin.
pub(crate) fn without_exit<T>(steps: impl FnOnce() -> T) -> T {
    let _held = lock(&LIVE);
    steps()
}

/// Removes every temporary path and ends the process without running destructors.
pub(crate) fn clean_up_and_exit(code: u8) -> ! {
    let live = lock(&LIVE);
    live.iter().for_each(|path| remove(path));
    std::process::exit(code.into())
}

fn remove(path: &Path) {
    // Failure usually means that it was renamed into place, and nothing can be done about the rest.
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}
