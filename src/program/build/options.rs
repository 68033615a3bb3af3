//! How sources are to be built.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::program::{Confinement, Protocol};

#[derive(Clone, Debug)]
pub(crate) struct BuildOptions {
    pub(crate) compiler: Option<PathBuf>,
    pub(crate) flags: Option<Vec<String>>,
    /// These follow `flags`, or the default ones.
    pub(crate) added_flags: Vec<String>,
    /// For C and C++; other languages are built as usual.
    pub(crate) sanitize: bool,
    /// Whether C and C++ have the macro `ONLINE_JUDGE`, as on most judges.
    pub(crate) defines_online_judge: bool,
    /// Absolute folders in which to look for headers and modules.
    pub(crate) include: Vec<PathBuf>,
    /// A package's files for every solution, in a folder for each language or in `default`.
    pub(crate) added_files: Option<PathBuf>,
    /// Whether it is someone else's, and so is built and run from a private copy.
    pub(crate) is_isolated: bool,
    pub(crate) confinement: Option<Arc<Confinement>>,
    pub(crate) protocol: Protocol,
    /// For each run of a compiler.
    pub(crate) time_limit: Duration,
    /// Whether a source that needs another standard gets it, as it did where it was written.
    pub(crate) allows_other_standards: bool,
}

impl BuildOptions {
    /// The confinement of someone else's program, which binds its compiler too.
    pub(in crate::program) fn narrow_confinement(&self) -> Option<&Confinement> {
        self.confinement.as_deref().filter(|confinement| confinement.is_narrow())
    }

    /// If the program is someone else's, lets it and its compiler read these, and shuts them out of the rest.
    pub(in crate::program) fn reading(&self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        match &self.confinement {
            Some(confinement) if self.is_isolated => {
                Self { confinement: Some(confinement.narrowed_to(paths)), ..self.clone() }
            }
            _ => self.clone(),
        }
    }
}
