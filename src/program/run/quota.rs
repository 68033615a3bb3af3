//! Keeps a confined program from using up the machine's disk or processes.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::program::sys::{Exit, MAX_TASKS, Process, Usage};

/// What a program may put in its scratch folder, besides its output.
const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;

#[derive(Clone)]
pub(in crate::program) struct Quota {
    folder: PathBuf,
    max_bytes: u64,
}

impl Quota {
    /// `free_bytes` do not count: they are for what it was given, and for its output.
    pub(in crate::program) fn new(folder: PathBuf, free_bytes: u64) -> Self {
        Self { folder, max_bytes: MAX_BYTES + free_bytes }
    }

    /// To be asked before anything slower, as a fork bomb grows meanwhile.
    pub(super) fn is_swamped(&self, process: &Process) -> bool {
        process.has_more_processes_than(MAX_TASKS)
    }

    /// The limit that a program has passed, if any.
    pub(super) fn check(&self, process: &Process, usage: &Usage) -> Option<Exit> {
        if usage.tasks > MAX_TASKS {
            return Some(Exit::TooManyTasks);
        }
        let bytes = bytes_in(&self.folder).map(|named| named + process.bytes_in_deleted_files(&self.folder));
        bytes.is_none_or(|bytes| bytes > self.max_bytes).then_some(Exit::TooMuchDisk)
    }
}

/// `None` if the folder has too many files to count.
pub(super) fn bytes_in(folder: &Path) -> Option<u64> {
    let mut entries = WalkDir::new(folder).into_iter().flatten();
    let bytes =
        entries.by_ref().take(MAX_FILES).flat_map(|entry| entry.metadata()).map(|file| file.len()).sum();
    entries.next().is_none().then_some(bytes)
}
