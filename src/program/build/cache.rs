//! Where builds are kept between runs.

use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::Result;
use crate::error::{Context, bad_request};
use crate::io::fingerprint::fingerprint;
use crate::io::temporary::{Temporary, clear_abandoned};

/// The folder of a build, filled by `compile` if it is not there yet. `identity` must hold everything on
/// which the product depends.
pub(super) fn entry(identity: &str, compile: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let key = fingerprint(format!("{} {identity}", env!("CARGO_PKG_VERSION")).as_bytes());
    let folder = root()?.join(&key[..32]);
    if !folder.is_dir() {
        let draft = draft()?;
        compile(draft.path())?;
        // Losing a race to another process that built the same thing is fine.
        fs::rename(draft.path(), &folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })
            .cannot("write", &folder)?;
    }
    Ok(folder)
}

/// An empty folder to work in.
pub(super) fn draft() -> Result<Temporary> {
    let root = root()?;
    clear_abandoned(&root, "build");
    Ok(Temporary::folder(&root, "build").cannot("write", &root)?)
}

fn root() -> Result<PathBuf> {
    let folder = match std::env::var_os("SOLVERLAB_CACHE").filter(|folder| !folder.is_empty()) {
        Some(folder) => PathBuf::from(folder),
        None => etcetera::choose_base_strategy()
            .map_err(|_| bad_request!("there is no home folder; set SOLVERLAB_CACHE to a folder for builds"))?
            .cache_dir()
            .join("solverlab"),
    };
    let made = fs::create_dir_all(&folder).and_then(|()| folder.canonicalize());
    Ok(made.cannot("keep builds (see SOLVERLAB_CACHE) in", &folder)?)
}
