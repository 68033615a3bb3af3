//! A match between two players: pairs of games on one deal, with the seats swapped.

use std::ops::ControlFlow;

use super::bot::Forfeit;
use super::engines::Log;
use super::referee::Bots;
use super::{Pairing, Seat, Tally};
use crate::error::Result;
use crate::harness::Seed;
use crate::harness::parallel::{self, Completion, Progress};
use crate::stats::{Decision, Pairs, Sprt};

/// A sequential test looks after every pair at first, and then whenever the pairs have grown by one
/// part in this many, so that looking does not cost more than playing.
const LOOKS: u64 = 1000;

/// A match's results. The arrays hold player A's count, and then B's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Duel {
    /// Games won by play.
    pub(crate) wins: [u64; 2],
    pub(crate) draws: u64,
    pub(crate) forfeits: [u64; 2],
    /// By A's points. A forfeit gives the point to the other side.
    pub(crate) pairs: Pairs,
    pub(crate) decision: Option<Decision>,
}

impl Duel {
    /// Plays up to `pairs` pairs. A is the first player of `pairing`.
    pub(crate) fn play(
        pairing: &Pairing,
        seed: Seed,
        pairs: u64,
        test: Option<Sprt>,
        progress: Progress<'_>,
    ) -> Result<(Self, Completion)> {
        let (swapped, rules) = (pairing.swapped(), pairing.rules);
        let size = |start: u64| {
            if test.is_some() { (start / LOOKS).clamp(1, pairing.batch_size()) } else { pairing.batch_size() }
        };
        let starts = std::iter::successors(Some(0), |&start| Some(start + size(start)))
            .take_while(|&start| start < pairs);
        let half_points: [u8; 256] = std::array::from_fn(|code| {
            super::tally::Ending(code as u8).winner(rules).half_points(Seat::First)
        });

        let mut total = Self::default();
        let completion = parallel::until(
            starts.map(|start| start..pairs.min(start + size(start))),
            |(log, bots): &mut (Log, Bots), games| {
                log.reset(false);
                pairing.play(seed, games.clone(), log, bots)?;
                swapped.play(seed, games, log, bots)?;
                let (a_first, b_first) = log.endings.split_at(log.endings.len() / 2);
                let mut pairs = Pairs::default();
                for (one, two) in a_first.iter().zip(b_first) {
                    pairs.0[usize::from(
                        half_points[usize::from(one.0)] + 2 - half_points[usize::from(two.0)],
                    )] += 1;
                }
                Ok((pairs, Tally::of(a_first, rules), Tally::of(b_first, rules), bots.take_forfeits()))
            },
            |(pairs, a_first, b_first, forfeits)| {
                forfeits.into_iter().for_each(Forfeit::file);
                total.absorb(pairs, &a_first, &b_first);
                progress(2 * pairs.count());
                total.decision = test.and_then(|test| test.decision(&total.pairs));
                Ok(if total.decision.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        )?;
        Ok((total, completion))
    }

    fn absorb(&mut self, pairs: Pairs, a_first: &Tally, b_first: &Tally) {
        for side in 0..2 {
            self.wins[side] += a_first.wins[side] + b_first.wins[1 - side];
            self.forfeits[side] += a_first.forfeits[side] + b_first.forfeits[1 - side];
        }
        self.draws += a_first.draws + b_first.draws;
        self.pairs.0.iter_mut().zip(pairs.0).for_each(|(total, more)| *total += more);
    }

    pub(crate) fn games(&self) -> u64 {
        2 * self.pairs.count()
    }
}
