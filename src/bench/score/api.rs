//! A ranking, as the library shows it.

use super::ranking::Ranking;
use crate::bench::verdict::BenchVerdict;

/// How a group of functions scored. It displays as `solverlab bench` prints it.
#[derive(Clone, Debug)]
pub struct Scores(pub(crate) Ranking);

impl Scores {
    /// Whether the function of this name is shown to score better than the first. A group's verdicts hold together at 95%.
    pub fn is_better(&self, name: &str) -> bool {
        self.has_verdict(name, BenchVerdict::Better)
    }

    /// Whether it shows that function to score worse than the first.
    pub fn is_worse(&self, name: &str) -> bool {
        self.has_verdict(name, BenchVerdict::Worse)
    }

    /// Whether every run gave a score.
    pub fn all_scored(&self) -> bool {
        self.0.standings.iter().all(|standing| standing.failures.is_empty())
    }

    /// The name of the function that did best, of those that never failed. The next may be too close to tell from it.
    pub fn best(&self) -> Option<&str> {
        self.0.winner.as_ref().map(|winner| &*winner.solver)
    }

    /// How many runs were made, by all functions together.
    pub fn runs(&self) -> usize {
        self.0.standings.iter().map(|standing| standing.cases).sum()
    }

    fn has_verdict(&self, name: &str, verdict: BenchVerdict) -> bool {
        self.0.standings.iter().any(|standing| standing.solver == name && standing.verdict == verdict)
    }
}
