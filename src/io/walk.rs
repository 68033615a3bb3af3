//! Lists the files in a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::error::{Context, Result};

/// The files in and below `path`, or just `path` if it is a file. Hidden ones are left out. Links are
/// followed, but into no folder twice; one that leads nowhere is listed, for its reader to complain of.
pub(crate) fn files_below(path: &Path) -> Result<Vec<PathBuf>> {
    path.metadata().cannot("read", path)?;
    let mut seen = HashSet::new();
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && (!entry.file_type().is_dir() || seen.insert(entry.path().canonicalize().ok()))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted)
    {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let place = error.path().unwrap_or(path).to_owned();
                if !place.is_symlink() {
                    return Err(error).cannot("read", place);
                }
                files.push(place);
            }
        }
    }
    Ok(files)
}
