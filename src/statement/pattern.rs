//! The regular expressions that the tables of this folder are written in.

use std::ops::Deref;
use std::sync::OnceLock;

use regex_lite::{Captures, Regex};

/// Short names, each with what it stands for. One may use those after it.
pub(super) type Shorthands = &'static [(&'static str, &'static str)];

/// In a sentence's skeleton, `T3` stands for its piece 3 if that is a list of terms, `C3` if it is a chain of
/// comparisons, and `L3` if it is literal text.
const PIECES: Shorthands = &[("<T>", r"T\d+"), ("<C>", r"C\d+"), ("<L>", r"L\d+")];

/// A regular expression that is compiled when it is first used. The default one matches nothing.
pub(crate) struct Pattern {
    source: &'static str,
    shorthands: Shorthands,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    pub(super) const fn new(source: &'static str, shorthands: Shorthands) -> Self {
        Self { source, shorthands, compiled: OnceLock::new() }
    }
}

impl Default for Pattern {
    fn default() -> Self {
        Self::new(r"\b\B", &[])
    }
}

impl Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let mut source = self.source.to_owned();
            for (short, long) in self.shorthands.iter().chain(PIECES) {
                source = source.replace(short, long);
            }
            // A long pattern goes on in the next line, whose indentation is no part of it.
            let (first, rest) = source.split_once('\n').unwrap_or((&source, ""));
            let source: String = [first].into_iter().chain(rest.lines().map(str::trim_start)).collect();
            Regex::new(&source).expect("the patterns are fixed, and the tests compile them all")
        })
    }
}

/// Patterns, each with its meaning, in the order in which they are tried.
pub(super) type Table<Meaning> = Vec<(Pattern, Meaning)>;

pub(super) fn table<Meaning: Copy>(
    shorthands: Shorthands,
    rows: &[(&'static str, Meaning)],
) -> Table<Meaning> {
    rows.iter().map(|&(source, meaning)| (Pattern::new(source, shorthands), meaning)).collect()
}

/// The meaning of the first row that matches.
pub(super) fn look_up<Meaning: Copy>(table: &Table<Meaning>, text: &str) -> Option<Meaning> {
    table.iter().find(|(pattern, _)| pattern.is_match(text)).map(|&(_, meaning)| meaning)
}

/// What the first group that took part has matched.
pub(super) fn first_group<'a>(parts: &Captures<'a>) -> Option<&'a str> {
    parts.iter().skip(1).flatten().next().map(|group| group.as_str())
}

/// A pattern that belongs to no language.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: $crate::statement::pattern::Pattern =
            $crate::statement::pattern::Pattern::new($source, &[]);
        &*PATTERN
    }};
}
pub(super) use pattern;

/// As much of a text as a pattern at its start can need.
pub(super) fn head(text: &str) -> &str {
    first_letters(text, 40)
}

pub(super) fn first_letters(text: &str, most: usize) -> &str {
    text.char_indices().nth(most).map_or(text, |(end, _)| &text[..end])
}

/// With one space between its words, as patterns expect.
pub(super) fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
