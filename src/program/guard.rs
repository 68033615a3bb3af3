//! Keeps a run's outputs off the files that it reads, and off one another.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::is_code;
use super::sys::{STDIN, STDOUT};
use crate::base::error::{Result, error};
use crate::base::io::atomic_file::partial_path;
use crate::base::io::text::shown;
use crate::base::lock::lock;

/// A flag, and the file that it names if it was given.
pub(crate) type OutputFlag<'a> = (&'static str, Option<&'a Path>);

/// Told of every file that a run reads or writes, in any order. It objects as soon as two of them clash.
#[derive(Debug, Default)]
pub(crate) struct Guard(Mutex<Files>);

#[derive(Debug, Default)]
struct Files {
    inputs: Vec<PathBuf>,
    outputs: Vec<Output>,
}

/// A file, or a folder that is replaced whole.
#[derive(Debug)]
struct Output {
    /// What it is called in messages.
    name: String,
    target: PathBuf,
}

impl Guard {
    /// For a run whose files are all known at its start.
    pub(crate) fn check(outputs: &[OutputFlag<'_>], inputs: &[impl AsRef<Path>]) -> Result<()> {
        let guard = Self::default();
        guard.reads(inputs)?;
        guard.writes(outputs)
    }

    pub(crate) fn reads(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
        let mut files = lock(&self.0);
        let known = files.inputs.len();
        files.inputs.extend(paths.into_iter().map(|path| path.as_ref().to_owned()));
        files.outputs.iter().try_for_each(|output| output.spare(&files.inputs[known..]))
    }

    /// Each output may have a partial result or a checkpoint beside it, too.
    pub(crate) fn writes(&self, outputs: &[OutputFlag<'_>]) -> Result<()> {
        for &(flag, path) in outputs {
            let Some(target) = path.and_then(resolved) else { continue };
            // A build may read any header or module, and no output is one.
            if target.is_file() && is_code(&target) {
                return Err(error!(
                    Overwrite,
                    "{flag} would overwrite the input {}",
                    shown(path.unwrap_or(&target))
                ));
            }
            let partial = resolved(&partial_path(&target)).filter(|_| target != Path::new("-"));
            self.add(Output { name: flag.to_owned(), target })?;
            if let Some(target) = partial {
                self.add(Output { name: format!("the partial result of {flag}"), target })?;
            }
        }
        Ok(())
    }

    /// For a folder whose whole content is replaced.
    pub(crate) fn replaces_folder(&self, flag: &'static str, folder: &Path) -> Result<()> {
        folder.canonicalize().map_or(Ok(()), |target| self.add(Output { name: flag.to_owned(), target }))
    }

    /// For a file with a name of our choosing. If the run reads it, that is for the caller to move aside.
    pub(crate) fn refuse_other_output(&self, flag: &'static str, path: &Path) -> Result<()> {
        resolved(path).map_or(Ok(()), |target| {
            Output { name: flag.to_owned(), target }.stay_clear_of(&lock(&self.0).outputs)
        })
    }

    pub(crate) fn is_read(&self, path: &Path) -> bool {
        let Some(target) = resolved(path) else { return false };
        Output { name: String::new(), target }.spare(&lock(&self.0).inputs).is_err()
    }

    fn add(&self, output: Output) -> Result<()> {
        let mut files = lock(&self.0);
        output.stay_clear_of(&files.outputs)?;
        output.spare(&files.inputs)?;
        files.outputs.push(output);
        Ok(())
    }
}

impl Output {
    fn stay_clear_of(&self, outputs: &[Self]) -> Result<()> {
        match outputs
            .iter()
            .find(|other| other.target.starts_with(&self.target) || self.target.starts_with(&other.target))
        {
            Some(other) => {
                Err(error!(Overwrite, "{} and {} cannot go to the same place", other.name, self.name))
            }
            None => Ok(()),
        }
    }

    fn spare(&self, inputs: &[PathBuf]) -> Result<()> {
        let is_overwritten = |input: &&PathBuf| {
            let input = if *input == Path::new("-") { Path::new(STDIN) } else { input };
            input.canonicalize().is_ok_and(|input| input.starts_with(&self.target))
        };
        match inputs.iter().find(is_overwritten) {
            Some(input) => Err(error!(Overwrite, "{} would overwrite the input {}", self.name, shown(input))),
            None => Ok(()),
        }
    }
}

/// Where a path leads, whether or not a file is there yet. A device such as `/dev/null` may be shared.
fn resolved(path: &Path) -> Option<PathBuf> {
    match path.canonicalize() {
        _ if path == Path::new("-") || path == Path::new(STDOUT) => Some("-".into()),
        Ok(target) => target.is_file().then_some(target),
        Err(_) => {
            Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?))
        }
    }
}
