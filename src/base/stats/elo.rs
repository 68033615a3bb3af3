//! Elo from pairs of games. The two games of a pair share a deal, so the pair is the unit of evidence.

use super::{Interval, Z_95, wilson};

/// How many pairs scored 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pairs(pub(crate) [u64; 5]);

/// Each kind of pair's score, as a share of the points.
pub(super) const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A difference in strength, with its 95% bounds. All three are always finite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Elo {
    pub(crate) estimate: f64,
    pub(crate) bounds: Interval,
}

pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

impl Pairs {
    pub(crate) fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    fn average(&self, of: impl Fn(f64) -> f64) -> f64 {
        SCORES.iter().zip(self.0).map(|(&score, pairs)| of(score) * pairs as f64).sum::<f64>()
            / self.count() as f64
    }

    /// The share of the points, from 0 to 1.
    pub(crate) fn score(&self) -> f64 {
        if self.count() == 0 { 0.5 } else { self.average(|score| score) }
    }

    pub(crate) fn elo(&self) -> Elo {
        let (pairs, mean) = (self.count(), self.score());
        let variance = if pairs == 0 { 0.0 } else { self.average(|score| (score - mean).powi(2)) };
        let (low, high) = if variance > 0.0 {
            let reach = Z_95 * (variance / pairs as f64).sqrt();
            (mean - reach, mean + reach)
        } else {
            // Every pair came out alike. Other results may still have any share that Wilson allows.
            let unseen = wilson(0, pairs).high;
            (mean * (1.0 - unseen), mean + unseen * (1.0 - mean))
        };
        // A clean sweep has no finite Elo, so scores stop half a game short of one.
        let margin = 0.25 / pairs.max(1) as f64;
        let elo = |score: f64| {
            400.0 * (score.clamp(margin, 1.0 - margin) / (1.0 - score.clamp(margin, 1.0 - margin))).log10()
        };
        Elo { estimate: elo(mean), bounds: Interval { low: elo(low), high: elo(high) } }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Draws pairs for a player who is `elo` ahead, where the first seat wins most games.
    pub(crate) fn pairs_at(elo: f64, seed: u64) -> impl Iterator<Item = usize> {
        let (mut rng, score) = (Xoshiro256PlusPlus::seed_from_u64(seed), expected_score(elo));
        std::iter::repeat_with(move || {
            [score + 0.2, score - 0.2]
                .into_iter()
                .map(|chance| 2 * usize::from(rng.random_bool(chance)))
                .sum()
        })
    }

    #[test]
    fn it_matches_fastchess() {
        for (pairs, estimate, bar) in
            [([34, 54, 63, 64, 75], 55.58, 27.65), ([332, 433, 498, 333, 334], -8.64, 10.33)]
        {
            let elo = Pairs(pairs).elo();
            assert!((elo.estimate - estimate).abs() < 0.006, "{elo:?}");
            assert!(((elo.bounds.high - elo.bounds.low) / 2.0 - bar).abs() < 0.006, "{elo:?}");
        }
    }

    #[test]
    fn one_sided_results_have_finite_bounds_of_some_width() {
        for pairs in
            [[0; 5], [0, 0, 0, 0, 50], [50, 0, 0, 0, 0], [0, 0, 50, 0, 0], [1, 0, 0, 0, 1], [0, 0, 0, 0, 1]]
        {
            let Elo { estimate, bounds } = Pairs(pairs).elo();
            assert!(
                bounds.low.is_finite() && bounds.high.is_finite() && bounds.low < bounds.high,
                "{pairs:?}"
            );
            assert!((bounds.low..=bounds.high).contains(&estimate));
        }
    }

    #[test]
    fn the_intervals_cover_95_times_in_100() {
        let (mut by_elo, mut by_wilson) = (0, 0);
        for seed in 0..4000 {
            let mut pairs = Pairs::default();
            pairs_at(40.0, seed).take(500).for_each(|kind| pairs.0[kind] += 1);
            let (bounds, sweeps) = (pairs.elo().bounds, wilson(pairs.0[4], 500));
            by_elo += u32::from((bounds.low..=bounds.high).contains(&40.0));
            by_wilson +=
                u32::from((sweeps.low..=sweeps.high).contains(&(expected_score(40.0).powi(2) - 0.04)));
        }
        // Four standard errors of 4,000 trials are 55.
        assert!(
            by_elo.abs_diff(3800) <= 55 && by_wilson.abs_diff(3800) <= 55,
            "{by_elo} and {by_wilson} of 4,000"
        );
    }
}
