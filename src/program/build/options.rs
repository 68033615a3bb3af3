//! How sources are to be built.

use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug)]
pub(crate) struct BuildOptions {
    pub(crate) compiler: Option<PathBuf>,
    pub(crate) flags: Option<Vec<String>>,
    /// For C and C++; other languages are built as usual.
    pub(crate) sanitize: bool,
    /// Absolute folders in which to look for headers and modules.
    pub(crate) include: Vec<PathBuf>,
    /// A package's files for every solution, in a folder for each language or in `default`.
    pub(crate) added_files: Option<PathBuf>,
    /// For each run of a compiler.
    pub(crate) time_limit: Duration,
    /// Whether a source that needs another standard gets it, as it did where it was written.
    pub(crate) allows_other_standards: bool,
}
