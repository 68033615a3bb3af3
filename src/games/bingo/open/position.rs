//! A deal, and what has been called on it.

use crate::base::seed::Rng;
use crate::games::bingo::card::Links;
use crate::games::bingo::game::Game;
use crate::games::bingo::rules::Winner;
use crate::games::bingo::{Cell, Cells, Rules, Seat};

/// A point in a game with open cards. Numbers are known by their cells on the first card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// From the first card to the second.
    pub(crate) links: Links,
    pub(crate) called: Cells,
}

impl Position {
    /// The start of a game on two uniformly shuffled cards.
    pub fn dealt(rng: &mut Rng) -> Self {
        Self::of(&Game::dealt(Rules::default(), rng))
    }

    pub(crate) fn of(game: &Game) -> Self {
        Self { links: game.links()[0], called: game.marked(Seat::First) }
    }

    /// The position once this cell of the first card has been called too.
    #[must_use]
    pub(crate) fn after(self, call: Cell) -> Self {
        Self { called: self.called | call.into(), ..self }
    }

    pub(crate) fn turn(&self) -> Seat {
        Seat::after(self.called.len())
    }

    /// The lines of each card, as cells of the first.
    pub(super) fn lines(&self) -> [[Cells; 12]; 2] {
        let linked_cells =
            |line: Cells| Cells::ALL.iter().filter(|cell| line.contains(self.links[cell.index()])).collect();
        [Cells::LINES, Cells::LINES.map(linked_cells)]
    }
}

/// The result, if the game is over once these cells have been called.
#[inline]
pub(super) fn result(called: Cells, lines: &[[Cells; 12]; 2], rules: Rules) -> Option<Winner> {
    if !rules.may_end_after(called.len()) {
        return None;
    }
    let has_finished = |lines: &[Cells; 12]| {
        let mut complete = 0;
        for &line in lines {
            complete += u8::from(line & called == line);
        }
        complete >= rules.lines
    };
    let finished = [has_finished(&lines[0]), has_finished(&lines[1])];
    (finished[0] || finished[1]).then(|| rules.winner(called.len(), finished))
}
