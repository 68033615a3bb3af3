//! The ratio of two contestants' total times, from runs made in turns.
//!
//! Both run each block of cases back to back, so the machine's drift cancels in their ratio. The interval is the
//! jackknife's, leaving out one batch at a time, as each is set up afresh.
//!
//! A machine also holds up a run now and then, on either side alike. While the outliers are that few and that even,
//! they are pulled in, as in Huber's estimator. Otherwise they may be a program's own slow runs, which belong in its
//! total: the ratio is then that of the plain sums, and the times are called uneven.

use super::Interval;
use super::student::quantile;

/// How many deviations from its block's centre a log-ratio may lie before it is pulled in.
const CLIP: f64 = 1.5;

/// Added to each side of an interval, for what no repetition shows, such as where the code lies in memory.
const UNSEEN: f64 = 0.005;

/// The normal deviation for each unit of median absolute deviation.
const MAD_TO_DEVIATION: f64 = 1.4826;

/// Outliers that make up more of a contestant's time than this are too much to put down to the machine.
const MAX_NOISE: f64 = 0.1;

/// How many standard errors the two sides' outliers may differ by, if the machine caused both.
const CHANCE_ERRORS: f64 = 3.0;

/// The centre of the clipped log-ratios has settled after this many rounds.
const HUBER_ROUNDS: usize = 8;

/// For each block of cases, the baseline's time and the other contestant's.
pub(crate) type PairedPass = Vec<[f64; 2]>;

/// A value with its interval, of 95% or more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) bounds: Interval,
}

/// A ratio of total times.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio {
    pub(crate) estimate: Estimate,
    /// Whether some runs took far longer than others, in a way that the machine does not explain.
    pub(crate) is_uneven: bool,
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

pub(crate) fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len();
    values.sum::<f64>() / count as f64
}

/// The second contestant's time over the baseline's. Every pass must have the same blocks, and there
/// must be two batches and a block. The interval misses with the chance `miss`.
pub(crate) fn ratio(batches: &[Vec<PairedPass>], miss: f64) -> Option<Ratio> {
    let passes: Vec<&PairedPass> = batches.iter().flatten().collect();
    let blocks = passes.first().map_or(0, |pass| pass.len());
    if batches.len() < 2 || blocks == 0 {
        return None;
    }

    let steps = passes
        .windows(2)
        .flat_map(|two| (0..blocks).map(|block| (log_ratio(two[0], block) - log_ratio(two[1], block)).abs()));
    let reach = CLIP * MAD_TO_DEVIATION * median(steps) / 2f64.sqrt() + f64::EPSILON;
    let clipped = jackknife(batches, miss, |passes| log_of_clipped_totals(passes, reach));
    let plain = jackknife(batches, miss, log_of_totals);

    let outliers = outliers(&passes, reach);
    let is_little = outliers.iter().all(|side| side.share <= MAX_NOISE);
    // The calmer side shows how much the machine does.
    let chance = CHANCE_ERRORS * 2f64.sqrt() * outliers[0].error.min(outliers[1].error);
    if is_little && (plain.value / clipped.value).ln().abs() <= chance + 2.0 * UNSEEN {
        return Some(Ratio { estimate: clipped, is_uneven: false });
    }
    let mut estimate = plain;
    // If the plain sums cannot rule out the clipped ratio, the machine may be the cause after all.
    if (plain.bounds.low..=plain.bounds.high).contains(&clipped.value) {
        estimate.bounds.low = plain.bounds.low.min(clipped.bounds.low);
        estimate.bounds.high = plain.bounds.high.max(clipped.bounds.high);
    }
    Some(Ratio { estimate, is_uneven: true })
}

/// The ratio whose logarithm `logarithm_of` takes from any passes.
fn jackknife(
    batches: &[Vec<PairedPass>],
    miss: f64,
    logarithm_of: impl Fn(&[&PairedPass]) -> f64,
) -> Estimate {
    let without = |left_out: Option<usize>| {
        let kept = batches.iter().enumerate().filter(|&(batch, _)| Some(batch) != left_out);
        logarithm_of(&kept.flat_map(|(_, passes)| passes).collect::<Vec<_>>())
    };
    let estimates: Vec<f64> = (0..batches.len()).map(|batch| without(Some(batch))).collect();
    let middle = mean(estimates.iter().copied());
    let variance = (batches.len() - 1) as f64 * mean(estimates.iter().map(|value| (value - middle).powi(2)));
    Estimate::from_logarithm(without(None), quantile(batches.len() - 1, miss) * variance.sqrt() + UNSEEN)
}

fn log_ratio(pass: &PairedPass, block: usize) -> f64 {
    (pass[block][1] / pass[block][0]).ln()
}

fn total(passes: &[&PairedPass], side: usize) -> f64 {
    passes.iter().copied().flatten().map(|times| times[side]).sum()
}

fn log_of_totals(passes: &[&PairedPass]) -> f64 {
    (total(passes, 1) / total(passes, 0)).ln()
}

/// The mean of a block's log-ratios, with each pulled to within `reach` of that mean.
fn centre(passes: &[&PairedPass], block: usize, reach: f64) -> f64 {
    let ratios: Vec<f64> = passes.iter().map(|pass| log_ratio(pass, block)).collect();
    let mut centre = median(ratios.iter().copied());
    for _ in 0..HUBER_ROUNDS {
        centre = mean(ratios.iter().map(|ratio| ratio.clamp(centre - reach, centre + reach)));
    }
    centre
}

/// Blocks count by their share of the time.
fn log_of_clipped_totals(passes: &[&PairedPass], reach: f64) -> f64 {
    let mut totals = [0.0; 2];
    for block in 0..passes[0].len() {
        let baseline = median(passes.iter().map(|pass| pass[block][0]));
        totals[0] += baseline;
        totals[1] += baseline * centre(passes, block, reach).exp();
    }
    (totals[1] / totals[0]).ln()
}

