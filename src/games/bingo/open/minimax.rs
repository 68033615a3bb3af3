//! The baseline: depth-first search that remembers each position, and stops at a winning call.

use super::position::result;
use super::{Analysis, OpenBingo, Position};
use crate::base::solver::Solver;
use crate::games::bingo::cells::CELLS;
use crate::games::bingo::rules::Winner;
use crate::games::bingo::{Cells, Rules, Seat};

pub(super) struct Minimax;

struct Search {
    rules: Rules,
    lines: [[Cells; 12]; 2],
    /// Two bits a position: 0 if it is unknown, or one more than its winner's number.
    known: Vec<u8>,
}

impl Solver<OpenBingo> for Minimax {
    fn name(&self) -> &str {
        "minimax"
    }

    fn solve(&self, &OpenBingo { rules }: &OpenBingo, position: &Position) -> Analysis {
        let mut search = Search { rules, lines: position.lines(), known: vec![0; (1 << CELLS) / 4] };
        Analysis::of(position, rules, |call| search.winner(position.after(call).called))
    }
}

impl Search {
    fn winner(&mut self, called: Cells) -> Winner {
        let (byte, shift) = (called.0 as usize / 4, 2 * (called.0 % 4));
        if let Some(number) = (self.known[byte] >> shift & 3).checked_sub(1) {
            return Winner::ALL[usize::from(number)];
        }
        let winner = result(called, &self.lines, self.rules).unwrap_or_else(|| self.after_best_call(called));
        self.known[byte] |= (winner as u8 + 1) << shift;
        winner
    }

    fn after_best_call(&mut self, called: Cells) -> Winner {
        let mover = Seat::after(called.len());
        let mut best = Winner::of(mover.other());
        for call in (!called).iter() {
            match self.winner(called | call.into()) {
                Winner::Draw => best = Winner::Draw,
                winner if winner == Winner::of(mover) => return winner,
                _ => {}
            }
        }
        best
    }
}
