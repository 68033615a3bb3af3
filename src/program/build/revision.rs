//! A program as git has it: `FILE@REV`. It is built in a copy of the whole tree at that commit.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{BuildError, BuildOptions, cargo, is_source};
use crate::base::error::{Context, Result, error};
use crate::base::hint::Hint;
use crate::base::io::temporary::Temporary;
use crate::base::io::text::{printable, safe_lines, shown};
use crate::base::io::walk::copy_folder;
use crate::program::Program;
use crate::program::sys::path_from_bytes;

/// Inside a hook, these would point git away from the folder that it is asked about.
const HOOK_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];

/// Flags to which a path may be joined.
const PATH_FLAGS: [&str; 6] = ["-I", "-L", "-isystem", "-iquote", "-include", ""];

pub(super) struct Revision {
    /// The root of the working tree.
    top: PathBuf,
    /// The program's path below that.
    file: PathBuf,
    /// The root of the copy, in `scratch`.
    copy: PathBuf,
    scratch: Temporary,
    /// What the commit does not hold, and was taken as it is today.
    borrowed: Vec<PathBuf>,
}

impl Revision {
    /// The two halves of a name of the form `FILE@REV`, unless it is a file's own name.
    pub(super) fn split(name: &Path) -> Option<(&Path, &str)> {
        let text = name.to_str().filter(|_| !name.exists())?;
        let splits = text.match_indices('@').map(|(at, _)| (Path::new(&text[..at]), &text[at + 1..]));
        let is_program = |file: &Path| is_source(file) || file.ends_with(cargo::MANIFEST) || file.is_dir();
        // `HEAD@{2 days ago}` is one revision, and no revision with two arguments.
        splits
            .into_iter()
            .find(|(file, revision)| is_program(file) && revision.contains('{') == revision.contains('}'))
    }

    pub(super) fn check_out(file: &Path, revision: &str) -> Result<Self> {
        let missing = |why: &str| error!(Build, "git has no {}@{}: {why}", shown(file), printable(revision));
        let (folder, rest) = existing_folder(file)?;
        let top =
            git(&folder, ["rev-parse", "--show-toplevel"]).map_err(|error| missing(&error.to_string()))?;
        let top = path_from_bytes(top.trim_ascii_end());
        let top = dunce::canonicalize(&top).cannot("find", &top)?;
        let tree = git(&top, ["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")]);
        let tree = tree.map_err(|error| missing(&error.to_string()))?;

