//! Makes the private copy of what one student sent.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::roster::Part;
use crate::base::error::{Context, Result, error};
use crate::base::io::text::shown;
use crate::base::io::walk::{files_below, is_hidden};
use crate::problem::archive::{is_archive, unpack};
use crate::program::is_source;

/// For one student, in all.
const MAX_BYTES: u64 = 64 << 20;

/// What editors and build tools leave in a project. These hold programs that are nobody's answer.
const TOOL_FOLDERS: [&str; 7] = [
    "node_modules",
    "venv",
    "site-packages",
    "target",
    "CMakeFiles",
    "cmake-build-debug",
    "cmake-build-release",
];

/// Copies the parts into `folder`, and lists its files. Zips are unpacked, and so is a zip within one.
pub(super) fn copy_parts(parts: &[Part], folder: &Path) -> Result<Vec<PathBuf>> {
    fs::create_dir(folder).cannot("write", folder)?;
    let mut room = MAX_BYTES;
    for Part { path, name } in parts {
        let target = if path.is_dir() { folder.to_owned() } else { folder.join(name) };
        copy_tree(path, &target, &mut room)?;
    }
    for _depth in 0..2 {
        for zip in files_below(folder)?.into_iter().filter(|file| is_archive(file)) {
            let unpacked = tempfile::tempdir_in(folder).cannot("write", folder)?;
            unpack(&zip, unpacked.path(), room)?;
            fs::remove_file(&zip).cannot("write", &zip)?;
            copy_tree(unpacked.path(), &zip, &mut room)?;
        }
    }
    files_below(folder)
}

/// Links below `from` are left out, as they could lead to the answers.
fn copy_tree(from: &Path, to: &Path, room: &mut u64) -> Result<()> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name();
        let is_a_tools = entry.file_type().is_dir() && TOOL_FOLDERS.iter().any(|folder| name == *folder);
        entry.depth() == 0 || !is_hidden(name) && !is_a_tools
    };
    for entry in WalkDir::new(from).into_iter().filter_entry(is_wanted) {
        let entry = entry.cannot("read", from)?;
        let is_file = if entry.depth() == 0 { from.is_file() } else { entry.file_type().is_file() };
        if !is_file {
            continue;
        }
        let bytes = entry.path().metadata().cannot("read", entry.path())?.len();
        *room = room.checked_sub(bytes).ok_or_else(|| {
            error!(
                Limit,
                "{} takes the work over the limit of {} MB",
                shown(entry.file_name().as_ref()),
                MAX_BYTES >> 20
            )
        })?;
        let within = entry.path().strip_prefix(from).unwrap_or(entry.path());
        let copy = without_txt(to.components().chain(within.components()).collect());
        fs::create_dir_all(copy.parent().unwrap_or(to)).cannot("write", &copy)?;
        fs::copy(entry.path(), &copy).cannot("copy", entry.path())?;
    }
    Ok(())
}

/// Notepad and mail programs turn `hw.py` into `hw.py.txt`.
fn without_txt(file: PathBuf) -> PathBuf {
    let inner = file.with_extension("");
    let has_txt = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    if has_txt && is_source(&inner) { inner } else { file }
}
