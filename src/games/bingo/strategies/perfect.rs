//! Perfect play with open cards.
//!
//! It solves the position at every turn, and keeps the best result. Short of a win, it leaves the fewest replies that
//! hold, and a natural-looking one counts for more. `peek`'s score decides between calls that are still equal.

use super::scores::{highest_scoring, lead};
use super::{OtherCard, Strategy, View};
use crate::games::bingo::card::reversed;
use crate::games::bingo::open::{Position, Table};
use crate::games::bingo::rules::Winner;
use crate::games::bingo::{Cell, Cells, Rules, Seat};

/// How many more replies it counts for if `weighted`, or `peek`, would find one that holds.
const NATURAL_WEIGHT: usize = 1;

pub(crate) struct Perfect(pub(crate) Rules);

impl Strategy for Perfect {
    fn name(&self) -> &str {
        "perfect"
    }

    fn choices(&self, view: &View<'_>) -> Cells {
        let Some(other) = view.other else { return Cells::ALL };
        let (position, on_first_card) = match view.seat {
            Seat::First => (Position { links: *other.links, called: view.own.marked() }, Cell::ALL),
            Seat::Second => {
                (Position { links: reversed(other.links), called: other.marks.marked() }, *other.links)
            }
        };
        let table = Table::of(&position, self.0);
        let back = reversed(other.links);
        view.own.unmarked().best_by(|cell| {
            let next = position.after(on_first_card[cell.index()]);
            let winner = table.winner(next.called);
            let holding = table.analysis(&next).holding();
            let escapes = match holding.len() {
                _ if winner == Winner::of(view.seat) => 0,
                // The game is over, so no mistake can follow.
                0 => usize::MAX,
                replies => {
                    let (theirs, ours) = (
                        other.marks.with(other.cell_of(cell)),
                        OtherCard { marks: view.own.with(cell), links: &back },
                    );
                    let holds = |reply: Cell| holding.contains(on_first_card[ours.cell_of(reply).index()]);
                    let natural = [None, Some(&ours)].map(|seen| highest_scoring(theirs, seen));
                    replies
                        + NATURAL_WEIGHT
                            * natural.into_iter().filter(|replies| replies.iter().any(holds)).count()
                }
            };
            (winner.half_points(view.seat), std::cmp::Reverse(escapes), lead(view.own, &other, cell))
        })
    }

    fn peeks(&self) -> bool {
        true
    }
}
