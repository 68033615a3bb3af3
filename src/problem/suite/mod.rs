//! Test cases as people have them: a folder, a zip, one case or a problem package.

mod archive;
pub(crate) mod layout;
mod pairing;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::package::Package;
use super::scorecard::on_case;
use super::{Case, Setup, Task};
use crate::error::{Context, Result, bad_request};
use crate::harness::parallel::{self, Completion, stop_if};
use crate::io::fingerprint::fingerprint_of_file;
use crate::io::temporary::Temporary;
use crate::io::text::shown;
use crate::io::walk::{entries_of, files_below, natural_key};
use pairing::{Pairs, case_name, has_extension};

/// The largest input or answer file.
pub(crate) const MAX_CASE_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub(crate) struct Suite {
    pub(crate) entries: Vec<Entry>,
    /// Files that look like part of a case, and are in none.
    pub(crate) left_out: Vec<PathBuf>,
    /// The package that the cases belong to.
    pub(crate) package: Option<Package>,
    /// A checker's source that lies beside the cases.
    pub(crate) unused_checker: Option<PathBuf>,
    /// Holds unpacked files, and answers that a reference gave.
    scratch: Vec<Temporary>,
}

/// A named case, which stays on disk until it is needed.
pub(crate) struct Entry {
    pub(crate) name: String,
    /// In a package, its folder below `data`.
    pub(crate) group: Option<String>,
    content: Content,
}

enum Content {
    Files { input: PathBuf, answer: Option<PathBuf>, setup: Arc<Setup> },
    Loaded(Case),
}

/// What two entries share if links make them one case.
pub(super) type Identity = (PathBuf, Option<PathBuf>, Arc<Setup>);

/// Whether a case with no answer file is an error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answers {
    Required,
    Optional,
}

impl Entry {
    pub(crate) fn loaded(name: &str, case: Case) -> Self {
        Self { name: name.to_owned(), group: None, content: Content::Loaded(case) }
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
                return Err(bad_request!("{} is not an ordinary file of at most 256 MB", shown(path)));
            }
        }
        let content = Content::Files { input, answer, setup: Arc::new(setup) };
        Ok(Self { name: name.to_string_lossy().into_owned(), group: None, content })
    }

    pub(crate) fn files(&self) -> Vec<&PathBuf> {
        match &self.content {
            Content::Files { input, answer, .. } => [input].into_iter().chain(answer).collect(),
            Content::Loaded(_) => Vec::new(),
        }
    }

    pub(super) fn identity(&self) -> Option<Identity> {
        let Content::Files { input, answer, setup } = &self.content else { return None };
        Some((
            input.canonicalize().ok()?,
            answer.as_ref().and_then(|answer| answer.canonicalize().ok()),
            Arc::clone(setup),
        ))
    }

    pub(crate) fn load(&self, task: &Task) -> Result<Case> {
        let read = |path: &PathBuf| fs::read(path).cannot("read", path);
        match &self.content {
            Content::Files { input, answer, setup } => Ok(Case {
                input: task.format.cleaned_input(read(input)?)?,
                expected: task
                    .format
                    .cleaned_answer(answer.as_ref().map(read).transpose()?.unwrap_or_default()),
                has_answer: answer.is_some(),
                setup: Arc::clone(setup),
            }),
            Content::Loaded(case) => Ok(case.clone()),
        }
    }
}

impl Suite {
    /// Whether `path` is a folder or a zip, and not one input.
    pub(crate) fn holds_many(path: &Path) -> bool {
        path.is_dir() || pairing::has_extension(path, "zip")
    }

    pub(crate) fn of(entries: Vec<Entry>) -> Self {
        Self { entries, ..Self::default() }
    }

    pub(crate) fn open(path: &Path, answers: Answers) -> Result<Self> {
        path.metadata().cannot("read", path)?;
        let unpacked =
            (path.is_file() && has_extension(path, "zip")).then(|| archive::unpack(path)).transpose()?;
        let place = match &unpacked {
            Some(folder) => within_single_folders(folder.path())?,
            None => path.to_owned(),
        };
        let mut suite = match Package::around(&place)? {
            Some(package) => {
                let (entries, left_out) = package.cases_in(&place, answers)?;
                Self { entries, left_out, package: Some(package), ..Self::default() }
            }
            None if place.is_dir() => {
                Self::in_folder(&place, if unpacked.is_some() { Path::new("") } else { path }, answers)?
            }
            None => Self::of_one_case(path, answers)?,
        };
        if suite.entries.is_empty() {
            let example =
                suite.left_out.first().map(|file| format!(", not even {}", shown(file))).unwrap_or_default();
            return Err(bad_request!(
                "{} holds no cases: no file pairs with another as 1.in does with 1.out{example}",
                shown(path)
            ));
        }
        suite.scratch.extend(unpacked);
        Ok(suite)
    }

