//! Opens what the user names: an input, a suite, or folders of programs. Whatever is left out is named.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::console::note;
use crate::error::{Context, Result, bad_request};
use crate::io::text::shown;
use crate::problem::as_judges_hold;
use crate::problem::package::Package;
use crate::problem::suite::{Answers, MAX_CASE_BYTES, Suite};
use crate::program::{Listing, programs_in};

/// How many files that were left out are named.
const LEFT_OUT_NAMED: usize = 20;

/// An input file's content, as a judge would hold it.
pub(super) fn read_input(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let (name, input) = crate::io::input::open_input(path)?;
    input.take(MAX_CASE_BYTES + 1).read_to_end(&mut bytes).cannot("read", path)?;
    if bytes.len() as u64 > MAX_CASE_BYTES {
        return Err(bad_request!("{name} is over the limit of 256 MB"));
    }
    Ok(as_judges_hold(bytes))
}

pub(super) fn open_suite(path: &Path, answers: Answers) -> Result<Suite> {
    let suite = Suite::open(path, answers)?;
    warn_of_left_out("looks like part of a case, but is in none", &suite.left_out);
    Ok(suite)
}

/// The programs that were named, with each folder standing for those in it.
pub(super) fn program_files(names: &[OsString]) -> Result<Vec<OsString>> {
    let mut files = Vec::new();
    for name in names {
        let path = Path::new(name);
        if !path.is_dir() {
            // A slip in one name is found before the others are run.
            if names.len() > 1 && !name.as_encoded_bytes().contains(&b' ') && path.extension().is_some() {
                path.metadata().cannot("read", path)?;
            }
            files.push(name.clone());
            continue;
        }
        let Listing { programs, left_out, barren } = programs_in(path)?;
        if programs.is_empty() || Package::is_at(path) {
            return Err(bad_request!(
                "{} is not a folder of programs; give cases or a package with --suite",
                shown(path)
            ));
        }
        warn_of_left_out("has no main function, and is not judged by itself", &left_out);
        warn_of_left_out("holds no program", &barren);
        files.extend(programs.into_iter().map(OsString::from));
    }
    Ok(files)
}

fn warn_of_left_out(why: &str, files: &[PathBuf]) {
    for file in files.iter().take(LEFT_OUT_NAMED) {
        note(format_args!("warning: {} {why}.", shown(file)));
    }
    if files.len() > LEFT_OUT_NAMED {
        note(format_args!("warning: so with {} more files.", files.len() - LEFT_OUT_NAMED));
    }
}
