//! Tells whether a program is still the one that it was.

use std::collections::HashSet;
use std::path::Path;

use super::Source;
use crate::base::io::checksum::{checksum, checksum_of_file};
use crate::base::io::walk::entries_of;
use crate::program::Program;

impl Program {
    /// Changes with its file, its arguments, what it was built from, and the files beside it that it names, as a script
    /// does its modules. `None` unless it is one file.
    pub(crate) fn checksum(&self) -> Option<String> {
        let file = self.file.as_deref()?;
        let mut text =
            format!("{} {:?} {:?}", checksum_of_file(file).ok()?, self.given_arguments, self.build);
        // An executable is no text, and names nothing.
        if let Some(source) =
            Source::read(file).ok().filter(|source| source.is_saved_cleanly || self.is_from_source)
        {
            let words: HashSet<&str> = words_of(&source.text).collect();
            let is_named = |path: &Path| {
                path.file_stem()
                    .is_some_and(|stem| words_of(&stem.to_string_lossy()).all(|word| words.contains(word)))
            };
            for neighbour in entries_of(source.folder()).ok()? {
                if is_named(&neighbour) && neighbour.is_file() {
                    text += &checksum_of_file(&neighbour).ok()?;
                }
            }
        }
        Some(checksum(text.as_bytes()))
    }
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}
