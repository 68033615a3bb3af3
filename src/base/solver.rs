//! The two traits that connect a problem to the harness.

use std::fmt::Display;

/// A kind of puzzle, together with its settings.
pub trait Problem: Sync {
    /// One instance.
    type Case: Clone + Send + Sync;
    /// What a solver returns: the answer, and any evidence for it.
    type Output;
    /// The part of an output on which all right solvers agree.
    type Answer: PartialEq + Display;

    /// Checks the evidence in `output` and extracts the answer.
    ///
    /// # Errors
    /// Says why the output cannot be right.
    fn answer(&self, case: &Self::Case, output: &Self::Output) -> Result<Self::Answer, String>;

    /// Cases strictly simpler than `case`, boldest first. With none, failures are not shrunk.
    fn simpler(&self, _case: &Self::Case) -> Vec<Self::Case> {
        Vec::new()
    }

    /// How many states the solver visited to produce `output`.
    fn states(&self, _output: &Self::Output) -> u64 {
        0
    }
}

/// One way of solving `P`.
pub trait Solver<P: Problem>: Sync {
    /// The name in tables and on the command line.
    fn name(&self) -> &str;

    /// Solves one case. A cross-check catches a panic, and counts it as a wrong answer.
    fn solve(&self, problem: &P, case: &P::Case) -> P::Output;
}
