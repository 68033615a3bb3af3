//! Telling contents apart.

use sha2::{Digest, Sha256};

/// The SHA-256 of content that comes in pieces.
#[derive(Default)]
pub(crate) struct Fingerprint(Sha256);

impl Fingerprint {
    pub(crate) fn add(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    pub(crate) fn hexadecimal(self) -> String {
        self.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// The SHA-256 of `content`, in hexadecimal.
pub(crate) fn fingerprint(content: &[u8]) -> String {
    Fingerprint(Sha256::new_with_prefix(content)).hexadecimal()
}
