//! Compares two contestants on the cases that both ran.
//!
//! Scores may span many orders of magnitude, so each case counts by the ratio of its two scores, and the interval is
//! Student's for the mean of their logarithms. Where a score is zero or the signs differ there is no ratio. The verdict
//! then rests on each case's [`gap`], which is nearly the same for close scores.

use std::cmp::Ordering;

use super::board::{Goal, Mark};
use crate::base::stats::{Estimate, Interval, mean_interval};
use crate::bench::verdict::BenchVerdict;

/// The chance that the interval after the last case misses. The rest of 5% is for the [`LOOKS`].
pub(super) const FINAL_MISS: f64 = 0.04;

/// The numbers of cases after which a contestant may be dropped.
pub(super) const LOOKS: [usize; 10] = [8, 12, 18, 27, 40, 60, 90, 135, 250, 500];

/// The same chance at each look. All add up to 5%, so an interval holds wherever its contestant was stopped.
pub(super) const EARLY_MISS: f64 = 0.01 / LOOKS.len() as f64;

/// The gap between a failure and a score, or between scores of opposite signs.
const WIDEST_GAP: f64 = 2.0;

/// How one contestant did against another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Comparison {
    /// The geometric mean of its score over the other's.
    pub(crate) ratio: Option<Estimate>,
    /// Cases that both scored, and that the ratio leaves out for a zero or a change of sign.
    pub(crate) cases_without_ratio: usize,
    /// Its mean relative lead, on the cases that both scored. Above 0 is better, whichever the goal.
    pub(crate) lead: Option<Estimate>,
    pub(crate) wins: u64,
    pub(crate) ties: u64,
    pub(crate) losses: u64,
}

impl Comparison {
    /// Each pair is its mark and the other's. The intervals miss with the chance `miss`.
    pub(super) fn new(goal: Goal, pairs: &[(Mark, Mark)], miss: f64) -> Self {
        let scores: Vec<(f64, f64)> =
            pairs.iter().filter_map(|(own, other)| own.score().zip(other.score())).collect();
        // The ratios of positive and of negative scores point opposite ways, so only one kind can count.
        let sign = if scores.iter().any(|&(own, other)| own > 0.0 && other > 0.0) { 1.0 } else { -1.0 };
        let has_ratio = |&&(own, other): &&(f64, f64)| own == other || own * sign > 0.0 && other * sign > 0.0;
        let logarithm = |&(own, other): &(f64, f64)| if own == other { 0.0 } else { (own / other).ln() };
        let logarithms: Vec<f64> = scores.iter().filter(has_ratio).map(logarithm).collect();
        let cases_without_ratio = scores.len() - logarithms.len();
        let leads: Vec<f64> = if cases_without_ratio == 0 {
            logarithms.iter().map(|logarithm| goal.sign() * sign * logarithm).collect()
        } else {
            scores.iter().map(|&(own, other)| gap(goal, Mark::Scored(own), Mark::Scored(other))).collect()
        };
        let exponential = |Estimate { value, bounds }| Estimate {
            value: f64::exp(value),
            bounds: Interval { low: bounds.low.exp(), high: bounds.high.exp() },
        };
        let count = |wanted| {
            pairs
                .iter()
                .filter(|&&(own, other)| gap(goal, own, other).partial_cmp(&0.0) == Some(wanted))
                .count() as u64
        };
        Self {
            ratio: mean_interval(&logarithms, miss).map(exponential),
            cases_without_ratio,
            lead: mean_interval(&leads, miss),
            wins: count(Ordering::Greater),
            ties: count(Ordering::Equal),
            losses: count(Ordering::Less),
        }
    }

    pub(crate) fn verdict(&self) -> BenchVerdict {
        match self.lead {
            Some(lead) if lead.bounds.low > 0.0 => BenchVerdict::Better,
            Some(lead) if lead.bounds.high < 0.0 => BenchVerdict::Worse,
            _ => BenchVerdict::Unclear,
        }
    }

    /// The least loss that the interval allows, as a fraction.
    pub(crate) fn min_loss(&self) -> Option<f64> {
        self.lead.map(|lead| (-lead.bounds.high).exp_m1())
    }
}

/// How far `own` is ahead: the difference of two scores over their mean size.
pub(super) fn gap(goal: Goal, own: Mark, other: Mark) -> f64 {
    match (own.score(), other.score()) {
        (own, other) if own == other => 0.0,
        (Some(own), Some(other)) => goal.sign() * (own - other) / f64::midpoint(own.abs(), other.abs()),
        (Some(_), None) => WIDEST_GAP,
        (None, _) => -WIDEST_GAP,
    }
}
