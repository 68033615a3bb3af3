//! The winner of every position that can follow some position.

use fearless_simd::{Level, dispatch};

use super::backward::{Pass, inner_cells};
use super::{Analysis, Position};
use crate::games::bingo::rules::Winner;
use crate::games::bingo::{Cell, Cells, Rules, Seat, Ties};

/// Four AVX2 vectors. Fewer leave more blocks to look up, and more do not fit the registers.
const VECTOR_WORDS: usize = 16;

pub(crate) struct Table {
    rules: Rules,
    /// The cell that each bit of a position's number stands for.
    free: Vec<Cell>,
    /// A bit a position: whether the player to call wins, if draws go to the first player.
    mover_wins: Vec<u64>,
    /// The same if they go to the second, where there can be any.
    mover_wins_otherwise: Option<Vec<u64>>,
}

impl Table {
    pub(crate) fn of(position: &Position, rules: Rules) -> Self {
        Self::filled_by(position, rules, |pass| dispatch!(Level::new(), _ => pass.run::<VECTOR_WORDS>()))
    }

    /// The same table, a 64-bit word at a time.
    pub(super) fn in_words(position: &Position, rules: Rules) -> Self {
        Self::filled_by(position, rules, |pass| pass.run::<1>())
    }

    fn filled_by(position: &Position, rules: Rules, run: fn(Pass<'_>) -> Vec<u64>) -> Self {
        // Near the end, some calls are taken back so that the positions fill a block.
        let count = (!position.called).len().max(inner_cells(VECTOR_WORDS));
        let free: Vec<Cell> = (!position.called).iter().chain(position.called.iter()).take(count).collect();
        let pass = |draws_go_to| run(Pass { rules, lines: position.lines(), free: &free, draws_go_to });
        let mover_wins_otherwise = (rules.ties == Ties::Draw).then(|| pass(Seat::Second));
        Self { rules, mover_wins: pass(Seat::First), mover_wins_otherwise, free }
    }

    /// With perfect play. `called` must have all the calls of the table's own position.
    pub(crate) fn winner(&self, called: Cells) -> Winner {
        let number =
            self.free.iter().rev().fold(0, |number, &cell| 2 * number + usize::from(called.contains(cell)));
        let mover = Seat::after(called.len());
        let winner =
            |bits: &[u64]| if bits[number / 64] >> (number % 64) & 1 == 1 { mover } else { mover.other() };
        match (winner(&self.mover_wins), self.mover_wins_otherwise.as_deref().map(winner)) {
            (Seat::First, Some(Seat::Second)) => Winner::Draw,
            (seat, _) => Winner::of(seat),
        }
    }

    /// Of the table's own position, or a later one.
    pub(crate) fn analysis(&self, position: &Position) -> Analysis {
        Analysis::of(position, self.rules, |call| self.winner(position.after(call).called))
    }
}
