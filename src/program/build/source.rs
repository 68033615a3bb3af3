//! A source file, as it was read.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{BuildError, Result};
use crate::base::error::{Context, error};
use crate::base::io::decode::decode;
use crate::base::io::plain_file::write_with_folders;
use crate::base::io::text::shown;
use crate::program::scan::{Token, TokenKind, occurrences, scan_with_directives};
use crate::program::{Habits, Language, Syntax};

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
        let text = decode(&bytes).into_owned();
        Ok(Self {
            path: std::path::absolute(path).cannot("find", path)?,
            is_saved_cleanly: text.as_bytes() == bytes,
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

    pub(in crate::program) fn tokens(&self) -> Vec<Token<'_>> {
        let syntax = match Language::of(&self.path) {
            Some(language) => language.syntax.unwrap_or(Syntax::Java),
            // A header
            None => Syntax::C,
        };
        scan_with_directives(&self.text, syntax)
    }

    /// A script, which has no entry point, starts at its top.
    pub(in crate::program) fn has_entry_point(&self, entry_point: &str) -> bool {
        entry_point.is_empty() || occurrences(&self.tokens(), entry_point) > 0
    }

    /// The files that it may include, import or open, if they are in one of `folders`.
    pub(in crate::program) fn files_named(&self, folders: &[&Path]) -> BTreeSet<PathBuf> {
        let extension = self.path.extension().unwrap_or_default();
        let has_modules = Language::of(&self.path).is_some_and(|language| language.syntax != Some(Syntax::C));
        let mut names = BTreeSet::new();
        for token in self.tokens() {
            let name = Path::new(token.included().unwrap_or(token.text.trim_matches(['"', '\''])));
            if matches!(token.kind, TokenKind::Directive | TokenKind::Quoted) {
                names.insert(name.to_owned());
            }
            if has_modules && matches!(token.kind, TokenKind::Word | TokenKind::Quoted) {
                names.insert(name.with_extension(extension));
            }
        }
        names.retain(|name| name.is_relative());
        let paths = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
        paths.filter(|path| path.is_file()).collect()
    }

    pub(in crate::program) fn habits(&self) -> Habits {
        const REDIRECTS: [&str; 6] = [
            "freopen (",
            "ifstream",
            "stdin = open (",
            "System . setIn (",
            "FileInputStream (",
            "FileReader (",
        ];
        let tokens = self.tokens();
        let redirects = REDIRECTS.iter().map(|call| occurrences(&tokens, call)).sum::<usize>()
            > occurrences(&tokens, "stdin = open ( 0");
        let mut before_stdin = self.text.match_indices("dev/stdin").map(|(at, _)| &self.text[..at]);
        Habits {
            opens_a_file: redirects && !self.text.contains("ONLINE_JUDGE"),
            reads_relative_stdin: before_stdin.any(|before| !before.ends_with('/') || before.ends_with("./")),
        }
    }
}
