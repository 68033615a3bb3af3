//! Where builds are kept between runs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;

use super::{Result, find_executable};
use crate::base::error::{Context, error};
use crate::base::io::checksum::{checksum, checksum_of_file};
use crate::base::io::temporary::{Temporary, clear_abandoned};
use crate::base::io::walk::files_below;

const KEY_LENGTH: usize = 32;

/// A file in each entry that lists what it should hold. Its time is that of the last use.
const SEAL: &str = ".seal";

/// Beyond this, the entries that have gone unused for longest are removed.
const MAX_BYTES: u64 = 512 << 20;

/// An entry that was used this lately may still be running, and stays.
const IN_USE: Duration = Duration::from_secs(3600);

/// The folder of a build, filled by `compile` if it is not there yet or has been damaged. `identity` must
/// hold everything on which the product depends.
pub(in crate::program) fn entry(
    identity: &str,
    compile: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let key = checksum(format!("{} {identity}", env!("CARGO_PKG_VERSION")).as_bytes());
    let root = root()?;
    let folder = root.join(key);
    if is_intact(&folder) {
        // An entry that cannot be touched is only removed sooner.
        let _ = File::options()
            .write(true)
            .open(folder.join(SEAL))
            .and_then(|seal| seal.set_modified(SystemTime::now()));
        return Ok(folder);
    }
    let draft = draft()?;
    compile(draft.path())?;
    fs::write(draft.path().join(SEAL), contents(draft.path())?).cannot("write", &folder)?;
    // Losing a race to another process that built the same thing is fine.
    if !is_intact(&folder) {
        let _ = fs::remove_dir_all(&folder);
        fs::rename(draft.path(), &folder)
            .or_else(|error| if is_intact(&folder) { Ok(()) } else { Err(error) })
            .cannot("write", &folder)?;
    }
    // Trimming looks at every entry, so a class of hundreds must not do it for each.
    static MADE: AtomicU64 = AtomicU64::new(0);
    if (MADE.fetch_add(1, Ordering::Relaxed) + 1).is_power_of_two() {
        trim(&root, MAX_BYTES);
    }
    Ok(folder)
}

/// A text that is made only once for this identity. If the cache cannot keep it, it is made each time.
pub(crate) fn kept_text(
    identity: &str,
    make: impl FnOnce() -> crate::base::error::Result<String>,
    is_worth_keeping: impl FnOnce() -> bool,
) -> crate::base::error::Result<String> {
    const FILE: &str = "text";
    let unmade = |_: &Path| Err(error!(Build, "it is not in the cache").into());
    if let Some(text) =
        entry(identity, unmade).ok().and_then(|folder| fs::read_to_string(folder.join(FILE)).ok())
    {
        return Ok(text);
    }
    let text = make()?;
    if is_worth_keeping() {
        let _ = entry(identity, |folder| Ok(fs::write(folder.join(FILE), &text).cannot("write", folder)?));
    }
    Ok(text)
}

/// A line for each file below the folder, which changes whenever the file does.
pub(in crate::program) fn contents(folder: &Path) -> Result<String> {
    let mut contents = String::new();
    for file in files_below(folder)? {
        let (name, is_executable) =
            (file.strip_prefix(folder).unwrap_or(&file), find_executable(&file).is_some());
        contents += &format!("{} {is_executable} {name:?}\n", checksum_of_file(&file)?);
    }
    Ok(contents)
}

fn is_intact(folder: &Path) -> bool {
    fs::read_to_string(folder.join(SEAL))
        .is_ok_and(|seal| !seal.is_empty() && contents(folder).is_ok_and(|contents| contents == seal))
}

/// Removes the least lately used entries until the rest take at most `max_bytes`.
fn trim(root: &Path, max_bytes: u64) {
    let mut entries = Vec::new();
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let (name, folder) = (entry.file_name(), entry.path());
        // The folder may hold other things, which are not ours to remove.
        if name.len() == KEY_LENGTH && name.as_encoded_bytes().iter().all(u8::is_ascii_hexdigit) {
            let last_use =
                folder.join(SEAL).metadata().or_else(|_| entry.metadata()).and_then(|file| file.modified());
            let files = files_below(&folder).unwrap_or_default();
            let bytes: u64 =
                files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
            entries.push((last_use.unwrap_or_else(|_| SystemTime::now()), bytes, folder));
        }
    }
    entries.sort();
    let mut total: u64 = entries.iter().map(|(_, bytes, _)| bytes).sum();
    for (last_use, bytes, folder) in entries {
        if total > max_bytes
            && last_use.elapsed().is_ok_and(|unused| unused > IN_USE)
            && fs::remove_dir_all(folder).is_ok()
        {
            total -= bytes;
        }
    }
}

/// An empty folder to work in.
pub(in crate::program) fn draft() -> Result<Temporary> {
    let root = root()?;
    static CLEARED: Once = Once::new();
    CLEARED.call_once(|| clear_abandoned(&root, "build"));
    Ok(Temporary::folder(&root, "build").cannot("write", &root)?)
}

/// The cache's own folder, which is made if need be.
pub(crate) fn root() -> crate::base::error::Result<PathBuf> {
    let folder = match std::env::var_os("SOLVERLAB_CACHE").filter(|folder| !folder.is_empty()) {
        Some(folder) => PathBuf::from(folder),
        // Unit tests leave the user's cache alone.
        None if cfg!(test) => std::env::temp_dir().join("solverlab-test-cache"),
        None => etcetera::choose_base_strategy()
            .map_err(|_| {
                error!(System, "there is no home folder; set SOLVERLAB_CACHE to a folder for builds")
            })?
            .cache_dir()
            .join("solverlab"),
    };
    let made = fs::create_dir_all(&folder).and_then(|()| dunce::canonicalize(&folder));
    made.cannot("keep builds (see SOLVERLAB_CACHE) in", &folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_entries_go_and_nothing_else() {
        let root = tempfile::tempdir().unwrap();
        let names =
            ["a".repeat(KEY_LENGTH), "b".repeat(KEY_LENGTH), "c".repeat(KEY_LENGTH), "mine".to_owned()];
        for (name, hours) in names.iter().zip([2, 3, 0, 9]) {
            let folder = root.path().join(name);
            fs::create_dir(&folder).unwrap();
            fs::write(folder.join("program"), [0; 100]).unwrap();
            File::create(folder.join(SEAL))
                .unwrap()
                .set_modified(SystemTime::now() - hours * IN_USE)
                .unwrap();
        }
        let kept_under = |max_bytes| {
            trim(root.path(), max_bytes);
            names.each_ref().map(|name| root.path().join(name).exists())
        };
        assert_eq!(kept_under(200), [true, false, true, true]);
        assert_eq!(kept_under(0), [false, false, true, true]);
    }
}
