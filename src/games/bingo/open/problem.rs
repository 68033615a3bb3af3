//! Open-card bingo as a problem for the harness.

use std::fmt;

use super::Position;
use super::position::result;
use crate::base::solver::Problem;
use crate::games::bingo::rules::Winner;
use crate::games::bingo::{Cell, Cells, Rules, Seat};

/// To find who wins a position with perfect play, and after each call from it.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenBingo {
    pub(super) rules: Rules,
}

/// Who wins a position, and which calls win or draw for the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(crate) winner: Winner,
    pub(crate) winning: Cells,
    drawing: Cells,
}

impl OpenBingo {
    /// The cards are taken to be open, whatever `rules` say.
    pub fn new(rules: Rules) -> Self {
        Self { rules }
    }
}

impl Analysis {
    /// Who wins with perfect play; `None` for a draw.
    pub fn winner(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.winner == Winner::of(seat))
    }

    /// From the winner after each call, which is not asked for if the game is over.
    pub(super) fn of(
        position: &Position,
        rules: Rules,
        mut winner_after: impl FnMut(Cell) -> Winner,
    ) -> Self {
        if let Some(winner) = result(position.called, &position.lines(), rules) {
            return Self { winner, winning: Cells::default(), drawing: Cells::default() };
        }
        let mover = position.turn();
        let mut calls =
            |wanted| (!position.called).iter().filter(|&call| winner_after(call) == wanted).collect();
        let (winning, drawing): (Cells, Cells) = (calls(Winner::of(mover)), calls(Winner::Draw));
        let winner = match (winning.is_empty(), drawing.is_empty()) {
            (false, _) => Winner::of(mover),
            (true, false) => Winner::Draw,
            (true, true) => Winner::of(mover.other()),
        };
        Self { winner, winning, drawing }
    }

    /// The calls that keep a win, or else a draw. A lost position has none.
    pub(crate) fn holding(&self) -> Cells {
        if self.winning.is_empty() { self.drawing } else { self.winning }
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, with {} winning and {} drawing calls",
            self.winner,
            self.winning.len(),
            self.drawing.len()
        )
    }
}

impl Problem for OpenBingo {
    type Case = Position;
    type Output = Analysis;
    type Answer = Analysis;

    fn answer(&self, _: &Position, analysis: &Analysis) -> Result<Analysis, String> {
        Ok(*analysis)
    }

    /// A later position has fewer ways to go on.
    fn simpler(&self, position: &Position) -> Vec<Position> {
        (!position.called).iter().map(|call| position.after(call)).collect()
    }
}
