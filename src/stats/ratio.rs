//! The ratio of two contestants' total times, from runs made in turns.
//!
//! Both run each block of cases back to back, so the machine's drift cancels in the logarithm of their
//! ratio. Outliers among those are pulled in, as in Huber's estimator. Blocks count by their share of the
//! time. The interval is the jackknife's, leaving out one batch at a time, as each is set up afresh.

use super::{Interval, t_95};

/// How many deviations from its block's centre a log-ratio may lie before it is pulled in.
const CLIP: f64 = 1.5;

/// Added to each side of an interval, for what no repetition shows, such as where the code lies in memory.
const UNSEEN: f64 = 0.005;

/// The normal deviation for each unit of median absolute deviation.
const MAD_TO_DEVIATION: f64 = 1.4826;

/// For each block of cases, the baseline's time and the other contestant's.
pub(crate) type PairedPass = Vec<[f64; 2]>;

/// A value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) bounds: Interval,
}

impl Estimate {
    pub(crate) const ONE: Self = Self { value: 1.0, bounds: Interval { low: 1.0, high: 1.0 } };

    fn from_logarithm(centre: f64, reach: f64) -> Self {
        Self {
            value: centre.exp(),
            bounds: Interval { low: (centre - reach).exp(), high: (centre + reach).exp() },
        }
    }

    /// The quotient of two ratios that were measured apart.
    pub(crate) fn over(self, other: Self) -> Self {
        let reach = |ratio: Self| (ratio.bounds.high / ratio.bounds.low).ln() / 2.0;
        Self::from_logarithm((self.value / other.value).ln(), reach(self).hypot(reach(other)))
    }
}

/// 0 of nothing.
pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    if values.is_empty() { 0.0 } else { (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0 }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len();
    values.sum::<f64>() / count as f64
}

/// The second contestant's time over the baseline's. Every pass must have the same blocks, and there
/// must be two batches and a block.
pub(crate) fn ratio(batches: &[Vec<PairedPass>]) -> Option<Estimate> {
    let passes: Vec<&PairedPass> = batches.iter().flatten().collect();
    let blocks = passes.first().map_or(0, |pass| pass.len());
    if batches.len() < 2 || blocks == 0 {
        return None;
    }

    let steps = passes
        .windows(2)
        .flat_map(|two| (0..blocks).map(|block| (log_ratio(two[0], block) - log_ratio(two[1], block)).abs()));
    let reach = CLIP * MAD_TO_DEVIATION * median(steps) / 2f64.sqrt() + f64::EPSILON;
    let without = |left_out: usize| {
        let kept = batches.iter().enumerate().filter(|&(batch, _)| batch != left_out);
        log_of_totals(&kept.flat_map(|(_, passes)| passes).collect::<Vec<_>>(), reach)
    };
    let estimates: Vec<f64> = (0..batches.len()).map(without).collect();
    let middle = mean(estimates.iter().copied());
    let variance = (batches.len() - 1) as f64 * mean(estimates.iter().map(|value| (value - middle).powi(2)));
    Some(Estimate::from_logarithm(
        log_of_totals(&passes, reach),
        t_95(batches.len() - 1) * variance.sqrt() + UNSEEN,
    ))
}

fn log_ratio(pass: &PairedPass, block: usize) -> f64 {
    (pass[block][1] / pass[block][0]).ln()
}

/// The logarithm of the ratio of total times, with each log-ratio pulled to within `reach` of its block's.
fn log_of_totals(passes: &[&PairedPass], reach: f64) -> f64 {
    let (mut baseline_total, mut total) = (0.0, 0.0);
    for block in 0..passes[0].len() {
        let ratios: Vec<f64> = passes.iter().map(|pass| log_ratio(pass, block)).collect();
        let mut centre = median(ratios.iter().copied());
        for _ in 0..8 {
            centre = mean(ratios.iter().map(|ratio| ratio.clamp(centre - reach, centre + reach)));
        }
        let baseline = median(passes.iter().map(|pass| pass[block][0]));
        baseline_total += baseline;
        total += baseline * centre.exp();
    }
    (total / baseline_total).ln()
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Timings from a machine that drifts by half, with 3% noise, one run in twelve held up to fivefold,
    /// and up to 1% of bias in each set-up. Block `b` takes `b + 1` units, and `slowdown` times that.
    fn timings(
        seed: u64,
        (batches, passes, blocks): (usize, usize, usize),
        slowdown: impl Fn(usize) -> f64,
    ) -> Vec<Vec<PairedPass>> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut clock = 0.0f64;
        let mut batch = || {
            let bias = [(); 2].map(|()| rng.random_range(0.99..1.01));
            let mut block = |block: usize| {
                clock += 0.02;
                let speed = (block + 1) as f64 * (1.0 + 0.5 * clock.sin());
                [bias[0], bias[1] * slowdown(block)].map(|own| {
                    let noise: f64 = (0..3).map(|_| rng.random_range(-0.03..0.03)).sum();
                    let hold_up = if rng.random_ratio(1, 12) { rng.random_range(1.0..5.0) } else { 1.0 };
                    speed * own * (1.0 + noise) * hold_up
                })
            };
            (0..passes).map(|_| (0..blocks).map(&mut block).collect()).collect()
        };
        (0..batches).map(|_| batch()).collect()
    }

    fn count_of_400(shape: (usize, usize, usize), slowdown: f64, holds: impl Fn(Interval) -> bool) -> usize {
        (0..400).filter(|&seed| holds(ratio(&timings(seed, shape, |_| slowdown)).unwrap().bounds)).count()
    }

    #[test]
    fn the_interval_misses_the_truth_at_most_5_times_in_100() {
        for shape in [(16, 6, 1), (8, 1, 12), (4, 1, 40), (4, 1, 1)] {
            let misses = count_of_400(shape, 1.3, |bounds| !(bounds.low..=bounds.high).contains(&1.3));
            // 20 are allowed, and two standard errors of 400 trials are 9.
            assert!(misses <= 29, "{misses} of 400 for {shape:?}");
        }
    }

    #[test]
    fn a_hundred_pairs_find_a_slowdown_of_5_percent_9_times_in_10() {
        for shape in [(16, 6, 1), (8, 1, 12)] {
            let found = count_of_400(shape, 1.05, |bounds| bounds.low > 1.0);
            assert!(found >= 360, "{found} of 400 for {shape:?}");
        }
    }

    #[test]
    fn it_is_the_ratio_of_the_totals() {
        // Of 1 + 2 + 3 + 4 units, the last four are doubled.
        let found = ratio(&timings(1, (16, 20, 4), |block| if block == 3 { 2.0 } else { 1.0 })).unwrap();
        assert!((found.value - 1.4).abs() < 0.02, "{found:?}");
    }
}
