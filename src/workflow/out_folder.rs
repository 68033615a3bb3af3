//! The folder in which a run saves the inputs that it found. No file of the user's is lost there.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::base::error::{Context, Error, Result};
use crate::base::events::Events;
use crate::base::io::atomic_file::{AtomicFile, move_aside};
use crate::base::io::checksum::{checksum, checksum_of_file};
use crate::base::io::plain_file::write_with_folders;
use crate::base::io::text::shown;
use crate::base::lock::lock;
use crate::problem::{Case, Provenance, read_input};
use crate::program::cache_folder;
use crate::program::guard::Guard;

pub(super) const SMALLEST: &str = "counterexample";
pub(super) const FIRST: &str = "first-failure";
/// For a failure that could not be had again.
pub(super) const UNCONFIRMED: &str = "unconfirmed";
/// For an input on which only a sanitizer objects.
pub(super) const SANITIZED: &str = "sanitizer-report";
pub(super) const WORST: &str = "worst";
/// For a crash that the search for the slowest input met.
pub(super) const CRASH: &str = "crash";
/// For the input on which a helper stopped the run.
pub(super) const STOPPED_AT: &str = "stopped-at";

#[derive(Clone, Debug)]
pub(crate) struct SavedFiles {
    pub(crate) input: String,
    pub(crate) answer: Option<String>,
    /// The input before shrinking, if it differs.
    pub(crate) first_failure: Option<String>,
}

pub(super) struct OutFolder<'a> {
    path: &'a Path,
    guard: &'a Guard,
    events: &'a dyn Events,
    /// The names under which this run has saved something.
    taken: Mutex<HashSet<&'static str>>,
}

impl<'a> OutFolder<'a> {
    /// Proves that the files can be written.
    pub(super) fn create(path: &'a Path, guard: &'a Guard, events: &'a dyn Events) -> Result<Self> {
        fs::create_dir_all(path).cannot("write", path)?;
        let folder = Self { path, guard, events, taken: Mutex::default() };
        folder.paths(SMALLEST).iter().try_for_each(|path| AtomicFile::create(path).map(drop))?;
        for path in [SMALLEST, FIRST, UNCONFIRMED, SANITIZED, WORST, CRASH, STOPPED_AT]
            .iter()
            .flat_map(|name| folder.paths(name))
        {
            guard.refuse_other_output("--out", &path)?;
        }
        Ok(folder)
    }

    pub(super) fn path(&self) -> &Path {
        self.path
    }

    /// Of a case's input and its answer.
    fn paths(&self, name: &str) -> [PathBuf; 2] {
        ["in", "ans"].map(|extension| self.path.join(name).with_extension(extension))
    }

    pub(super) fn save(&self, name: &'static str, case: &Case) -> Result<()> {
        self.save_texts(name, &case.input, case.has_answer.then_some(&case.expected))
    }

    pub(super) fn save_texts(&self, name: &'static str, input: &[u8], answer: Option<&[u8]>) -> Result<()> {
        let paths = self.paths(name);
        if lock(&self.taken).insert(name) {
            self.make_room(&paths)?;
        }
        let mut input_file = AtomicFile::create(&paths[0])?;
        input_file.append(input)?;
        if let Some(answer) = answer {
            let mut answer_file = AtomicFile::create(&paths[1])?;
            answer_file.append(answer)?;
            AtomicFile::commit_together([input_file, answer_file])?;
            note_as_ours(&paths[1], answer);
        } else {
            // An earlier run's answer must not be taken for this input's.
            if paths[1].is_file() {
                fs::remove_file(&paths[1]).cannot("remove", &paths[1])?;
            }
            input_file.commit()?;
        }
        note_as_ours(&paths[0], input);
        Ok(())
    }

    /// Notes for which problem these inputs were found, and which of them were given or generated.
    pub(super) fn note_counterexamples(&self, problem: &str, cases: [&Case; 2]) {
        let line = |case: &Case| note_line(problem, &case.input, case.provenance != Provenance::Shape);
        if let Some(note) = self.note_file() {
            // Without the note, the next run only starts afresh.
            let _ = write_with_folders(&note, cases.map(line).concat());
        }
    }

    /// The inputs that earlier runs saved here, the smallest first. Each has its provenance, if it is unedited and was
    /// found for this same problem.
    pub(super) fn last_counterexamples(&self, problem: &str) -> Vec<(Vec<u8>, Option<Provenance>)> {
        let note = self.note_file().and_then(|note| fs::read_to_string(note).ok()).unwrap_or_default();
        let mut inputs =
            Vec::from_iter([SMALLEST, FIRST].iter().filter_map(|name| read_input(&self.paths(name)[0]).ok()));
        inputs.dedup();
        let with_provenance = |input: Vec<u8>| {
            let is_noted = |is_vouched_for| note.contains(&note_line(problem, &input, is_vouched_for));
            let provenance = if is_noted(true) {
                Some(Provenance::Given)
            } else {
                is_noted(false).then_some(Provenance::Shape)
            };
            (input, provenance)
        };
        inputs.into_iter().map(with_provenance).collect()
    }

    /// It is in the cache.
    fn note_file(&self) -> Option<PathBuf> {
        Some(receipt_for(&self.paths(SMALLEST)[0])?.with_extension("problem"))
    }

    /// Saves the input of a helper's failure, and has the error say so.
    pub(super) fn save_input_of(&self, error: Error) -> Error {
        match error.helper_input() {
            Some(input) if self.save_texts(STOPPED_AT, input, None).is_ok() => {
                error.with_line(format_args!("The input is saved as {}.", shown(&self.paths(STOPPED_AT)[0])))
            }
            _ => error,
        }
    }

    /// Moves an earlier input and its answer aside together, unless both are our own and this run reads neither.
    fn make_room(&self, paths: &[PathBuf; 2]) -> Result<()> {
        if paths.iter().any(|path| path.is_file() && (self.guard.is_read(path) || !is_ours(path))) {
            move_aside(paths, self.events)?;
        }
        Ok(())
    }

    pub(super) fn files(&self, name: &str, has_answer: bool, has_first: bool) -> SavedFiles {
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        let [input, answer] = self.paths(name);
        SavedFiles {
            input: text(&input),
            answer: has_answer.then(|| text(&answer)),
            first_failure: has_first.then(|| text(&self.paths(FIRST)[0])),
        }
    }
}

/// The file in the cache that holds the checksum of what we last saved at `path`.
fn receipt_for(path: &Path) -> Option<PathBuf> {
    let location = path.canonicalize().ok()?;
    Some(cache_folder().ok()?.join("saved").join(checksum(location.as_os_str().as_encoded_bytes())))
}

/// Without a receipt the file is only moved aside next time, so a failure here loses nothing.
fn note_as_ours(path: &Path, content: &[u8]) {
    if let Some(receipt) = receipt_for(path) {
        let _ = write_with_folders(&receipt, checksum(content));
    }
}

fn is_ours(path: &Path) -> bool {
    let noted = receipt_for(path).and_then(|receipt| fs::read_to_string(receipt).ok());
    noted.is_some() && noted == checksum_of_file(path).ok()
}

fn note_line(problem: &str, input: &[u8], is_vouched_for: bool) -> String {
    format!("{problem} {} {is_vouched_for}\n", checksum(input))
}
