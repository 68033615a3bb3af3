//! A match between two players: pairs of games on one deal, with the seats swapped.

use std::ops::{ControlFlow, Range};

use super::bot::Forfeit;
use super::engines::Log;
use super::referee::Bots;
use super::tally::Ending;
use super::{Pairing, Rules, Seat, Tally};
use crate::base::error::Result;
use crate::base::parallel::{self, Completion};
use crate::base::seed::Seed;
use crate::base::stats::Pairs;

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
}

impl Duel {
    pub(crate) fn games(&self) -> u64 {
        2 * self.pairs.count()
    }

    /// The results of the same deals with A first, and with B first.
    fn of(a_first: &[Ending], b_first: &[Ending], rules: Rules, half_points: &[u8; 256]) -> Self {
        let mut pairs = Pairs::default();
        for (one, two) in a_first.iter().zip(b_first) {
            pairs.0[usize::from(half_points[usize::from(one.0)] + 2 - half_points[usize::from(two.0)])] += 1;
        }
        let (a_first, b_first) = (Tally::of(a_first, rules), Tally::of(b_first, rules));
        Self {
            wins: [0, 1].map(|side| a_first.wins[side] + b_first.wins[1 - side]),
            draws: a_first.draws + b_first.draws,
            forfeits: [0, 1].map(|side| a_first.forfeits[side] + b_first.forfeits[1 - side]),
            pairs,
        }
    }
}

/// Plays the numbered `pairs`, and hands `take` the results batch by batch. A is the first player of
/// `pairing`. For a sequential test, the batches end at the points where it looks.
/// If it `is_recording`, the games come too, as CSV rows.
pub(crate) fn play(
    pairing: &Pairing,
    seed: Seed,
    pairs: Range<u64>,
    is_sequential: bool,
    is_recording: bool,
    mut take: impl FnMut(Duel, &[u8]) -> Result<ControlFlow<()>> + Send,
) -> Result<Completion> {
    let (swapped, rules) = (pairing.swapped(), pairing.rules);
    let most = pairing.batch_size(is_recording);
    let size = |start: u64| {
        if is_sequential { (start / LOOKS).clamp(1, most) } else { most }
    };
    let starts = std::iter::successors(Some(pairs.start), |&start| Some(start + size(start)))
        .take_while(|&start| start < pairs.end);
    let half_points = std::array::from_fn(|code| Ending(code as u8).winner(rules).half_points(Seat::First));
    parallel::until(
        starts.map(|start| start..pairs.end.min(start + size(start))),
        |(log, bots): &mut (Log, Bots), games| {
            log.reset(is_recording);
            let mut rows = Vec::new();
            for seating in [pairing, &swapped] {
                seating.play(seed, games.clone(), log, bots)?;
                if let Some(games) = &mut log.games {
                    rows.extend(super::record::rows(&std::mem::take(games), Some(seating.names())));
                }
            }
            let (a_first, b_first) = log.endings.split_at(log.endings.len() / 2);
            Ok((Duel::of(a_first, b_first, rules, &half_points), rows, bots.take_forfeits()))
        },
        |(duel, rows, forfeits)| {
            forfeits.into_iter().for_each(Forfeit::file);
            take(duel, &rows)
        },
    )
}