        let scratch = Temporary::scratch()?;
        let mut checked_out = Self {
            file: folder
                .strip_prefix(&top)
                .unwrap_or(&folder)
                .components()
                .chain(rest.components())
                .collect(),
            copy: scratch.path().join("tree"),
            top,
            scratch,
            borrowed: Vec::new(),
        };
        checked_out.extract(Path::new(""), &String::from_utf8_lossy(tree.trim_ascii()))?;
        if !checked_out.copy.join(&checked_out.file).exists() {
            return Err(missing("that commit does not hold it"));
        }
        Ok(checked_out)
    }

    /// Copies a tree of the repository at `location`, which is the top or a submodule.
    fn extract(&mut self, location: &Path, tree: &str) -> Result<()> {
        let (repository, copy) = (self.top.join(location), self.copy.join(location));
        fs::create_dir_all(&copy).cannot("write", &copy)?;
        // An index and a working tree of our own leave the user's untouched.
        let mut command = git_command(&repository);
        command
            .env("GIT_INDEX_FILE", self.scratch.path().join(format!("index-{tree}")))
            .env("GIT_WORK_TREE", &copy);
        command.args([
            "-c",
            "core.sparseCheckout=false",
            "read-tree",
            "--reset",
            "-u",
            "--no-recurse-submodules",
            tree,
        ]);
        output_of(command)?;

        let listing = git(&repository, ["ls-tree", "-r", "-z", "--full-tree", tree])?;
        for entry in listing.split(|&byte| byte == 0) {
            let Some(tab) = entry.iter().position(|&byte| byte == b'\t') else { continue };
            let path = location.join(path_from_bytes(&entry[tab + 1..]));
            match String::from_utf8_lossy(&entry[..tab]).split(' ').collect::<Vec<_>>()[..] {
                ["120000", ..] => self.mend_link(&path)?,
                // A submodule that was never fetched stays empty, and a build that needs it names the missing file.
                [_, "commit", commit] if self.top.join(&path).join(".git").exists() => {
                    self.extract(&path, commit)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A link that is absolute, or that leaves the tree, would lead to today's file or to none.
    fn mend_link(&mut self, path: &Path) -> Result<()> {
        let link = self.copy.join(path);
        let Ok(target) = link.read_link() else { return Ok(()) };
        let Ok(today) = dunce::canonicalize(self.top.join(path).with_file_name("").join(&target)) else {
            return Ok(());
        };
        if target.is_relative() && today.starts_with(&self.top) {
            return Ok(());
        }
        let source = self.counterpart(&today).unwrap_or_else(|| {
            self.borrowed.push(today.clone());
            today
        });
        fs::remove_file(&link).cannot("write", &link)?;
        copy(&source, &link)
    }

    /// The copy of a file or folder of the working tree, if the commit has it.
    fn counterpart(&self, path: &Path) -> Option<PathBuf> {
        let (folder, rest) = existing_folder(path).ok()?;
        let within = folder.strip_prefix(&self.top).ok()?.components().chain(rest.components());
        Some(self.copy.components().chain(within).collect::<PathBuf>()).filter(|copy| copy.exists())
    }

    pub(super) fn build(mut self, options: &BuildOptions) -> Result<Program, BuildError> {
        let options = self.options_for_copy(options);
        loop {
            match Program::from_path(&self.copy.join(&self.file), &options) {
                Ok(program) => {
                    return Ok(Program { borrowed_files: self.borrowed, ..program }.keeping(self.scratch));
                }
                Err(BuildError::DoesNotCompile(error)) if self.borrow_files_named_in(&error.message)? => {}
                Err(BuildError::DoesNotCompile(mut error)) => {
                    error.hint = Some(Hint::BuiltFromRevision);
                    return Err(BuildError::DoesNotCompile(error));
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Points the folders and flags that lead into the working tree at the copy.
    fn options_for_copy(&mut self, options: &BuildOptions) -> BuildOptions {
        let mut options = options.clone();
        for folder in &mut options.include {
            match self.counterpart(folder) {
                Some(copy) => *folder = copy,
                None => self.borrowed.push(folder.clone()),
            }
        }
        for flag in options.flags.iter_mut().flatten().chain(&mut options.added_flags) {
            let moved = PATH_FLAGS.iter().find_map(|start| {
                let path = flag.strip_prefix(start).filter(|path| !path.is_empty())?;
                Some(format!("{start}{}", self.counterpart(Path::new(path))?.display()))
            });
            *flag = moved.unwrap_or_else(|| flag.clone());
        }
        options
    }

    /// Adds the files that a compiler misses and that git does not track, such as an ignored header. Says whether
    /// there were any.
    fn borrow_files_named_in(&mut self, complaint: &str) -> Result<bool> {
        let words: Vec<&str> =
            complaint.split(|c: char| !c.is_alphanumeric() && !"_.-+".contains(c)).collect();
        let before = self.borrowed.len();
        for path in
            git(&self.top, ["ls-files", "-z", "--others"])?.split(|&byte| byte == 0).map(path_from_bytes)
        {
            let is_named = path.extension().is_some()
                && words.iter().any(|word| path.file_name() == Some(word.as_ref()));
            if is_named && !self.copy.join(&path).exists() {
                copy(&self.top.join(&path), &self.copy.join(&path))?;
                self.borrowed.push(path);
            }
        }
        Ok(self.borrowed.len() > before)
    }
}

/// The nearest folder at or above `path` that exists today, without links, and the way from there to `path`.
fn existing_folder(path: &Path) -> Result<(PathBuf, PathBuf)> {
    let absolute = std::path::absolute(path).cannot("find", path)?;
    let folder = absolute.ancestors().find(|folder| folder.is_dir()).unwrap_or(&absolute);
    let rest = absolute.strip_prefix(folder).unwrap_or(&absolute).to_owned();
    Ok((dunce::canonicalize(folder).cannot("find", path)?, rest))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        return copy_folder(from, to);
    }
    fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::copy(from, to)).map(drop).cannot("copy", from)
}

fn git_command(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).stdin(Stdio::null());
    for variable in HOOK_VARIABLES {
        command.env_remove(variable);
    }
    command
}

fn git(folder: &Path, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Vec<u8>> {
    let mut command = git_command(folder);
    command.args(arguments);
    output_of(command)
}

fn output_of(mut command: Command) -> Result<Vec<u8>> {
    let output = command.output().cannot("run", "git")?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    Err(error!(Build, "{}", safe_lines(&output.stderr).into_iter().next().unwrap_or_default()))
}
