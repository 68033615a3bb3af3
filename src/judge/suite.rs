//! A folder of test cases, for any problem.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Case, Task};
use crate::error::{Context, Result, bad_request};
use crate::io::text::shown;
use crate::io::walk::files_below;

/// The largest input or answer file.
const MAX_CASE_BYTES: u64 = 256 << 20;

/// A named case, which stays on disk until it is needed.
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) content: Content,
}

pub(crate) enum Content {
    Files { input: PathBuf, answer: PathBuf },
    Loaded(Case),
}

impl Entry {
    pub(crate) fn files(&self) -> Vec<&PathBuf> {
        match &self.content {
            Content::Files { input, answer } => vec![input, answer],
            Content::Loaded(_) => Vec::new(),
        }
    }

    pub(crate) fn load(&self, task: &Task) -> Result<Case> {
        match &self.content {
            Content::Files { input, answer } => Ok(Case {
                input: task.format.cleaned_input(read(input)?)?,
                expected: task.format.cleaned_answer(read(answer)?),
            }),
            Content::Loaded(case) => Ok(case.clone()),
        }
    }
}

/// The cases in and below a folder, by name; or just one, if `path` is an `.in` file.
pub(crate) fn open(path: &Path) -> Result<Vec<Entry>> {
    let entry = |input: PathBuf| {
        let answer = answer_files(&input).into_iter().find(|file| file.is_file());
        let answer =
            answer.ok_or_else(|| bad_request!("{} has no answer file (.ans or .out)", shown(&input)))?;
        // What cannot be read is found now, and not in the middle of a run.
        check_file(&input)?;
        check_file(&answer)?;
        let below = input.strip_prefix(path).ok().filter(|below| below.file_name().is_some());
        let name = below.unwrap_or(&input).with_extension("").to_string_lossy().into_owned();
        Ok(Entry { name, content: Content::Files { input, answer } })
    };
    inputs(path)?.into_iter().map(entry).collect()
}

/// Where the answer to `input` may be, the preferred place first.
pub(crate) fn answer_files(input: &Path) -> [PathBuf; 4] {
    ["ans", "out", "ANS", "OUT"].map(|extension| input.with_extension(extension))
}

/// A folder's `.in` files, or else `path` itself, whatever its name.
pub(crate) fn inputs_or_itself(path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_dir() { inputs(path) } else { Ok(vec![path.to_owned()]) }
}

/// The `.in` files in and below a folder, in natural order; there must be some.
fn inputs(path: &Path) -> Result<Vec<PathBuf>> {
    let mut found = files_below(path)?;
    found.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in")));
    found.sort_by_cached_key(|path| natural_key(&path.to_string_lossy()));
    if found.is_empty() {
        Err(bad_request!("{} holds no cases: there is no .in file", shown(path)))
    } else {
        Ok(found)
    }
}

/// Puts `2` before `10`.
fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}

fn check_file(path: &Path) -> Result<()> {
    let metadata = path.metadata().cannot("read", path)?;
    if !metadata.is_file() || metadata.len() > MAX_CASE_BYTES {
        return Err(bad_request!("{} is not an ordinary file of at most 256 MB", shown(path)));
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).cannot("read", path)
}
