//! Unpacks a zip of cases.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use zip::ZipArchive;

use crate::base::error::{Context, Result, error};
use crate::base::io::temporary::Temporary;
use crate::base::io::text::{clipped, shown};
use crate::problem::case::MAX_CASE_BYTES;

const MAX_FILES: usize = 100_000;
const MAX_TOTAL_BYTES: u64 = 2 << 30;

/// Unpacks into a scratch folder, and writes nowhere else.
pub(super) fn unpack(path: &Path) -> Result<Temporary> {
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
        if entry.is_symlink() {
            return Err(refuse(format!("{shown_name} is a link; unpack the archive yourself")));
        }
        total += entry.size().min(MAX_TOTAL_BYTES);
        if entry.size() > MAX_CASE_BYTES || total > MAX_TOTAL_BYTES {
            return Err(refuse(format!(
                "{shown_name} takes it over the limit of 256 MB a file and 2 GB in all"
            )));
        }
        if !entry.is_dir() {
            files.push((index, name, entry.size()));
        }
    }

    let folder = Temporary::scratch()?;
    for (index, name, size) in files {
        let target = folder.path().join(&name);
        let mut extract = || {
            fs::create_dir_all(target.parent().unwrap_or(&target))?;
            // The stated size may be a lie.
            let written =
                io::copy(&mut archive.by_index(index)?.take(size + 1), &mut File::create_new(&target)?)?;
            if written == size { Ok(()) } else { Err(io::Error::other("it is not of its stated size")) }
        };
        extract().map_err(|error| refuse(format!("{}: {error}", shown(&name))))?;
    }
    Ok(folder)
}
