//! What a problem knows of its own inputs and answers. Most know only that they are text.

use std::fmt::Display;

use super::case::{Case, as_judges_hold};
use crate::base::error::Result;
use crate::base::io::text::counted;

/// The provided methods suit any text.
pub(crate) trait InputFormat: Send + Sync {
    /// An input as a solution should get it, or why it is not one. The error calls it `name`.
    fn cleaned_input(&self, _name: &str, input: Vec<u8>) -> Result<Vec<u8>> {
        Ok(as_judges_hold(input))
    }

    fn cleaned_answer(&self, answer: Vec<u8>) -> Vec<u8> {
        as_judges_hold(answer)
    }

    /// Such as "14 bytes".
    fn size(&self, input: &[u8]) -> String {
        counted(input.len(), "byte")
    }

    /// Why a case's answer is right, if that can be said.
    fn explain(&self, _case: &Case) -> Option<String> {
        None
    }

    /// An empty tally of the kinds of input tried, if the format has kinds.
    fn coverage(&self) -> Option<Box<dyn Coverage>> {
        None
    }
}

/// What kinds of input have been tried. It displays as a sentence.
pub(crate) trait Coverage: Display + Send {
    fn add(&mut self, input: &[u8]);
}

pub(super) struct AnyText;

impl InputFormat for AnyText {}
