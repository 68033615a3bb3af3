//! Which files are code, by their extensions.

use std::path::Path;

use crate::program::Language;

pub(super) const HEADERS: [&str; 6] = ["h", "hh", "hpp", "hxx", "inc", "ipp"];

pub(crate) fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

/// Whether a file is a source or a header.
pub(crate) fn is_code(path: &Path) -> bool {
    is_source(path)
        || path.extension().is_some_and(|extension| HEADERS.iter().any(|header| extension == *header))
}
