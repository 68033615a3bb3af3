//! The strategy trait and the built-in strategies. To add one, write its file and list it in
//! `player::BUILT_IN`.

pub(super) mod greedy;
pub(super) mod optimal;
pub(super) mod peek;
pub(super) mod perfect;
pub(super) mod random;
pub(super) mod scan;
mod scores;
pub(super) mod weighted;

use super::card::Links;
use super::{Cell, Cells, Marks, Seat};

/// A way of choosing calls. One definition serves the `plain` and `bitboard` engines and, unless it
/// peeks, the exact analysis.
pub trait Strategy: Send + Sync {
    /// The name in tables and on the command line.
    fn name(&self) -> &str;

    /// The cells of its own card that it would call; one of them is drawn uniformly. Marked cells are
    /// ignored, and an empty set means any cell. The result must depend on `view` alone.
    fn choices(&self, view: &View<'_>) -> Cells;

    /// Replaces each set of marks by the choices for it, and says whether it did. A strategy that reads a large table
    /// does many at once, so that the loads overlap.
    #[doc(hidden)]
    fn choose_for_all(&self, _marked: &mut [Cells]) -> bool {
        false
    }

    /// Whether it looks at the other card. It then needs open cards, and has no exact analysis.
    fn peeks(&self) -> bool {
        false
    }

    /// Whether it tells cells apart only by their lines' marks, never by their order. Its exact
    /// analysis is then about ten times as fast; a false claim makes that analysis wrong.
    fn is_symmetric(&self) -> bool {
        false
    }
}

/// What a strategy sees on its turn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// The marks on its own card.
    pub own: Marks,
    /// Where it sits.
    pub seat: Seat,
    /// The other card, for a strategy that [peeks](Strategy::peeks).
    pub other: Option<OtherCard<'a>>,
}

impl View<'_> {
    /// The strategy's choices, made legal and never empty.
    #[inline(always)]
    pub(crate) fn choices_of(&self, strategy: &(impl Strategy + ?Sized)) -> Cells {
        let choices = strategy.choices(self) & self.own.unmarked();
        if choices.is_empty() { self.own.unmarked() } else { choices }
    }
}

/// The opponent's card, as seen from one's own.
#[derive(Clone, Copy, Debug)]
pub struct OtherCard<'a> {
    pub(crate) marks: Marks,
    pub(crate) links: &'a Links,
}

impl OtherCard<'_> {
    /// Its marks.
    pub fn marks(&self) -> Marks {
        self.marks
    }

    /// Where it holds the number that one's own card holds at `own`.
    #[inline]
    pub fn cell_of(&self, own: Cell) -> Cell {
        self.links[own.index()]
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::base::seed::Seed;
    use crate::games::bingo::card::reversed;

    /// Mark sets of every size short of a full card.
    pub(crate) fn some_marks(index: u64) -> Cells {
        let mut cells = Cell::ALL;
        Seed(1).rng(index).shuffle(&mut cells);
        cells[..index as usize % 25].iter().copied().collect()
    }

    fn score(marked: Cells, cell: Cell) -> i32 {
        Cells::LINES.iter().filter(|line| line.contains(cell)).map(|&line| 1 << (line & marked).len()).sum()
    }

    #[test]
    fn the_tuned_strategies_match_their_definitions() {
        for index in 0..20_000 {
            let marked = some_marks(index);
            let mut links = Cell::ALL;
            Seed(2).rng(index).shuffle(&mut links);
            let theirs: Cells = marked.iter().map(|cell| links[cell.index()]).collect();
            assert_eq!(reversed(&reversed(&links)), links);
            let other = Some(OtherCard { marks: theirs.into(), links: &links });
            let view = View { own: marked.into(), seat: Seat::First, other };

            let incomplete = || Cells::LINES.into_iter().filter(|&line| (line & marked).len() < 5);
            let most = incomplete().map(|line| (line & marked).len()).max().unwrap();
            let fullest = || {
                incomplete()
                    .filter(|&line| (line & marked).len() == most)
                    .flat_map(|line| (line & !marked).iter())
            };

            assert_eq!(view.own.lines(), marked.lines());
            assert_eq!(random::Random.choices(&view), !marked);
            assert_eq!(scan::Scan.choices(&view), fullest().take(1).collect());
            assert_eq!(greedy::Greedy.choices(&view), fullest().collect());
            assert_eq!(weighted::Weighted.choices(&view), (!marked).best_by(|cell| score(marked, cell)));
            let lead = |cell: Cell| score(marked, cell) - score(theirs, links[cell.index()]);
            assert_eq!(peek::Peek.choices(&view), (!marked).best_by(lead));
        }
    }
}
