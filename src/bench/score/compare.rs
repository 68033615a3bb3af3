//! Compares two contestants on the cases that both ran.
//!
//! Scores may span many orders of magnitude, so each case counts by the ratio of its two scores, and the interval is
//! Student's for the mean of their logarithms. Where a score is zero or the signs differ there is no ratio. The verdict
//! then rests on each case's [`gap`], which is nearly the same for close scores.

use std::cmp::Ordering;

use super::board::{Goal, Mark};
use crate::base::stats::{Estimate, Interval, mean_interval};
use crate::bench::verdict::BenchVerdict;

/// The numbers of cases after which a contestant may be dropped.
pub(super) const LOOKS: [usize; 10] = [8, 12, 18, 27, 40, 60, 90, 135, 250, 500];

/// The chance that any interval of a run misses after the last case, and that any does at some look. They make 5%.
const FINAL_MISS: f64 = 0.04;
const EARLY_MISS: f64 = 0.01;

/// The gap between a failure and a score, or between scores of opposite signs.
const WIDEST_GAP: f64 = 2.0;

/// The chance that one interval may miss, so that all those of a run hold together. This is Bonferroni's correction.
#[derive(Clone, Copy)]
pub(super) struct Miss {
    pub(super) at_the_end: f64,
    pub(super) at_a_look: f64,
    /// Nobody is dropped where there is a saved run, so those comparisons take the looks' share.
    pub(super) since_saved_run: f64,
}

impl Miss {
    /// Every pair counts, since any contestant may come to lead.
    pub(super) fn among(contestants: usize, groups: usize) -> Self {
        let pairs = (groups * contestants * (contestants - 1) / 2).max(1) as f64;
        let unused = if contestants == 1 { FINAL_MISS } else { EARLY_MISS };
        Self {
            at_the_end: FINAL_MISS / pairs,
            at_a_look: EARLY_MISS / pairs / LOOKS.len() as f64,
            since_saved_run: unused / (groups * contestants) as f64,
        }
    }
}

/// How one contestant did against another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Comparison {
    /// The geometric mean of its score over the other's.
    pub(crate) ratio: Option<Estimate>,
    /// Cases that both scored, and that the ratio leaves out for a zero or a change of sign.
    pub(crate) cases_without_ratio: usize,
    /// Its mean relative lead, on the cases that both scored. Above 0 is better, whichever the goal.
    pub(crate) lead: Option<Estimate>,
    /// The least part of the other's score that it is shown to lose. It is negative if no loss is shown.
    pub(crate) min_loss: Option<f64>,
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
        let has_pair = |sign: f64| scores.iter().any(|&(own, other)| own * sign > 0.0 && other * sign > 0.0);
        let sign = if has_pair(-1.0) && !has_pair(1.0) { -1.0 } else { 1.0 };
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
        let lead = mean_interval(&leads, miss);
        let min_loss = |lead: Estimate| {
            let best = lead.bounds.high;
            let logarithm = if cases_without_ratio == 0 { best } else { gap_as_logarithm(best) };
            // A score may be worse by being smaller in size, or by being greater.
            if goal.sign() * sign > 0.0 { -logarithm.exp_m1() } else { (-logarithm).exp_m1() }
        };
        Self {
            ratio: mean_interval(&logarithms, miss).map(exponential),
            cases_without_ratio,
            lead,
            min_loss: lead.map(min_loss),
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

/// The logarithm of the ratio of two scores that have this gap.
fn gap_as_logarithm(gap: f64) -> f64 {
    2.0 * (gap / WIDEST_GAP).clamp(-1.0, 1.0).atanh()
}
