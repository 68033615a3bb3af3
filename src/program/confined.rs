//! What a built program needs from the sandbox.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::build::is_code;
use super::sandbox::toolchain::installation;
use super::sys::Rights;
use super::{Confinement, Program, Run, reports_denial, with_dependencies};

/// A source that names one of these may start a pool of processes.
const POOL_WORDS: [&str; 5] = ["multiprocessing", "concurrent", "joblib", "shm_open", "sem_open"];

impl Program {
    pub(crate) fn is_confined(&self) -> bool {
        self.confinement.is_some()
    }

    /// `None` unless it is confined.
    pub(super) fn rights(&self, scratch: &Path) -> Option<Rights> {
        let rights = self.confinement.as_ref()?.rights(&self.own_paths(), &[scratch]);
        Some(Rights { uses_ipc: self.may_start_a_pool(), ..rights })
    }

    /// Whether its rights are sure to be those of another program.
    pub(super) fn has_rights_of(&self, other: &Self) -> bool {
        let confinement = |program: &Self| program.confinement.as_ref().map(Arc::as_ptr);
        confinement(self) == confinement(other)
            && self.executable == other.executable
            && self.arguments == other.arguments
    }

    /// For a wrapper that starts this program. It cannot confine what it starts, and so is confined with it.
    pub(super) fn confinement_with(&self, wrapper: &Self) -> Option<Arc<Confinement>> {
        match &self.confinement {
            Some(narrow) if narrow.is_narrow() => {
                let wrappers_files = with_dependencies(Vec::from_iter(wrapper.file.clone()), &[]);
                Some(narrow.narrowed_to([self.own_paths(), wrappers_files].concat()))
            }
            other => other.clone(),
        }
    }

    /// Whether a run that failed shows a sign of having been denied something.
    pub(crate) fn may_have_been_denied(&self, run: &Run) -> bool {
        self.is_confined() && (reports_denial(&run.stderr) || self.habits.writes_elsewhere)
    }

    /// Where its private copy lies, with a separator at the end. That tells its author nothing.
    pub(crate) fn private_folder(&self) -> Option<String> {
        let folder = self.file.as_deref().filter(|_| self.is_isolated)?.parent()?;
        Some(folder.join("").to_string_lossy().into_owned())
    }

    /// Its executable, its build, and the files that its arguments name.
    fn own_paths(&self) -> Vec<PathBuf> {
        let mut paths = self.named_paths();
        // Someone else's executable is in their private copy, and vouches for nothing around it.
        if !self.is_isolated {
            paths.extend(installation(&self.executable));
        }
        paths.extend(self.folders.iter().map(|folder| folder.path().to_owned()).chain(self.build.clone()));
        paths
    }

    fn named_paths(&self) -> Vec<PathBuf> {
        let arguments = self.arguments.iter().chain(&self.template).map(PathBuf::from);
        arguments.filter(|path| path.is_absolute()).chain([self.executable.clone()]).collect()
    }

    fn may_start_a_pool(&self) -> bool {
        let sources = self.named_paths().into_iter().chain(self.file.clone()).filter(|file| is_code(file));
        let files = with_dependencies(sources.collect(), &[]);
        let mut texts = files.iter().filter(|file| is_code(file)).flat_map(std::fs::read);
        texts.any(|text| POOL_WORDS.iter().any(|word| String::from_utf8_lossy(&text).contains(word)))
    }
}
