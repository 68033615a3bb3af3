//! A source file, as it was read.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{BuildError, Result};
use crate::base::error::{Context, error};
use crate::base::io::decode::decode;
use crate::base::io::plain_file::write_with_folders;
use crate::base::io::text::shown;
use crate::program::Habits;
use crate::program::scan::{Syntax, TokenKind, occurrences, scan};

const MAX_SOURCE_BYTES: u64 = 16 << 20;

pub(in crate::program) struct Source {
    /// Absolute.
    pub(in crate::program) path: PathBuf,
    pub(in crate::program) text: String,
    /// Whether the file is plain UTF-8. If not, a converted copy is used.
    pub(in crate::program) is_saved_cleanly: bool,
    /// Whether the text is ours, and no longer the file's.
    pub(in crate::program) is_rewritten: bool,
    /// For an edited text, the folder that takes the place of the cache.
    pub(in crate::program) built_in: Option<PathBuf>,
}

impl Source {
    pub(in crate::program) fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes));
        read.cannot("read", path).map_err(BuildError::Unusable)?;
        if bytes.len() as u64 > MAX_SOURCE_BYTES {
            return Err(BuildError::Unusable(error!(
                Build,
                "{} is over the limit of 16 MB for a source",
                shown(path)
            )));
        }
        let text = decode(&bytes);
        let is_saved_cleanly = text.as_bytes() == bytes;
        let text = if is_saved_cleanly { text.into_owned() } else { undeclared(&text) };
        Ok(Self {
            path: std::path::absolute(path).cannot("find", path)?,
            is_saved_cleanly,
            is_rewritten: false,
            built_in: None,
            text,
        })
    }

    pub(in crate::program) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Writes it as UTF-8.
    pub(in crate::program) fn copy_to(&self, path: PathBuf) -> Result<PathBuf> {
        write_with_folders(&path, &self.text)?;
        Ok(path)
    }

    /// A script, which has no entry point, starts at its top.
    pub(in crate::program) fn has_entry_point(&self, entry_point: &str, syntax: Syntax) -> bool {
        entry_point.is_empty() || occurrences(&scan(&self.text, syntax), entry_point) > 0
    }

    pub(in crate::program) fn habits(&self, syntax: Syntax) -> Habits {
        const REDIRECTS: [&str; 6] = [
            "freopen (",
            "ifstream",
            "stdin = open (",
            "System . setIn (",
            "FileInputStream (",
            "FileReader (",
        ];
        const WRITING: [&str; 6] = ["ofstream", "\"w\"", "\"wb\"", "\"a\"", "O_WRONLY", "Create ("];
        let tokens = scan(&self.text, syntax);
        let redirects = REDIRECTS.iter().map(|call| occurrences(&tokens, call)).sum::<usize>()
            > occurrences(&tokens, "stdin = open ( 0");
        let mut before_stdin = self.text.match_indices("dev/stdin").map(|(at, _)| &self.text[..at]);
        let quoted = tokens.iter().filter(|token| token.kind == TokenKind::Quoted);
        let writes = WRITING.iter().any(|sign| occurrences(&tokens, sign) > 0);
        Habits {
            writes_elsewhere: writes
                && quoted.map(|token| token.text.trim_matches(['"', '\''])).any(leads_elsewhere),
            opens_a_file: redirects && !self.text.contains("ONLINE_JUDGE"),
            reads_relative_stdin: before_stdin.any(|before| !before.ends_with('/') || before.ends_with("./")),
        }
    }
}

/// Whether a text is the path of a file outside the working folder.
fn leads_elsewhere(text: &str) -> bool {
    let is_absolute =
        text.strip_prefix('/').is_some_and(|rest| rest.contains('/') && !rest.starts_with("dev/"));
    is_absolute || text.starts_with("../")
}

/// Python would read a UTF-8 copy in the encoding that a comment in the first two lines declares for the original.
fn undeclared(text: &str) -> String {
    let line = |(index, line): (usize, &str)| {
        let is_comment = index < 2 && line.trim_start().starts_with('#');
        if is_comment { line.replace("coding:", "was:").replace("coding=", "was=") } else { line.to_owned() }
    };
    text.split_inclusive('\n').enumerate().map(line).collect()
}
