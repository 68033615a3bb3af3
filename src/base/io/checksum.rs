//! A quick way to tell contents apart. What users store is told apart by a `fingerprint`, which never changes.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use twox_hash::XxHash3_128;

use crate::base::error::{Context, Result};

/// 32 hexadecimal digits.
pub(crate) fn checksum(content: &[u8]) -> String {
    format!("{:032x}", XxHash3_128::oneshot(content))
}

pub(crate) fn checksum_of_file(path: &Path) -> Result<String> {
    let mut file = BufReader::with_capacity(64 << 10, File::open(path).cannot("read", path)?);
    let mut hasher = XxHash3_128::new();
    loop {
        let piece = file.fill_buf().cannot("read", path)?;
        if piece.is_empty() {
            return Ok(format!("{:032x}", hasher.finish_128()));
        }
        hasher.write(piece);
        let length = piece.len();
        file.consume(length);
    }
}
