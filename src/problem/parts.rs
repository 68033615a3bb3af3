//! The parts of a task that can be supplied in several ways.

use std::fmt::Display;

use super::case::{Case, as_judges_hold};
use crate::base::error::{Error, Result};
use crate::base::io::text::counted;
use crate::base::seed::{Rng, Seed};
use crate::program::{Runner, Startup};

/// The form of a problem's inputs. The provided methods suit any text.
pub(crate) trait Format: Send + Sync {
    /// An input as a solution should get it, or why it is not one.
    fn cleaned_input(&self, input: Vec<u8>) -> Result<Vec<u8>> {
        Ok(as_judges_hold(input))
    }

    fn cleaned_answer(&self, answer: Vec<u8>) -> Vec<u8> {
        as_judges_hold(answer)
    }

    /// Such as "14 bytes", or "a 6x2 board".
    fn size(&self, input: &[u8]) -> String {
        counted(input.len(), "byte")
    }

    /// An empty account of the kinds of input tried, if the format has kinds.
    fn coverage(&self) -> Option<Box<dyn Coverage>> {
        None
    }
}

/// What kinds of input have been tried. It displays as a sentence.
pub(crate) trait Coverage: Display + Send {
    fn add(&mut self, input: &[u8]);
}

pub(super) struct AnyText;

impl Format for AnyText {}

/// Where new inputs come from.
pub(crate) trait Inputs: Send + Sync {
    /// Input number `index`, from 0.
    fn input(&self, index: u64, runner: &mut Runner) -> Result<Vec<u8>>;

    /// Where that input comes from, such as "the generator's seed 7".
    fn origin(&self, index: u64) -> String;

    /// Adds to a helper's failure on an input where that came from.
    fn blame(&self, index: u64, error: Error) -> Error {
        error.with_line(format_args!("The input came from {}.", self.origin(index)))
    }

    /// An error, if they are all empty because their maker prints nothing.
    fn refuse_silence(&self) -> Result<()> {
        Ok(())
    }

    /// How many there are.
    fn count(&self) -> u64 {
        u64::MAX
    }

    /// How many of the first ones are a chosen suite, which should be tried whole.
    fn chosen(&self) -> u64 {
        0
    }

    fn startup(&self) -> Startup {
        Startup::Native
    }
}

/// A problem that needs no description. Where it applies, it supplies whatever the user did not.
pub(crate) trait BuiltIn: Format + Simplifier {
    fn answer(&self, input: &[u8]) -> Result<Vec<u8>>;

    /// Why the answer is what it is.
    fn explain(&self, input: &[u8]) -> Option<String>;

    /// Its own suite.
    fn cases(&self) -> Vec<(&'static str, Case)>;

    fn inputs(&self, seed: Seed) -> Result<Box<dyn Inputs>>;

    /// Inputs of each kind at the greatest size, each with a few words on its kind.
    fn largest_inputs(&self, seed: Seed) -> Vec<(String, Vec<u8>)>;

    /// A valid input after a small random change.
    fn edited(&self, input: &[u8], rng: &mut Rng) -> Vec<u8>;

    /// The error for a setting of its own that the user changed, if it turns out not to be the problem.
    fn idle_setting(&self) -> Option<Error>;
}

/// Edits an input so that it stays valid.
pub(crate) trait Simplifier: Send + Sync {
    /// Strictly simpler inputs. `last` is the step that gave this input, near which the next success is likeliest.
    fn simpler<'a>(&'a self, input: &[u8], last: Step) -> Simpler<'a>;

    /// How many times the default number of runs it needs.
    fn effort(&self) -> u64 {
        1
    }
}

/// One of a simplifier's edits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) pass: usize,
    pub(crate) edit: usize,
}

pub(crate) type Simpler<'a> = Box<dyn Iterator<Item = (Step, Vec<u8>)> + Send + 'a>;
