//! Keeps a command's outputs off its inputs, and off one another.

use std::path::{Path, PathBuf};

use crate::error::{Result, bad_request};
use crate::io::text::shown;
use crate::program::sys::{STDIN, STDOUT};

/// A flag, and the file that it names if it was given.
pub(super) type OutputFlag<'a> = (&'static str, Option<&'a Path>);

pub(super) fn refuse_overlap(outputs: &[OutputFlag<'_>], inputs: &[impl AsRef<Path>]) -> Result<()> {
    let places: Vec<_> = outputs.iter().filter_map(|&(flag, path)| Some((flag, place(path?)?))).collect();
    for (at, (flag, target)) in places.iter().enumerate() {
        if let Some((other, _)) = places[..at].iter().find(|(_, earlier)| earlier == target) {
            return Err(bad_request!("{other} and {flag} cannot go to the same place"));
        }
        let is_target = |&input: &&Path| {
            let input = if input == Path::new("-") { Path::new(STDIN) } else { input };
            input.canonicalize().is_ok_and(|input| input == *target)
        };
        if let Some(input) = inputs.iter().map(AsRef::as_ref).find(is_target) {
            return Err(bad_request!("{flag} would overwrite the input {}", shown(input)));
        }
    }
    Ok(())
}

/// Where a path leads, whether or not a file is there yet. A device such as `/dev/null` may be shared.
fn place(path: &Path) -> Option<PathBuf> {
    match path.canonicalize() {
        _ if path == Path::new("-") || path == Path::new(STDOUT) => Some("-".into()),
        Ok(place) => place.is_file().then_some(place),
        Err(_) => {
            Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?))
        }
    }
}
