//! What a built program needs from the sandbox.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::build::is_code;
use super::sandbox::toolchain::installation;
use super::sys::Rights;
use super::{Confinement, Program, Run, reports_denial, with_dependencies};

/// A source that names one of these may start a pool of processes.
const POOL_WORDS: [&str; 5] = ["multiprocessing", "ProcessPoolExecutor", "joblib", "shm_open", "sem_open"];

/// So many entries of a Python package are looked at.
const MAX_PACKAGE_FILES: usize = 500;

impl Program {
    pub(crate) fn is_confined(&self) -> bool {
        self.confinement.is_some()
    }

    /// `None` unless it is confined.
    pub(super) fn rights(&self, scratch: &Path) -> Option<Rights> {
        let confinement = self.confinement.as_ref()?;
        let rights = confinement.rights(&self.own_paths(), &[scratch]);
        Some(if self.may_start_a_pool(confinement.include()) {
            confinement.with_pool(rights)
        } else {
            rights
        })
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

    fn may_start_a_pool(&self, include: &[PathBuf]) -> bool {
        let sources = self.named_paths().into_iter().chain(self.file.clone()).filter(|file| is_code(file));
        let mut files = with_dependencies(sources.collect(), include);
        files.retain(|file| is_code(file));
        let in_packages: Vec<PathBuf> =
            files.iter().flat_map(|file| files_of_packages(file, include)).collect();
        let mut texts = files.iter().chain(&in_packages).flat_map(std::fs::read);
        texts.any(|text| POOL_WORDS.iter().any(|word| String::from_utf8_lossy(&text).contains(word)))
    }
}

/// The sources in the folders that a script imports from.
fn files_of_packages(script: &Path, include: &[PathBuf]) -> Vec<PathBuf> {
    let text = std::fs::read_to_string(script).unwrap_or_default();
    let imported =
        text.lines().filter_map(|line| line.strip_prefix("from ").or_else(|| line.strip_prefix("import ")));
    let names = imported.filter_map(|rest| {
        rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .next()
            .filter(|name| !name.is_empty())
    });
    let folders = names.flat_map(|name| {
        include.iter().map(PathBuf::as_path).chain(script.parent()).map(move |folder| folder.join(name))
    });
    let entries =
        folders.flat_map(|folder| WalkDir::new(folder).into_iter().take(MAX_PACKAGE_FILES)).flatten();
    entries
        .filter(|entry| entry.file_type().is_file() && is_code(entry.path()))
        .map(DirEntry::into_path)
        .collect()
}
