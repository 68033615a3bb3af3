//! Lists a folder of the user's own programs.

use std::path::{Path, PathBuf};

use super::code::{HEADERS, is_source};
use super::entry_point::{can_start, main_file};
use super::find_executable;
use crate::base::error;
use crate::base::io::walk::{entries_of, files_below};
use crate::program::{Language, Program};

/// The extensions of what else lies beside programs and is not one.
const NOT_PROGRAMS: &str = "o a so class jar pyc txt md rst pdf tex html doc docx csv tsv json yaml yml toml ini \
    xml iml lock log in ans out sol dat shape zip gz png jpg svg bak orig";

/// What a folder of programs holds.
#[derive(Default)]
pub(crate) struct Listing {
    /// Files, and folders that are one program each.
    pub(crate) programs: Vec<PathBuf>,
    /// Sources with no entry point, in folders that have no program.
    pub(crate) left_out: Vec<PathBuf>,
    /// Its own subfolders that hold neither.
    pub(crate) barren: Vec<PathBuf>,
}

/// Every file in the folder that may be a program is one. So is a folder below it whose sources have one
/// entry point between them; any other is searched in turn.
pub(crate) fn programs_in(folder: &Path) -> error::Result<Listing> {
    let mut listing = Listing::default();
    for path in entries_of(folder)? {
        if !path.is_dir() || Program::is_a_project(&path) {
            if may_be_a_program(&path) {
                listing.programs.push(path);
            }
            continue;
        }
        let files = files_below(&path)?;
        let sources: Vec<PathBuf> = files.iter().filter(|file| is_source(file)).cloned().collect();
        let language_of = |file| Language::of(file).map(|language| language.package_name);
        let is_one_language = sources.windows(2).all(|pair| language_of(&pair[0]) == language_of(&pair[1]));
        if !sources.is_empty() && !sources.iter().any(|file| can_start(file)) {
            listing.left_out.extend(sources);
        } else if sources.len() > 1 && is_one_language && main_file(&sources).is_some() {
            listing.programs.push(path);
        } else if !path.is_symlink() {
            let below = programs_in(&path)?;
            if below.programs.is_empty() && below.left_out.is_empty() {
                listing.barren.push(path);
            }
            listing.programs.extend(below.programs);
            listing.left_out.extend(below.left_out);
        }
    }
    Ok(listing)
}

/// False for headers, documents, data and the like.
pub(crate) fn may_be_a_program(file: &Path) -> bool {
    match file.extension() {
        _ if file.is_dir() => true,
        Some(extension) => {
            !NOT_PROGRAMS.split(' ').chain(HEADERS).any(|other| extension.eq_ignore_ascii_case(other))
        }
        None => find_executable(&Path::new(".").join(file)).is_some(),
    }
}
