//! Intervals and tests, as plain functions of counts and times.

mod elo;
mod fit;
mod rating;
mod ratio;
mod sample;
mod sprt;
mod student;
mod wilson;

pub(crate) use elo::{Elo, Pairs};
pub(crate) use fit::power_law;
pub(crate) use rating::ratings;
pub(crate) use ratio::{Estimate, PairedPass, Ratio, mean, median, ratio};
pub(crate) use sample::mean_interval;
pub(crate) use sprt::{Decision, Sprt};
use student::t_95;
pub(crate) use wilson::wilson;

/// The normal quantile that leaves 2.5% in each tail.
const Z_95: f64 = 1.959_963_984_540_054;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

/// `part / whole`, or 0 of nothing.
pub(crate) fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// A true chance is missed by more than this about once in 16,000 runs.
pub(crate) const MAX_STANDARD_ERRORS: f64 = 4.0;

/// By how many standard errors `successes` in `trials` exceeds what `chance` predicts.
pub(crate) fn standard_errors(successes: u64, trials: u64, chance: f64) -> f64 {
    let expected = trials as f64 * chance;
    // The floor keeps a certain outcome from dividing by zero.
    (successes as f64 - expected) / (expected * (1.0 - chance)).max(0.01).sqrt()
}

/// Whether `successes` is plausible although one outcome is expected so seldom that standard errors
/// overstate the surprise. It is judged by the likelihood ratio, at the same level.
pub(crate) fn is_plausible_rarity(successes: u64, trials: u64, chance: f64) -> bool {
    const SELDOM: f64 = 25.0;
    let outcomes = [(successes, chance), (trials - successes, 1.0 - chance)]
        .map(|(seen, chance)| (seen as f64, trials as f64 * chance));
    let surprise: f64 = outcomes
        .iter()
        .filter(|(seen, _)| *seen > 0.0)
        .map(|(seen, expected)| seen * (seen / expected).ln())
        .sum();
    outcomes.iter().any(|&(_, expected)| expected < SELDOM) && 2.0 * surprise <= MAX_STANDARD_ERRORS.powi(2)
}
