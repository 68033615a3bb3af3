//! Zips that someone else made.

#[cfg(feature = "formats")]
mod unzip;

use std::path::Path;

#[cfg(feature = "formats")]
pub(super) use unzip::unpack;

/// Kattis calls a zipped package `.kpp`.
pub(super) fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        extension.eq_ignore_ascii_case("zip") || extension.eq_ignore_ascii_case("kpp")
    })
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
