//! Test cases as people have them: a folder, a zip, one case, a parsed page or a problem package.

#[cfg(feature = "formats")]
mod companion;
pub(crate) mod nearby;
mod pairing;
mod rules;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::archive::{MAX_UNPACKED_BYTES, is_archive, unpack};
use super::case::read_input;
use super::package::Package;
use super::{Entry, Setup};
use crate::base::error::{Context, Error, Result, error};
use crate::base::events::Events;
use crate::base::hint::Hint;
use crate::base::io::checksum::checksum_of_file;
use crate::base::io::temporary::Temporary;
use crate::base::io::text::shown;
use crate::base::io::walk::{entries_of, files_below, has_extension, natural_key};
use crate::base::notice::LeftOut;
use pairing::{Pairs, case_name, pattern_of};
pub(super) use rules::ParsedRules;

/// A suite that we write keeps its statement, so that whoever is judged on it gets the same limits and rules of the output.
pub(crate) const STATEMENT_COPY: &str = "solverlab-statement.md";

/// In a suite for oj, all but the cases lies in this folder. oj stops at any other file beside them.
pub(super) const OJ_NOTES_FOLDER: &str = "about";

#[derive(Default)]
pub(crate) struct Suite {
    /// As the user named it.
    pub(crate) path: PathBuf,
    /// At least one. Some may have no answer.
    pub(crate) entries: Vec<Entry>,
    /// Files that look like part of a case, and are in none.
    left_out: Vec<PathBuf>,
    /// The package that the cases belong to.
    pub(crate) package: Option<Package>,
    /// A checker's source that lies beside the cases.
    pub(crate) unused_checker: Option<PathBuf>,
    pub(super) rules: Option<ParsedRules>,
    pub(super) statement_copy: Option<PathBuf>,
    unpacked: Option<Temporary>,
}

impl Suite {
    /// Whether `path` is a folder, a zip or a parsed page, and not one input.
    pub(crate) fn holds_many(path: &Path) -> bool {
        path.is_dir() || is_archive(path) || is_parsed_page(path)
    }

    /// Says which files are left out.
    pub(crate) fn open(path: &Path, events: &dyn Events) -> Result<Self> {
        path.metadata().cannot("read", path)?;
        let unpacked = (path.is_file() && Self::holds_many(path)).then(Temporary::scratch).transpose()?;
        let rules = unpacked.as_ref().map(|folder| unpack_into(path, folder.path())).transpose()?.flatten();
        let location = match &unpacked {
            Some(folder) => within_single_folders(folder.path())?,
            None => path.to_owned(),
        };
        let mut suite = match Package::around(&location)? {
            Some(package) => {
                let (entries, left_out) = package.cases_in(&location)?;
                Self { entries, left_out, package: Some(package), ..Self::default() }
            }
            None if location.is_dir() => {
                Self::in_folder(&location, if unpacked.is_some() { Path::new("") } else { path })?
            }
            None => Self::of_one_case(path)?,
        };
        suite.path = path.to_owned();
        suite.unpacked = unpacked;
        suite.rules = rules;
        if suite.entries.is_empty() {
            return Err(suite.holds_no_cases(&suite.left_out));
        }
        events.left_out(&suite.left_out, LeftOut::InNoCase);
        Ok(suite)
    }

    /// The cases that have answers, for when nothing can give the rest theirs; and the inputs that this leaves out. A
    /// file that is plainly an input is not left out, but an error.
    pub(super) fn answered_entries(&self) -> Result<(Vec<Entry>, Vec<PathBuf>)> {
        let (answered, others): (Vec<Entry>, Vec<Entry>) =
            self.entries.iter().cloned().partition(Entry::has_answer);
        let lone_inputs: Vec<PathBuf> =
            others.iter().filter_map(Entry::input_file).map(|file| self.as_shown(file)).collect();
        let answered_inputs = answered.iter().filter_map(Entry::input_file);
        let usual_patterns: HashSet<_> =
            answered_inputs.map(|file| pattern_of(&self.as_shown(file))).collect();
        let is_numbered_alike = |input: &Path| {
            let is_numbered =
                input.file_name().is_some_and(|name| name.to_string_lossy().contains(char::is_numeric));
            is_numbered && usual_patterns.contains(&pattern_of(input))
        };
        let is_plainly_an_input =
            |input: &&PathBuf| has_extension(input, "in") || **input == self.path || is_numbered_alike(input);
        if let Some(input) = lone_inputs.iter().find(is_plainly_an_input) {
            let error = error!(Input, "{} has no answer file, such as an .ans or an .out", shown(input));
            return Err(error.with_hint(Hint::ReferenceGivesAnswers));
        }
        if answered.is_empty() {
            return Err(self.holds_no_cases(&lone_inputs).with_hint(Hint::ReferenceGivesAnswers));
        }
        Ok((answered, lone_inputs))
    }

    /// A file's path, less that of the folder into which it was unpacked.
    fn as_shown(&self, file: &Path) -> PathBuf {
        let within_zip = self.unpacked.as_ref().and_then(|folder| file.strip_prefix(folder.path()).ok());
        within_zip.unwrap_or(file).to_owned()
    }

