//! Lists the files in a folder.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::text::shown;
use crate::base::error::{Context, Result, error};

/// Groups of cases may share a folder through links. Links to folders of links would multiply without end.
const MAX_VISITS: usize = 100;

/// The files in and below `path` in natural order, or just `path` if it is a file. Hidden ones are left out. Links are
/// followed, unless they lead back up; one that leads nowhere is listed, for its reader to complain of.
pub(crate) fn files_below(path: &Path) -> Result<Vec<PathBuf>> {
    path.metadata().cannot("read", path)?;
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.file_name());
    let mut visits: HashMap<PathBuf, usize> = HashMap::new();
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted)
    {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                let visits =
                    visits.entry(entry.path().canonicalize().cannot("read", entry.path())?).or_default();
                *visits += 1;
                if *visits > MAX_VISITS {
                    return Err(error!(
                        Limit,
                        "links lead to {} more than the limit of {MAX_VISITS} times",
                        shown(entry.path())
                    ));
                }
            }
            Ok(entry) => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let location = error.path().unwrap_or(path).to_owned();
                if !location.is_symlink() {
                    return Err(error).cannot("read", location);
                }
                files.push(location);
            }
        }
    }
    files.sort_by_cached_key(|file| natural_key(file));
    Ok(files)
}

/// Copies what [`files_below`] lists into another folder.
pub(crate) fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for file in files_below(from)? {
        let copy = to.join(file.strip_prefix(from).unwrap_or(&file));
        fs::create_dir_all(copy.parent().unwrap_or(to)).cannot("write", &copy)?;
        fs::copy(&file, &copy).cannot("copy", &file)?;
    }
    Ok(())
}

/// What is directly in a folder and not hidden, in natural order.
pub(crate) fn entries_of(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>).cannot("read", folder)?;
    let visible = entries.iter().filter(|entry| !is_hidden(&entry.file_name()));
    let mut paths: Vec<PathBuf> = visible.map(fs::DirEntry::path).collect();
    paths.sort_by_cached_key(|path| natural_key(path));
    Ok(paths)
}

/// Also what macOS adds to a zip, and Python's caches.
pub(crate) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX" || name == "__pycache__"
}

/// Puts `2` before `10`.
pub(crate) fn natural_key(path: &Path) -> Vec<(usize, Vec<u8>)> {
    let runs = path.as_os_str().as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}

/// In either letter case.
pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
