//! Keeps a run's outputs off the files that it reads, and off one another.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::error::{Result, bad_request};
use crate::io::text::shown;
use crate::lock::lock;
use crate::program::sys::{STDIN, STDOUT};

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

#[derive(Debug)]
struct Output {
    flag: &'static str,
    place: PathBuf,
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

    pub(crate) fn writes(&self, outputs: &[OutputFlag<'_>]) -> Result<()> {
        let mut files = lock(&self.0);
        for &(flag, path) in outputs {
            let Some(place) = path.and_then(place_of) else { continue };
            if let Some(other) = files.outputs.iter().find(|other| other.place == place) {
                return Err(bad_request!("{} and {flag} cannot go to the same place", other.flag));
            }
            let output = Output { flag, place };
            output.spare(&files.inputs)?;
            files.outputs.push(output);
        }
        Ok(())
    }
}

impl Output {
    fn spare(&self, inputs: &[PathBuf]) -> Result<()> {
        let is_overwritten = |input: &&PathBuf| {
            let input = if *input == Path::new("-") { Path::new(STDIN) } else { input };
            input.canonicalize().is_ok_and(|input| input == self.place)
        };
        match inputs.iter().find(is_overwritten) {
            Some(input) => Err(bad_request!("{} would overwrite the input {}", self.flag, shown(input))),
            None => Ok(()),
        }
    }
}

/// Where a path leads, whether or not a file is there yet. A device such as `/dev/null` may be shared.
fn place_of(path: &Path) -> Option<PathBuf> {
    match path.canonicalize() {
        _ if path == Path::new("-") || path == Path::new(STDOUT) => Some("-".into()),
        Ok(place) => place.is_file().then_some(place),
        Err(_) => {
            Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?))
        }
    }
}
