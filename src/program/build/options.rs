//! How sources are to be built.

use std::path::PathBuf;
use std::time::Duration;

use crate::program::Protocol;

#[derive(Clone, Debug)]
pub(crate) struct BuildOptions {
    pub(crate) compiler: Option<PathBuf>,
    pub(crate) flags: Option<Vec<String>>,
    /// These follow `flags`, or the default ones.
    pub(crate) added_flags: Vec<String>,
    /// For C and C++; other languages are built as usual.
    pub(crate) sanitize: bool,
    /// Absolute folders in which to look for headers and modules.
    pub(crate) include: Vec<PathBuf>,
    /// A package's files for every solution, in a folder for each language or in `default`.
    pub(crate) added_files: Option<PathBuf>,
    /// Whether it is built away from its neighbours, as a package's solution is.
    pub(crate) stands_alone: bool,
    pub(crate) protocol: Protocol,
    /// For each run of a compiler.
    pub(crate) time_limit: Duration,
    /// Whether a source that needs another standard gets it, as it did where it was written.
    pub(crate) allows_other_standards: bool,
}
