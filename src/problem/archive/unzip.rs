//! Unpacks a zip, within limits.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use zip::ZipArchive;

use crate::base::error::{Context, Result, error};
use crate::base::io::text::{clipped, shown};
use crate::problem::case::MAX_CASE_BYTES;
use crate::program::sys::make_executable;

const MAX_FILES: usize = 100_000;

/// Unpacks at most `max_bytes` into `folder`, and writes nowhere else. `skips` is told each entry's path, and whether it
/// is a link; a link that it does not skip is refused.
pub(in crate::problem) fn unpack(
    path: &Path,
    folder: &Path,
    max_bytes: u64,
    skips: fn(&Path, bool) -> bool,
) -> Result<()> {
    let refuse = |why: String| error!(Input, "cannot unpack {}: {why}", shown(path));
    let file = BufReader::new(File::open(path).cannot("read", path)?);
    let mut archive = ZipArchive::new(file).map_err(|error| refuse(error.to_string()))?;
    if archive.len() > MAX_FILES {
        return Err(refuse(format!("it has more than {MAX_FILES} files")));
    }

    // Everything is checked before anything is written.
    let (mut files, mut total) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|error| refuse(error.to_string()))?;
        let shown_name = clipped(&String::from_utf8_lossy(entry.name_raw()), 80);
        let Some(name) = entry.enclosed_name() else {
            return Err(refuse(format!("{shown_name} would lie outside its folder")));
        };
        if skips(&name, entry.is_symlink()) {
            continue;
        }
        if entry.is_symlink() {
            return Err(refuse(format!("{shown_name} is a link; unpack the archive yourself")));
        }
        total += entry.size().min(max_bytes + 1);
        if entry.size() > MAX_CASE_BYTES {
            return Err(refuse(format!("{shown_name} is over the limit of 256 MB a file")));
        }
        if total > max_bytes {
            return Err(refuse(format!(
                "{shown_name} takes it over the limit of {} MB in all",
                max_bytes >> 20
            )));
        }
        if !entry.is_dir() {
            let is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
            files.push((index, name, entry.size(), is_executable));
        }
    }

    for (index, name, size, is_executable) in files {
        let target = folder.join(&name);
        let mut extract = || {
            fs::create_dir_all(target.parent().unwrap_or(&target))?;
            // The stated size may be a lie.
            let written =
                io::copy(&mut archive.by_index(index)?.take(size + 1), &mut File::create_new(&target)?)?;
            if written != size {
                return Err(io::Error::other("it is not of its stated size"));
            }
            if is_executable { make_executable(&target) } else { Ok(()) }
        };
        extract().map_err(|error| refuse(format!("{}: {error}", shown(&name))))?;
    }
    Ok(())
}
