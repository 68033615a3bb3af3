//! The sequential probability ratio test on pairs of games, in logistic Elo.

use std::str::FromStr;

use super::elo::{Pairs, SCORES, expected_score};
use crate::base::error::{Error, Result, error};

/// The chance of each kind of wrong decision.
const ERROR_RATE: f64 = 0.05;

/// Stands for a count of zero, so that every kind of pair stays possible.
const EMPTY_COUNT: f64 = 0.001;

/// Is the difference `low`, or is it `high`?
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprt {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Low,
    High,
}

impl Sprt {
    /// The ratio at which the test stops, either way.
    pub(crate) fn threshold() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    pub(crate) fn log_likelihood_ratio(&self, pairs: &Pairs) -> f64 {
        let counts = pairs.0.map(|count| (count as f64).max(EMPTY_COUNT));
        log_likelihood(&counts, self.high) - log_likelihood(&counts, self.low)
    }

    pub(crate) fn decision(&self, pairs: &Pairs) -> Option<Decision> {
        let ratio = self.log_likelihood_ratio(pairs);
        (ratio.abs() >= Self::threshold()).then_some(if ratio > 0.0 { Decision::High } else { Decision::Low })
    }
}

/// Of the likeliest distribution whose mean score is that of `elo`, up to a term that cancels. That
/// distribution is p̂ᵢ / (1 + θφᵢ), and θ is found by bisection.
fn log_likelihood(counts: &[f64; 5], elo: f64) -> f64 {
    let mean = expected_score(elo);
    let total = |term: &dyn Fn(f64) -> f64| {
        counts.iter().zip(SCORES).map(|(count, score)| count * term(score - mean)).sum::<f64>()
    };
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let theta = (low + high) / 2.0;
        if total(&|excess| excess / (1.0 + theta * excess)) > 0.0 { low = theta } else { high = theta }
    }
    -total(&|excess| ((low + high) / 2.0 * excess).ln_1p())
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let elo = |word: &str| word.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
        let test =
            text.split_once(',').and_then(|(low, high)| Some(Self { low: elo(low)?, high: elo(high)? }));
        test.filter(|test| test.low < test.high).ok_or_else(|| {
            error!(Usage, "give two Elo differences within ±1000, the lower first, such as 0,5")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::stats::elo::tests::pairs_at;

    #[test]
    fn it_matches_fishtest() {
        let ratio =
            Sprt { low: 0.0, high: 2.0 }.log_likelihood_ratio(&Pairs([871, 26175, 55983, 26678, 821]));
        assert!((ratio + 4.9787).abs() < 1e-4, "{ratio}");
    }

    #[test]
    #[ignore = "a slow sweep"]
    fn it_errs_5_times_in_100() {
        let test = Sprt { low: 0.0, high: 25.0 };
        for (truth, wrong) in [(test.low, Decision::High), (test.high, Decision::Low)] {
            let decide = |seed| {
                let mut pairs = Pairs::default();
                pairs_at(truth, seed).find_map(|kind| {
                    pairs.0[kind] += 1;
                    test.decision(&pairs)
                })
            };
            let errors = (0..1500).filter(|&seed| decide(seed) == Some(wrong)).count();
            // Three standard errors of 1,500 trials are 25.
            assert!(errors.abs_diff(75) <= 25, "{errors} of 1,500");
        }
    }
}
