//! How games ended, one at a time and in total.

use super::cells::CELLS;
use super::rules::Winner;
use super::{Rules, Seat};
use crate::base::stats::{Interval, share, wilson};

/// How one game ended, in a byte, so that a vector can hold many: the number of calls in the low five
/// bits, then a bit for each finished card. The top bit marks a forfeit by the seat whose bit is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending(pub(crate) u8);

impl Ending {
    pub(crate) const FINISHED: [u8; 2] = [1 << 5, 1 << 6];
    const FORFEIT: u8 = 1 << 7;

    #[inline]
    pub(crate) fn new(calls: usize, finished: [bool; 2]) -> Self {
        Self(
            calls as u8
                | (u8::from(finished[0]) * Self::FINISHED[0])
                | (u8::from(finished[1]) * Self::FINISHED[1]),
        )
    }

    pub(crate) fn forfeit(seat: Seat) -> Self {
        Self(Self::FORFEIT | Self::FINISHED[seat as usize])
    }

    pub(crate) fn calls(self) -> usize {
        usize::from(self.0 % 32)
    }

    fn finished(self) -> [bool; 2] {
        Self::FINISHED.map(|bit| self.0 & bit != 0)
    }

    pub(crate) fn forfeited_by(self) -> Option<Seat> {
        (self.0 & Self::FORFEIT != 0).then(|| Seat::BOTH[usize::from(self.finished()[1])])
    }

    pub(crate) fn winner(self, rules: Rules) -> Winner {
        self.forfeited_by()
            .map_or_else(|| rules.winner(self.calls(), self.finished()), |seat| Winner::of(seat.other()))
    }
}

/// The results of many games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won by play; those won by the other side's forfeit are not among them.
    pub(crate) wins: [u64; 2],
    pub(crate) draws: u64,
    pub(crate) forfeits: [u64; 2],
    pub(crate) both_finished: u64,
    /// Games played to the end, by their number of calls.
    pub(crate) lengths: [u64; CELLS + 1],
}

impl Tally {
    pub(crate) fn of(endings: &[Ending], rules: Rules) -> Self {
        // Two tables, so that equal neighbours do not wait on one counter.
        let mut counts = [[0u32; 256]; 2];
        endings.iter().enumerate().for_each(|(at, ending)| counts[at % 2][usize::from(ending.0)] += 1);

        let mut tally = Self::default();
        for code in 0..=u8::MAX {
            let (ending, games) =
                (Ending(code), counts.iter().map(|table| u64::from(table[usize::from(code)])).sum::<u64>());
            match (games, ending.forfeited_by()) {
                (0, _) => {}
                (_, Some(seat)) => tally.forfeits[seat as usize] += games,
                (_, None) => {
                    match ending.winner(rules) {
                        Winner::Draw => tally.draws += games,
                        winner => tally.wins[winner as usize] += games,
                    }
                    tally.both_finished += games * u64::from(ending.finished() == [true; 2]);
                    tally.lengths[ending.calls()] += games;
                }
            }
        }
        tally
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        let add = |totals: &mut [u64], more: &[u64]| {
            totals.iter_mut().zip(more).for_each(|(total, more)| *total += more)
        };
        add(&mut self.wins, &other.wins);
        add(&mut self.forfeits, &other.forfeits);
        add(&mut self.lengths, &other.lengths);
        self.draws += other.draws;
        self.both_finished += other.both_finished;
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.wins.iter().chain(&self.forfeits).sum::<u64>() + self.draws
    }

    /// How many of them `seat` won.
    pub fn wins(&self, seat: Seat) -> u64 {
        self.wins[seat as usize]
    }

    /// How many were drawn.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// In how many both cards finished at the same count, whoever the tie rule then favoured.
    pub fn both_finished(&self) -> u64 {
        self.both_finished
    }

    /// The mean number of calls in a game.
    pub fn mean_calls(&self) -> f64 {
        let calls: u64 = (0..).zip(self.lengths).map(|(calls, games)| calls * games).sum();
        share(calls, self.lengths.iter().sum())
    }

    pub(crate) fn win_rate(&self, seat: Seat) -> f64 {
        share(self.wins(seat), self.games())
    }

    pub(crate) fn win_interval(&self, seat: Seat) -> Interval {
        wilson(self.wins(seat), self.games())
    }
}
