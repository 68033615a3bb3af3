//! Edits that keep an input legal: towards a simpler one for shrinking, or at random for hill climbing.

use crate::base::seed::{Rng, Seed};

/// Offers the candidates that shrinking tries.
pub(crate) trait Simplifier: Send + Sync {
    /// Inputs that are strictly simpler, each with the edit that gives it.
    ///
    /// `last` is the edit that gave `input`. The next success is likeliest near it, so the offers may start there.
    fn simpler<'a>(&'a self, input: &[u8], last: EditCursor) -> SimplerInputs<'a>;

    /// Multiplies the budget for shrinking. One that makes many small edits needs more runs.
    fn effort(&self) -> u64 {
        1
    }
}

/// A position in a simplifier's edits, which come in passes: first dropping lines, say, and then lowering numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct EditCursor {
    pub(crate) pass: usize,
    /// Its index in that pass.
    pub(crate) edit: usize,
}

pub(crate) type SimplerInputs<'a> = Box<dyn Iterator<Item = (EditCursor, Vec<u8>)> + Send + 'a>;

/// Lets the search for a slow input do without a shape, where inputs are small enough to be edited as they are.
pub(crate) trait InputEditor: Send + Sync {
    /// Where to start: inputs of each kind at the greatest size, each with a few words on its kind.
    fn largest_inputs(&self, seed: Seed) -> Vec<(String, Vec<u8>)>;

    /// The input after a small random change.
    fn edited(&self, input: &[u8], rng: &mut Rng) -> Vec<u8>;
}
