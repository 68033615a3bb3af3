//! A source file as git has it: `FILE@REV`.

use std::collections::HashSet;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::is_source;
use crate::error::{Context, Result, bad_request};
use crate::io::decode::decode;
use crate::io::plain_file::write_with_folders;
use crate::io::temporary::Temporary;
use crate::io::text::{printable, safe_lines, shown};
use crate::program::sys::path_from_bytes;

/// Besides sources, what a source may include.
const HEADERS: [&str; 6] = ["h", "hh", "hpp", "hxx", "inc", "ipp"];

/// A source and what it may use, taken out of git into a scratch folder.
pub(crate) struct Revision {
    /// The copy.
    pub(crate) source: PathBuf,
    /// Where the file lies today. Headers that git does not have are there.
    pub(crate) original_folder: PathBuf,
    pub(crate) folder: Temporary,
}

impl Revision {
    /// `None` unless `name` has the form `FILE@REV`, and is no file's name.
    pub(crate) fn named(name: &str) -> Result<Option<Self>> {
        let mut splits = name.match_indices('@').map(|(at, _)| (Path::new(&name[..at]), &name[at + 1..]));
        match splits.find(|(file, _)| is_source(file)) {
            Some((file, revision)) if !Path::new(name).exists() => Self::of(file, revision).map(Some),
            _ => Ok(None),
        }
    }

    fn of(file: &Path, revision: &str) -> Result<Self> {
        let absolute = std::path::absolute(file).cannot("find", file)?;
        let original_folder = absolute.parent().unwrap_or(&absolute).to_owned();
        let git = |arguments: &[&str]| {
            let mut command = Command::new("git");
            command.arg("-C").arg(&original_folder).args(arguments).stdin(Stdio::null());
            let output = command.output().cannot("run", "git")?;
            let why = || safe_lines(&output.stderr).into_iter().next().unwrap_or_default();
            if output.status.success() {
                Ok(output.stdout)
            } else {
                Err(bad_request!("git has no {}@{}: {}", shown(file), printable(revision), why()))
            }
        };
        let tree = git(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")])?;
        let tree = String::from_utf8_lossy(tree.trim_ascii()).into_owned();
        let listing = git(&["ls-tree", "-r", "-z", "--name-only", "--full-tree", &tree])?;
        let is_code = |path: &PathBuf| {
            is_source(path)
                || path.extension().is_some_and(|extension| HEADERS.iter().any(|header| extension == *header))
        };
        let mut others: Vec<PathBuf> =
            listing.split(|&byte| byte == 0).map(path_from_bytes).filter(is_code).collect();
        let main = path_from_bytes(git(&["rev-parse", "--show-prefix"])?.trim_ascii_end())
            .join(absolute.file_name().unwrap_or_default());

        // A file comes too if one that is already out mentions its name.
        let (folder, mut wanted) = (Temporary::scratch()?, vec![main.clone()]);
        others.retain(|other| *other != main && other.components().all(|part| part.as_os_str() != ".."));
        while let Some(path) = wanted.pop() {
            let content = git(&["cat-file", "blob", &format!("{tree}:{}", path.display())])?;
            write_with_folders(&folder.path().join(&path), &content)?;
            let text = decode(&content);
            let mentioned: HashSet<&str> = words(&text).collect();
            let is_mentioned = |other: &mut PathBuf| {
                let is_same_kind = !is_source(other) || other.extension() == main.extension();
                let name = if other.file_stem().is_some_and(|stem| stem == "mod" || stem == "__init__") {
                    other.parent().unwrap_or(other)
                } else {
                    other
                };
                is_same_kind
                    && words(&name.file_stem().unwrap_or_default().to_string_lossy())
                        .all(|word| mentioned.contains(word))
            };
            wanted.extend(others.extract_if(.., is_mentioned));
        }
        Ok(Self { source: folder.path().join(main), original_folder, folder })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
