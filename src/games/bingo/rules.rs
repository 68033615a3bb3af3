//! The rule options, and how they decide a game.

use crate::base::error::{Result, error};
use crate::base::named::named_enum;

use super::cells::CELLS;

named_enum! {
    /// An index in the calling order.
    pub enum Seat as "seat" {
        /// Makes the odd calls.
        First = "first",
        /// Makes the even calls.
        Second = "second",
    }
}

impl Seat {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// Who calls when `calls` have been made.
    #[inline]
    pub(crate) fn after(calls: usize) -> Self {
        Self::BOTH[calls % 2]
    }

    #[inline]
    pub(crate) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

named_enum! {
    /// When lines are counted.
    #[non_exhaustive]
    pub enum Check as "check" {
        /// After the second player's call, or when the numbers run out
        Round = "round",
        /// After every call
        Call = "call",
    }
}

named_enum! {
    /// What happens when both cards finish at one count.
    #[non_exhaustive]
    pub enum Ties as "tie rule" {
        /// The first player wins
        First = "first",
        /// Nobody wins
        Draw = "draw",
        /// Whoever made the last call wins; needs --check call
        Caller = "caller",
    }
}

named_enum! {
    /// What a player may see.
    #[non_exhaustive]
    pub enum Cards as "card rule" {
        /// Both cards
        Open = "open",
        /// Their own card only
        Hidden = "hidden",
    }
}

named_enum! {
    /// A finished game's result.
    pub(crate) enum Winner as "winner" {
        /// The first player.
        First = "first",
        /// The second player.
        Second = "second",
        /// Neither.
        Draw = "draw",
    }
}

impl Winner {
    pub(crate) fn of(seat: Seat) -> Self {
        [Self::First, Self::Second][seat as usize]
    }

    /// 2 for a win, 1 for a draw and 0 for a loss.
    pub(crate) fn half_points(self, seat: Seat) -> u8 {
        2 * u8::from(self == Self::of(seat)) + u8::from(self == Self::Draw)
    }
}

/// The fewest marks that can complete each number of lines.
const MIN_MARKS: [usize; 13] = [0, 5, 9, 12, 14, 16, 17, 19, 21, 23, 24, 25, 25];

/// The rules of a game. The default is five lines, counted each round, ties to the first player, and
/// open cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) lines: u8,
    pub(crate) check: Check,
    pub(crate) ties: Ties,
    pub(crate) cards: Cards,
}

impl Default for Rules {
    fn default() -> Self {
        Self { lines: 5, check: Check::Round, ties: Ties::First, cards: Cards::Open }
    }
}

impl Rules {
    /// Rules under which `lines` lines finish a card.
    ///
    /// # Errors
    /// If `lines` is not from 1 to 12, or ties go to the caller while lines are counted by the round.
    pub fn new(lines: u8, check: Check, ties: Ties, cards: Cards) -> Result<Self> {
        if !(1..=12).contains(&lines) {
            return Err(error!(Usage, "lines must be from 1 to 12, not {lines}"));
        }
        if ties == Ties::Caller && check == Check::Round {
            return Err(error!(
                Usage,
                "ties cannot go to the caller while lines are counted by the round, as a round has two callers"
            ));
        }
        Ok(Self { lines, check, ties, cards })
    }

    /// How many lines finish a card.
    pub fn lines(self) -> u8 {
        self.lines
    }

    /// When lines are counted.
    pub fn check(self) -> Check {
        self.check
    }

    /// What happens when both cards finish at one count.
    pub fn ties(self) -> Ties {
        self.ties
    }

    /// What a player may see.
    pub fn cards(self) -> Cards {
        self.cards
    }

    /// Whether lines are counted once `calls` have been made.
    #[inline]
    pub(crate) fn counts_after(self, calls: usize) -> bool {
        self.check == Check::Call || calls.is_multiple_of(2) || calls == CELLS
    }

    /// Whether a game can end after this many calls. The fast engines count lines only then.
    #[inline]
    pub(crate) fn may_end_after(self, calls: usize) -> bool {
        calls >= MIN_MARKS[usize::from(self.lines)] && self.counts_after(calls)
    }

    /// The first count that sees a card which has its lines after `calls`.
    pub(crate) fn next_count(self, calls: usize) -> usize {
        calls + usize::from(!self.counts_after(calls))
    }

    /// The length of a game whose cards would have their lines after these calls, and which have them then.
    pub(crate) fn ending_of(self, finishes: [usize; 2]) -> (usize, [bool; 2]) {
        let calls = self.next_count(finishes[0].min(finishes[1]));
        (calls, finishes.map(|finish| finish <= calls))
    }

    /// The result when a count after `calls` finds these cards finished; at least one must be.
    pub(crate) fn winner(self, calls: usize, finished: [bool; 2]) -> Winner {
        match (finished, self.ties) {
            ([true, false], _) | ([true, true], Ties::First) => Winner::First,
            ([false, _], _) => Winner::Second,
            ([true, true], Ties::Draw) => Winner::Draw,
            ([true, true], Ties::Caller) => Winner::of(Seat::after(calls).other()),
        }
    }
}

impl std::fmt::Display for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { lines, check, ties, cards } = self;
        write!(f, "lines {lines}, check {check}, ties {ties}, cards {cards}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bingo::Cells;

    #[test]
    fn no_fewer_marks_complete_that_many_lines() {
        for (lines, &fewest) in MIN_MARKS.iter().enumerate() {
            let cells_of = |set: u32| {
                (0..12)
                    .filter(|line| set >> line & 1 == 1)
                    .fold(Cells(0), |all, line| all | Cells::LINES[line])
            };
            let unions = (0..1u32 << 12).filter(|set| set.count_ones() as usize == lines).map(cells_of);
            assert_eq!(unions.map(Cells::len).min(), Some(fewest), "{lines} lines");
        }
    }
}
