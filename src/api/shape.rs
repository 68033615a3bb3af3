//! Shapes from Rust.

use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::io::lines::Lines;
use crate::base::seed::Seed;
use crate::shape::{self, Caution, Schedule, Shape};

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(Lines::new("<shape>", text.as_bytes()))
    }
}

impl Shape {
    /// The shape that some inputs have in common, if one is found.
    pub fn learn(examples: &[impl AsRef<str>]) -> Option<Self> {
        shape::learn(examples, Caution::Likely)
    }

    /// Checks an input. Spacing and empty lines do not matter.
    ///
    /// # Errors
    /// Names the line on which it departs from the shape, and how.
    pub fn validate(&self, input: &str) -> Result<()> {
        self.check(input).map_err(|invalid| invalid.in_file("<input>"))
    }

    /// A series of inputs: tiny ones, extremes, ever larger ones, and then a mix.
    /// It ends only if the rules cannot be kept.
    pub fn inputs(&self, seed: u64) -> impl Iterator<Item = String> + use<> {
        /// So many failures in a row show that no input keeps the rules.
        const MAX_TRIES: usize = 100;
        let schedule = Schedule::new(self.clone(), Seed(seed));
        let mut numbers = 0..;
        std::iter::from_fn(move || numbers.by_ref().take(MAX_TRIES).find_map(|index| schedule.input(index)))
    }
}
