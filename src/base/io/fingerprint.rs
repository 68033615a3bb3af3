//! Telling contents apart.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::base::error::{Context, Result};

/// The SHA-256 of content that comes in pieces.
#[derive(Clone, Default)]
pub(crate) struct Fingerprint(Sha256);

impl Fingerprint {
    pub(crate) fn add(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    pub(crate) fn hexadecimal(self) -> String {
        self.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl Write for Fingerprint {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        self.add(piece);
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The SHA-256 of a file, in hexadecimal.
pub(crate) fn fingerprint_of_file(path: &Path) -> Result<String> {
    let mut fingerprint = Fingerprint::default();
    File::open(path).and_then(|mut file| io::copy(&mut file, &mut fingerprint)).cannot("read", path)?;
    Ok(fingerprint.hexadecimal())
}

/// The SHA-256 of `content`, in hexadecimal.
pub(crate) fn fingerprint(content: &[u8]) -> String {
    Fingerprint(Sha256::new_with_prefix(content)).hexadecimal()
}

/// The start of a fingerprint. The prefix keeps a spreadsheet from taking it for a number.
pub(crate) fn digest(fingerprint: &str) -> String {
    format!("sha256:{fingerprint:.16}")
}

/// That of the one file; or, if there are several, that of their fingerprints.
pub(crate) fn fingerprint_of_files(paths: &[PathBuf]) -> Result<String> {
    let mut each = paths.iter().map(|path| fingerprint_of_file(path)).collect::<Result<Vec<_>>>()?;
    Ok(if each.len() == 1 { each.remove(0) } else { fingerprint(each.concat().as_bytes()) })
}
