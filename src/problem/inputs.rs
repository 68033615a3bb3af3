//! A source of new inputs, such as a generator or a shape.

use super::Provenance;
use crate::base::error::{Error, Result};
use crate::program::{Runner, Startup};

/// A numbered series of inputs. The same index always gives the same input, on whichever worker.
pub(crate) trait Inputs: Send + Sync {
    fn input(&self, index: u64, runner: &mut Runner) -> Result<Vec<u8>>;

    /// Where that input comes from, such as "the generator's seed 7".
    fn origin(&self, index: u64) -> String;

    fn provenance(&self) -> Provenance {
        Provenance::Generator
    }

    /// Adds that origin to the error of a helper that failed on the input.
    fn blame(&self, index: u64, error: Error) -> Error {
        error.with_line(format_args!("The input came from {}.", self.origin(index)))
    }

    /// An error if the program that makes them never prints anything.
    fn refuse_silence(&self) -> Result<()> {
        Ok(())
    }

    /// How many there are.
    fn count(&self) -> u64 {
        u64::MAX
    }

    /// How many of the first ones form a suite, which is tried whole even if that takes longer than the default time.
    fn suite_length(&self) -> u64 {
        0
    }

    /// Roughly what it costs to start making one.
    fn startup(&self) -> Startup {
        Startup::Native
    }
}
