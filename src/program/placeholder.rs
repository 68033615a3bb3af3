//! Marks such as `{seed}` in a program's arguments.

use std::ffi::{OsStr, OsString};

/// A mark in a program's arguments, where a value or a file's path goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placeholder {
    Seed,
    Size,
    Input,
    Output,
    Answer,
}

impl Placeholder {
    pub(super) const ALL: [Self; 5] = [Self::Seed, Self::Size, Self::Input, Self::Output, Self::Answer];

    fn mark(self) -> &'static str {
        match self {
            Self::Seed => "{seed}",
            Self::Size => "{size}",
            Self::Input => "{input}",
            Self::Output => "{output}",
            Self::Answer => "{answer}",
        }
    }

    pub(super) fn is_in(self, arguments: &[OsString]) -> bool {
        arguments.iter().any(|word| word.to_str().is_some_and(|word| word.contains(self.mark())))
    }

    pub(super) fn fill_in(self, arguments: &mut [OsString], value: &OsStr) {
        for word in arguments {
            if let Some(text) = word.to_str() {
                let pieces: Vec<&OsStr> = text.split(self.mark()).map(OsStr::new).collect();
                *word = pieces.join(value);
            }
        }
    }
}
