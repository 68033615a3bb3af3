//! Makes the private copy of what one student sent.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::roster::Part;
use crate::base::error::{Context, Error, Result, error};
use crate::base::io::text::shown;
use crate::base::io::walk::{files_below, has_extension, is_hidden};
use crate::problem::archive::{is_archive, unpack};
use crate::program::is_source;

/// For one student, in all.
const MAX_BYTES: u64 = 64 << 20;

/// What editors and build tools leave in a project. These hold programs that are nobody's answer.
const TOOL_FOLDERS: &str =
    "node_modules venv site-packages target CMakeFiles cmake-build-debug cmake-build-release doc javadoc";

/// A zip may hold another.
const ZIP_DEPTH: usize = 2;

pub(super) struct Copied {
    pub(super) files: Vec<PathBuf>,
    /// Why a zip among them would not open, which matters only if there is no program beside it.
    pub(super) bad_zip: Option<Error>,
}

/// Copies the parts into `folder`, with their zips unpacked.
pub(super) fn copy_parts(parts: &[Part], folder: &Path) -> Result<Copied> {
    fs::create_dir(folder).cannot("write", folder)?;
    let (mut room, mut bad_zip) = (MAX_BYTES, None);
    for Part { path, name } in parts {
        let target = if path.is_dir() { folder.to_owned() } else { folder.join(name) };
        copy_tree(path, &target, &mut room)?;
    }
    for _ in 0..ZIP_DEPTH {
        for zip in files_below(folder)?.into_iter().filter(|file| is_archive(file)) {
            let unpacked = tempfile::tempdir_in(folder).cannot("write", folder)?;
            let opened = unpack(&zip, unpacked.path(), room, is_left_out);
            fs::remove_file(&zip).cannot("write", &zip)?;
            match opened {
                Ok(()) => copy_tree(unpacked.path(), &zip, &mut room)?,
                Err(error) => bad_zip = Some(error),
            }
        }
    }
    Ok(Copied { files: files_below(folder)?, bad_zip })
}

/// Whether a path within someone's work is no part of it. A link could lead to the answers.
fn is_left_out(path: &Path, is_link: bool) -> bool {
    let is_a_tools = |folder: &OsStr| TOOL_FOLDERS.split(' ').any(|name| folder == name);
    is_link || path.iter().any(is_hidden) || path.iter().rev().skip(1).any(is_a_tools)
}

fn copy_tree(from: &Path, to: &Path, room: &mut u64) -> Result<()> {
    let within = |entry: &DirEntry| entry.path().strip_prefix(from).unwrap_or(entry.path()).to_owned();
    let is_wanted =
        |entry: &DirEntry| entry.depth() == 0 || !is_left_out(&within(entry), entry.path_is_symlink());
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
        let mut copy: PathBuf = to.components().chain(within(&entry).components()).collect();
        if is_source_as_text(&copy) && !entry.path().with_extension("").exists() {
            copy.set_extension("");
        }
        fs::create_dir_all(copy.parent().unwrap_or(to)).cannot("write", &copy)?;
        fs::copy(entry.path(), &copy).cannot("copy", entry.path())?;
    }
    Ok(())
}

/// Notepad and mail programs turn `hw.py` into `hw.py.txt`.
fn is_source_as_text(file: &Path) -> bool {
    has_extension(file, "txt") && is_source(&file.with_extension(""))
}
