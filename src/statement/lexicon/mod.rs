//! All that is known of each human language. No other file has a word of one, so a new language is a new file.

mod english;
mod entries;
mod japanese;
mod meaning;

pub(super) use entries::{ConstraintWords, Lexicon, OutputWords};
pub(super) use meaning::{Heading, Meaning, Noun, Part, Unit};

/// Of a statement in several languages, the earliest here is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Language {
    English,
    Japanese,
}

impl Language {
    pub(super) const ALL: [Self; 2] = [Self::English, Self::Japanese];

    /// By its script. Formulas alone count as English.
    pub(super) fn of(text: &str) -> Self {
        let by_script = |letter| match letter {
            'ぁ'..='ヿ' | '一'..='鿿' => Some(Self::Japanese),
            _ => None,
        };
        text.chars().find_map(by_script).unwrap_or(Self::English)
    }

    pub(super) fn lexicon(self) -> &'static Lexicon {
        match self {
            Self::English => &english::LEXICON,
            Self::Japanese => &japanese::LEXICON,
        }
    }
}
