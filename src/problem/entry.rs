//! A named case, which stays on disk until it is needed.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::case::MAX_CASE_BYTES;
use super::{Case, InputFormat, Provenance, Setup};
use crate::base::error::{Context, Result, error};
use crate::base::io::temporary::Temporary;
use crate::base::io::text::shown;

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) name: String,
    /// In a package, its folder below `data`.
    pub(crate) group: Option<String>,
    content: Content,
    /// Holds an answer that a reference gave.
    _folder: Option<Arc<Temporary>>,
}

#[derive(Clone)]
enum Content {
    Files { input: PathBuf, answer: Option<PathBuf>, setup: Arc<Setup> },
    Loaded(Case),
}

/// What two entries share if links make them one case.
pub(crate) type Identity = (PathBuf, Option<PathBuf>, Arc<Setup>);

impl Entry {
    pub(crate) fn loaded(name: &str, case: Case) -> Self {
        Self { name: name.to_owned(), group: None, content: Content::Loaded(case), _folder: None }
    }

    pub(super) fn on_disk(
        name: &Path,
        input: PathBuf,
        answer: Option<PathBuf>,
        setup: Setup,
    ) -> Result<Self> {
        // What cannot be read is found now, and not in the middle of a run.
        for path in [&input].into_iter().chain(&answer) {
            let metadata = path.metadata().cannot("read", path)?;
            if !metadata.is_file() || metadata.len() > MAX_CASE_BYTES {
                return Err(error!(Limit, "{} is not an ordinary file of at most 256 MB", shown(path)));
            }
        }
        let content = Content::Files { input, answer, setup: Arc::new(setup) };
        Ok(Self { name: name.to_string_lossy().into_owned(), group: None, content, _folder: None })
    }

    /// Whether its name says that it is public, as `sample/1`, `example-2` and our own `000-sample` do. Any other case is secret.
    pub(crate) fn is_sample(&self) -> bool {
        let name = self.name.to_lowercase();
        let is_ours = name.trim_start_matches('0').starts_with("-sample");
        is_ours || ["sample", "example", "public"].iter().any(|start| name.starts_with(start))
    }

    pub(crate) fn input_file(&self) -> Option<&Path> {
        let Content::Files { input, .. } = &self.content else { return None };
        Some(input)
    }

    pub(super) fn files(&self) -> Vec<&PathBuf> {
        match &self.content {
            Content::Files { input, answer, .. } => [input].into_iter().chain(answer).collect(),
            Content::Loaded(_) => Vec::new(),
        }
    }

    pub(crate) fn has_answer(&self) -> bool {
        match &self.content {
            Content::Files { answer, .. } => answer.is_some(),
            Content::Loaded(case) => case.has_answer,
        }
    }

    /// Gives a case on disk an answer, which is kept in `folder`.
    pub(super) fn with_answer(mut self, expected: &[u8], folder: &Arc<Temporary>) -> Result<Self> {
        static ANSWERS: AtomicU64 = AtomicU64::new(0);
        if let Content::Files { answer, .. } = &mut self.content {
            let path = folder.path().join(ANSWERS.fetch_add(1, Ordering::Relaxed).to_string());
            fs::write(&path, expected).cannot("write", &path)?;
            *answer = Some(path);
        }
        Ok(Self { _folder: Some(Arc::clone(folder)), ..self })
    }

    pub(crate) fn identity(&self) -> Option<Identity> {
        let Content::Files { input, answer, setup } = &self.content else { return None };
        let answer = answer.as_ref().and_then(|answer| answer.canonicalize().ok());
        Some((input.canonicalize().ok()?, answer, Arc::clone(setup)))
    }

    pub(super) fn load(&self, format: &dyn InputFormat) -> Result<Case> {
        let read = |path: &PathBuf| fs::read(path).cannot("read", path);
        match &self.content {
            Content::Files { input, answer, setup } => Ok(Case {
                input: format.cleaned_input(&shown(input), read(input)?)?,
                expected: format.cleaned_answer(answer.as_ref().map(read).transpose()?.unwrap_or_default()),
                has_answer: answer.is_some(),
                setup: Arc::clone(setup),
                provenance: Provenance::Given,
            }),
            Content::Loaded(case) => Ok(case.clone()),
        }
    }
}
