//! Where builds are kept between runs.

use std::fs;
use std::path::{Path, PathBuf};

use super::tool::Compiled;
use crate::error::{Context, Result, bad_request};
use crate::io::fingerprint::fingerprint;
use crate::io::temporary::Temporary;

/// The folder of a build, filled by `compile` if it is not there yet. `identity` must hold everything on
/// which the product depends.
pub(super) fn entry(identity: &str, compile: impl FnOnce(&Path) -> Compiled<Vec<u8>>) -> Compiled<PathBuf> {
    let key = fingerprint(format!("{} {identity}", env!("CARGO_PKG_VERSION")).as_bytes());
    let folder = root()?.join(&key[..32]);
    if !folder.is_dir() {
        let draft = draft()?;
        if let Err(message) = compile(draft.path())? {
            return Ok(Err(message));
        }
        // Losing a race to another process that built the same thing is fine.
        fs::rename(draft.path(), &folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })
            .cannot("write", &folder)?;
    }
    Ok(Ok(folder))
}

/// An empty folder to work in.
pub(super) fn draft() -> Result<Temporary> {
    let root = root()?;
    Temporary::folder_in(&root).cannot("write", &root)
}

fn root() -> Result<PathBuf> {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual =
        || Some(set("XDG_CACHE_HOME").or_else(|| Some(set("HOME")?.join(".cache")))?.join("solverlab"));
    let folder = set("SOLVERLAB_CACHE")
        .or_else(usual)
        .ok_or_else(|| bad_request!("there is no home folder; set SOLVERLAB_CACHE to a folder for builds"))?;
    fs::create_dir_all(&folder)
        .and_then(|()| folder.canonicalize())
        .cannot("keep builds (see SOLVERLAB_CACHE) in", &folder)
}