    fn holds_no_cases(&self, left_out: &[PathBuf]) -> Error {
        let example = left_out.first().map(|file| format!(", not even {}", shown(file))).unwrap_or_default();
        let path = shown(&self.path);
        error!(Input, "{path} holds no cases: no file pairs with another as 1.in does with 1.out{example}")
    }

    /// Every file of the user's that it reads.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let cases = self.entries.iter().flat_map(Entry::files);
        cases
            .chain(&self.left_out)
            .chain([&self.path])
            .cloned()
            .chain(self.package.iter().flat_map(Package::files))
            .collect()
    }

    /// The files from which a solution could take the answers. In a package, the cases that are not judged count too.
    pub(super) fn secret_files(&self) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> =
            self.entries.iter().flat_map(Entry::files).chain(&self.left_out).cloned().collect();
        files.extend(self.package.as_ref().map(Package::data_folder));
        files.extend(self.unpacked.as_ref().map(|_| self.path.clone()));
        files
    }

    /// `shown_as` is the folder's name in messages.
    fn in_folder(folder: &Path, shown_as: &Path) -> Result<Self> {
        let files = relative_to(folder, files_below(folder)?);
        let statement_paths =
            [folder.join(STATEMENT_COPY), folder.join(OJ_NOTES_FOLDER).join(STATEMENT_COPY)];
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
        // With nothing else to go by, every file is an input.
        let unanswered = if cases.is_empty() && lone_inputs.is_empty() { others } else { lone_inputs };
        cases.extend(unanswered.into_iter().map(|input| (input, None)));
        cases.sort_by_cached_key(|(input, _)| natural_key(input));
        // Subfolders are groups, unless there is one for all the cases or one for each.
        let subfolders: HashSet<_> = cases.iter().map(|(input, _)| input.parent()).collect();
        let has_groups = (2..cases.len()).contains(&subfolders.len());
        let entry = |(input, answer): (PathBuf, Option<PathBuf>)| {
            let answer = answer.map(|answer| folder.join(answer));
            let mut entry =
                Entry::on_disk(&case_name(&input), folder.join(&input), answer, Setup::default())?;
            let subfolder = input.parent().filter(|parent| has_groups && !parent.as_os_str().is_empty());
            entry.group = subfolder.map(|name| name.to_string_lossy().into_owned());
            Ok(entry)
        };
        Ok(Self {
            entries: cases.into_iter().map(entry).collect::<Result<_>>()?,
            left_out: strays.iter().map(|file| shown_as.join(file)).collect(),
            unused_checker: checker_beside(folder),
            statement_copy: statement_paths.into_iter().find(|path| path.is_file()),
            ..Self::default()
        })
    }

    /// The answer is sought in the input's folder, and in the folders beside that.
    fn of_one_case(input: &Path) -> Result<Self> {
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
        let entry = Entry::on_disk(&case_name(input), input.to_owned(), answer, Setup::default())?;
        Ok(Self { entries: vec![entry], ..Self::default() })
    }
}

/// One input may be in JSON too, so a `.json` file must have the list of tests.
fn is_parsed_page(path: &Path) -> bool {
    let has_tests =
        || read_input(path).is_ok_and(|text| String::from_utf8_lossy(&text).contains("\"tests\""));
    cfg!(feature = "formats") && (has_extension(path, "prob") || has_extension(path, "json") && has_tests())
}

fn unpack_into(path: &Path, folder: &Path) -> Result<Option<ParsedRules>> {
    #[cfg(feature = "formats")]
    if is_parsed_page(path) {
        return companion::unpack(path, folder).map(Some);
    }
    unpack(path, folder, MAX_UNPACKED_BYTES, |_, _| false).map(|_| None)
}

/// A file that cannot be read is like no other; it is reported when it becomes a case.
fn hold_the_same(one: &Path, other: &Path) -> bool {
    let checksum = |file: &Path| file.is_file().then(|| checksum_of_file(file).ok()).flatten();
    checksum(one).is_some_and(|one| Some(one) == checksum(other))
}

fn relative_to(folder: &Path, files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.iter().map(|file| file.strip_prefix(folder).unwrap_or(file).to_owned()).collect()
}

/// An archive often holds just one folder, with everything in that; or one package, with notes beside it.
fn within_single_folders(folder: &Path) -> Result<PathBuf> {
    let entries = entries_of(folder)?;
    let packages: Vec<&PathBuf> = entries.iter().filter(|entry| Package::is_at(entry)).collect();
    match (&entries[..], &packages[..]) {
        _ if Package::is_at(folder) => Ok(folder.to_owned()),
        (_, &[only]) => Ok(only.clone()),
        ([only], _) if only.is_dir() => within_single_folders(only),
        _ => Ok(folder.to_owned()),
    }
}

fn checker_beside(folder: &Path) -> Option<PathBuf> {
    let mut files = [folder.to_owned(), folder.join("..")]
        .into_iter()
        .flat_map(|folder| entries_of(&folder).unwrap_or_default());
    files.find(|file| {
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
        Err(error!(Input, "{} holds no cases: there is no .in file", shown(path)))
    } else {
        Ok(inputs)
    }
}
