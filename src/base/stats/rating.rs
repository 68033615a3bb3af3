//! One rating for each player of a round robin: that at which Elo's curve predicts the points it took.

use super::elo::{Elo, expected_score};
use super::{Interval, Pairs};

const ROUNDS: usize = 300;

/// No rating is sought further from the field than this.
const FARTHEST: f64 = 5000.0;

/// Ratings with a mean of 0. Each meeting has two players' indices, and the first one's results.
///
/// A player's bounds are the ratings that the bounds of its points would give, against the others as rated.
pub(crate) fn ratings(players: usize, meetings: &[([usize; 2], Pairs)]) -> Vec<Elo> {
    let mut records = vec![Record::default(); players];
    for &([a, b], pairs) in meetings.iter().filter(|(_, pairs)| pairs.count() > 0) {
        let Elo { estimate, bounds } = pairs.elo();
        let [low, score, high] = [bounds.low, estimate, bounds.high].map(expected_score);
        let variance = (score - low).max(high - score).powi(2);
        records[a].add(b, score, variance);
        records[b].add(a, 1.0 - score, variance);
    }
    let mut ratings = vec![0.0; players];
    for _ in 0..ROUNDS {
        for (player, record) in records.iter().enumerate() {
            ratings[player] = record.rating_for(record.points, &ratings);
        }
        let mean = ratings.iter().sum::<f64>() / players as f64;
        ratings.iter_mut().for_each(|rating| *rating -= mean);
    }
    let bounded = |(record, &estimate): (&Record, &f64)| {
        let [low, high] = [-1.0, 1.0]
            .map(|side| record.rating_for(record.points + side * record.squared_reach.sqrt(), &ratings));
        Elo { estimate, bounds: Interval { low: low.min(estimate), high: high.max(estimate) } }
    };
    records.iter().zip(&ratings).map(bounded).collect()
}

#[derive(Clone, Default)]
struct Record {
    opponents: Vec<usize>,
    /// Its shares of the points, added up.
    points: f64,
    squared_reach: f64,
}

impl Record {
    fn add(&mut self, opponent: usize, score: f64, squared_reach: f64) {
        self.opponents.push(opponent);
        self.points += score;
        self.squared_reach += squared_reach;
    }

    /// By bisection.
    fn rating_for(&self, points: f64, ratings: &[f64]) -> f64 {
        if self.opponents.is_empty() {
            return 0.0;
        }
        let (mut low, mut high) = (-FARTHEST, FARTHEST);
        while high - low > 1e-4 {
            let middle = (low + high) / 2.0;
            let expected: f64 =
                self.opponents.iter().map(|&other| expected_score(middle - ratings[other])).sum();
            (low, high) = if expected < points { (middle, high) } else { (low, middle) };
        }
        low
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::stats::elo::tests::pairs_at;

    #[test]
    fn the_bounds_cover_the_true_ratings_at_least_95_times_in_100() {
        let (truth, mut covered) = ([60.0, 0.0, -60.0], 0);
        for seed in 0..100 {
            let meeting = |[a, b]: [usize; 2]| {
                let mut pairs = Pairs::default();
                pairs_at(truth[a] - truth[b], 9 * seed + (a + b) as u64)
                    .take(400)
                    .for_each(|kind| pairs.0[kind] += 1);
                ([a, b], pairs)
            };
            for (Elo { bounds, .. }, truth) in
                ratings(3, &[[0, 1], [0, 2], [1, 2]].map(meeting)).into_iter().zip(truth)
            {
                assert!(bounds.high - bounds.low < 40.0, "{bounds:?}");
                covered += u32::from((bounds.low..=bounds.high).contains(&truth));
            }
        }
        assert!(covered >= 285, "{covered} of 300");
    }
}
