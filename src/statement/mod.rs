//! Reads a problem's statement into a shape, and the rules by which an output is judged. Nothing here runs a program.
//!
//! `opening` takes a file through `text`. `reading` then takes its sentences through `format`, `constraints` and
//! `drafting`, and `output` reads the rest. Each of them finds its words in the `lexicon` of the sentence's language.

mod constraints;
mod drafting;
mod format;
mod lexicon;
mod opening;
mod output;
mod pattern;
mod reading;
mod stated_rule;
#[cfg(test)]
mod tests;
mod text;
mod topics;

pub(crate) use opening::Statement;
pub(crate) use stated_rule::{JudgingRule, StatedRule};
pub(crate) use topics::suspect;
