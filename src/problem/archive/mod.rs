//! Zips that someone else made.

#[cfg(feature = "formats")]
mod unzip;

use std::path::Path;

use crate::base::io::walk::has_extension;
#[cfg(feature = "formats")]
pub(super) use unzip::unpack;

/// For a zip of cases, or of a whole class.
pub(super) const MAX_UNPACKED_BYTES: u64 = 2 << 30;

/// Kattis calls a zipped package `.kpp`.
pub(super) fn is_archive(path: &Path) -> bool {
    has_extension(path, "zip") || has_extension(path, "kpp")
}

#[cfg(not(feature = "formats"))]
pub(super) fn unpack(
    path: &Path,
    _folder: &Path,
    _max_bytes: u64,
    _skips: fn(&Path, bool) -> bool,
) -> crate::base::error::Result<()> {
    let path = crate::base::io::text::shown(path);
    Err(crate::base::error::error!(Usage, "reading the zip {path} needs solverlab's feature `formats`"))
}
