//! All that is known of each human language. A new language is a new file here, and a new wording a new row.

mod english;
mod entries;
mod japanese;
mod korean;
mod meaning;

pub(crate) use entries::{ConstraintWords, Lexicon, OutputWords, SubjectWords};
pub(crate) use meaning::{Framing, Heading, Meaning, Noun, Part, Unit};

/// Of a statement in several languages, the earliest here is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Language {
    English,
    Japanese,
    Korean,
}

impl Language {
    pub(crate) const ALL: [Self; 3] = [Self::English, Self::Japanese, Self::Korean];

    /// By its script, unless that is only of a name among English words. Formulas alone count as English.
    pub(crate) fn of(text: &str) -> Self {
        let by_script = |letter| match letter {
            '가'..='힣' => Some(Self::Korean),
            'ぁ'..='ヿ' | '一'..='鿿' => Some(Self::Japanese),
            _ => None,
        };
        let Some(language) = text.chars().find_map(by_script) else { return Self::English };
        let is_english_word =
            |word: &&str| word.len() > 1 && word.bytes().all(|letter| letter.is_ascii_lowercase());
        let english_words = text.split(' ').filter(is_english_word).count();
        if english_words > text.chars().filter_map(by_script).count() { Self::English } else { language }
    }

    pub(crate) fn lexicon(self) -> &'static Lexicon {
        match self {
            Self::English => &english::LEXICON,
            Self::Japanese => &japanese::LEXICON,
            Self::Korean => &korean::LEXICON,
        }
    }
}