    /// `shown_as` is the folder's name in messages.
    fn in_folder(folder: &Path, shown_as: &Path, answers: Answers) -> Result<Self> {
        let files = relative_to(folder, files_below(folder)?);
        let Pairs { cases, lone_inputs, mut strays, others } = pairing::pair(&files, None)?;
        // Some problems keep their hand-written inputs beside the generators too, and without answers.
        let answered: HashMap<_, _> = cases.iter().map(|(input, _)| (input.file_name(), input)).collect();
        let is_a_copy = |input: &PathBuf| {
            let namesake = answered.get(&input.file_name());
            namesake.is_some_and(|namesake| hold_the_same(&folder.join(input), &folder.join(namesake)))
        };
        let (copies, lone_inputs): (Vec<_>, Vec<_>) = lone_inputs.into_iter().partition(is_a_copy);
        strays.extend(copies);
        let mut cases: Vec<_> = cases.into_iter().map(|(input, answer)| (input, Some(answer))).collect();
        match answers {
            // With nothing else to go by, every file is an input.
            Answers::Optional if cases.is_empty() && lone_inputs.is_empty() => {
                cases.extend(others.into_iter().map(|input| (input, None)))
            }
            Answers::Optional => cases.extend(lone_inputs.into_iter().map(|input| (input, None))),
            Answers::Required => match lone_inputs.iter().find(|input| has_extension(input, "in")) {
                Some(input) => return Err(no_answer(&shown_as.join(input))),
                None => strays.extend(lone_inputs),
            },
        }
        cases.sort_by_cached_key(|(input, _)| natural_key(input));
        let entry = |(input, answer): (PathBuf, Option<PathBuf>)| {
            Entry::on_disk(
                &case_name(&input),
                folder.join(input),
                answer.map(|answer| folder.join(answer)),
                Setup::default(),
            )
        };
        Ok(Self {
            entries: cases.into_iter().map(entry).collect::<Result<_>>()?,
            left_out: strays.iter().map(|file| shown_as.join(file)).collect(),
            unused_checker: checker_beside(folder),
            ..Self::default()
        })
    }

    /// The answer is sought in the input's folder, and in the folders beside that.
    fn of_one_case(input: &Path, answers: Answers) -> Result<Self> {
        let absolute = std::path::absolute(input).cannot("read", input)?;
        let folder = absolute.parent().unwrap_or(&absolute);
        let above = folder.parent().unwrap_or(folder);
        let mut files = entries_of(folder)?;
        for sibling in entries_of(above)
            .unwrap_or_default()
            .iter()
            .filter(|sibling| *sibling != folder && pairing::names_answers(sibling))
        {
            files.extend(entries_of(sibling).unwrap_or_default());
        }
        files.retain(|file| !file.is_dir());
        let name = absolute.strip_prefix(above).unwrap_or(&absolute);
        let pairs = pairing::pair(&relative_to(above, files), Some(name))?;
        let answer =
            pairs.cases.into_iter().find(|(other, _)| other == name).map(|(_, answer)| above.join(answer));
        if answer.is_none() && answers == Answers::Required {
            return Err(no_answer(input));
        }
        Ok(Self::of(vec![Entry::on_disk(&case_name(input), input.to_owned(), answer, Setup::default())?]))
    }

    /// Has the task's reference answer the cases that have no answer file.
    pub(crate) fn fill_in_answers(&mut self, task: &Task) -> Result<()> {
        let folder = Temporary::scratch()?;
        let unanswered = self
            .entries
            .iter_mut()
            .enumerate()
            .filter(|(_, entry)| matches!(entry.content, Content::Files { answer: None, .. }));
        let completion = parallel::until(
            unanswered,
            |runner, (place, entry)| {
                let case = task
                    .case(entry.load(task)?.input, runner)
                    .map_err(|error| on_case(error, &entry.name))?;
                let path = folder.path().join(place.to_string());
                fs::write(&path, case.expected).cannot("write", &path)?;
                if let Content::Files { answer, .. } = &mut entry.content {
                    *answer = Some(path);
                }
                Ok(())
            },
            |()| Ok(stop_if(false)),
        )?;
        self.scratch.push(folder);
        if completion == Completion::Complete { Ok(()) } else { Err(crate::Error::Interrupted) }
    }
}

pub(super) fn no_answer(input: &Path) -> crate::Error {
    bad_request!("{} has no answer file, such as an .ans or an .out", shown(input))
}

/// A file that cannot be read is like no other; it is reported when it becomes a case.
fn hold_the_same(one: &Path, other: &Path) -> bool {
    let fingerprint = |file: &Path| file.is_file().then(|| fingerprint_of_file(file).ok()).flatten();
    fingerprint(one).is_some_and(|one| Some(one) == fingerprint(other))
}

fn relative_to(folder: &Path, files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.iter().map(|file| file.strip_prefix(folder).unwrap_or(file).to_owned()).collect()
}

/// An archive often holds just one folder, with everything in that.
fn within_single_folders(folder: &Path) -> Result<PathBuf> {
    match &entries_of(folder)?[..] {
        [only] if only.is_dir() => within_single_folders(only),
        _ => Ok(folder.to_owned()),
    }
}

fn checker_beside(folder: &Path) -> Option<PathBuf> {
    let files = [folder.to_owned(), folder.join("..")]
        .into_iter()
        .flat_map(|folder| entries_of(&folder).unwrap_or_default());
    files.into_iter().find(|file| {
        crate::program::is_source(file)
            && file.file_stem().is_some_and(|stem| stem == "check" || stem == "checker")
    })
}

/// A folder's `.in` files, of which there must be some; or else `path` itself, whatever its name.
pub(crate) fn inputs_or_itself(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut inputs = files_below(path)?;
    inputs.retain(|file| has_extension(file, "in"));
    if inputs.is_empty() {
        Err(bad_request!("{} holds no cases: there is no .in file", shown(path)))
    } else {
        Ok(inputs)
    }
}
