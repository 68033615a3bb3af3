//! Reads and writes files in scratch folders and the cache, which need not appear whole.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use crate::base::error::{Context, Result};

/// Writes a file, and makes any folders above it.
pub(crate) fn write_with_folders(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(path, content))
        .cannot("write", path)
}

/// Replaces the content of an open file, and leaves it at its start.
pub(crate) fn rewrite(file: &mut File, content: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)?;
    file.rewind()
}

/// Up to `most` bytes from the start of an open file.
pub(crate) fn start_of(mut file: &File, most: u64) -> io::Result<Vec<u8>> {
    file.rewind()?;
    let mut bytes = Vec::with_capacity(4096);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