/// The time that clipping takes off one contestant's runs, as a share of its total.
#[derive(Clone, Copy, Default)]
struct Outliers {
    share: f64,
    /// The standard error of that share.
    error: f64,
}

/// The baseline's, and the other contestant's.
fn outliers(passes: &[&PairedPass], reach: f64) -> [Outliers; 2] {
    let totals = [total(passes, 0), total(passes, 1)];
    let mut sides = [Outliers::default(); 2];
    for block in 0..passes[0].len() {
        let centre = centre(passes, block, reach);
        for [baseline, other] in passes.iter().map(|pass| pass[block]) {
            let excess =
                [baseline - other * (reach - centre).exp(), other - baseline * (reach + centre).exp()];
            for side in 0..2 {
                let share = excess[side].max(0.0) / totals[side];
                sides[side].share += share;
                sides[side].error = sides[side].error.hypot(share);
            }
        }
    }
    sides
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Batches, passes in each, and blocks.
    type Layout = (usize, usize, usize);

    /// Timings from a machine that drifts by half, with 3% noise, one run in twelve held up to twofold, and up to 1%
    /// of bias in each set-up. Block `b` takes `b + 1` units, times what `own_times` draws for each contestant.
    fn timings(
        seed: u64,
        (batches, passes, blocks): Layout,
        own_times: impl Fn(usize, &mut Xoshiro256PlusPlus) -> [f64; 2],
    ) -> Vec<Vec<PairedPass>> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut clock = 0.0f64;
        let mut batch = || {
            let bias = [(); 2].map(|()| rng.random_range(0.99..1.01));
            let mut block = |block: usize| {
                clock += 0.02;
                let speed = (block + 1) as f64 * (1.0 + 0.5 * clock.sin());
                let own = own_times(block, &mut rng);
                [0, 1].map(|side| {
                    let noise: f64 = (0..3).map(|_| rng.random_range(-0.03..0.03)).sum();
                    let hold_up = if rng.random_ratio(1, 12) { rng.random_range(1.0..2.0) } else { 1.0 };
                    speed * own[side] * bias[side] * (1.0 + noise) * hold_up
                })
            };
            (0..passes).map(|_| (0..blocks).map(&mut block).collect()).collect()
        };
        (0..batches).map(|_| batch()).collect()
    }

    fn count_of_400(
        layout: Layout,
        own_times: impl Fn(usize, &mut Xoshiro256PlusPlus) -> [f64; 2],
        holds: impl Fn(Ratio) -> bool,
    ) -> usize {
        (0..400).filter(|&seed| holds(ratio(&timings(seed, layout, &own_times), 0.05).unwrap())).count()
    }

    fn misses(truth: f64) -> impl Fn(Ratio) -> bool {
        move |Ratio { estimate, .. }| !(estimate.bounds.low..=estimate.bounds.high).contains(&truth)
    }

    #[test]
    #[ignore = "a slow sweep"]
    fn the_interval_misses_the_truth_at_most_5_times_in_100() {
        for layout in [(16, 6, 1), (8, 1, 12), (4, 1, 40), (4, 1, 1)] {
            let misses = count_of_400(layout, |_, _| [1.0, 1.3], misses(1.3));
            // 20 are allowed, and two standard errors of 400 trials are 9.
            assert!(misses <= 29, "{misses} of 400 for {layout:?}");
        }
    }

    #[test]
    #[ignore = "a slow sweep"]
    fn a_hundred_pairs_find_a_slowdown_of_5_percent_8_times_in_10() {
        for layout in [(16, 6, 1), (8, 1, 12)] {
            let found = count_of_400(layout, |_, _| [1.0, 1.05], |ratio| ratio.estimate.bounds.low > 1.0);
            assert!(found >= 320, "{found} of 400 for {layout:?}");
        }
    }

    #[test]
    #[ignore = "a slow sweep"]
    fn a_programs_own_slow_runs_count_in_full() {
        // Each side's usual time, and how many runs in 100 take how much longer.
        for sides in [
            [(5.0, 0, 0.0), (4.0, 20, 30.0)],
            [(4.0, 20, 30.0), (5.0, 0, 0.0)],
            [(1.0, 0, 0.0), (0.9, 5, 20.0)],
            [(1.0, 10, 9.0), (0.95, 20, 9.0)],
            [(1.0, 0, 0.0), (0.1, 50, 3.0)],
        ] {
            let means = sides.map(|(default, share, more)| default + more * f64::from(share) / 100.0);
            let draw = |_, rng: &mut Xoshiro256PlusPlus| {
                sides.map(
                    |(default, share, more)| {
                        if rng.random_ratio(share, 100) { default + more } else { default }
                    },
                )
            };
            let misses = count_of_400((16, 16, 1), draw, misses(means[1] / means[0]));
            // The same tolerance as above, with 3 in 100 more for the skew of such sums.
            assert!(misses <= 41, "{misses} of 400 for {sides:?}");
            assert!(count_of_400((16, 16, 1), draw, |ratio| ratio.is_uneven) >= 380, "{sides:?}");
        }
    }

    #[test]
    fn it_is_the_ratio_of_the_totals() {
        // Of 1 + 2 + 3 + 4 units, the last four are doubled.
        let found =
            ratio(&timings(1, (16, 20, 4), |block, _| [1.0, if block == 3 { 2.0 } else { 1.0 }]), 0.05)
                .unwrap();
        assert!((found.estimate.value - 1.4).abs() < 0.02, "{found:?}");
    }
}
