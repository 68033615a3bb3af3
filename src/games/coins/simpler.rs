//! The shrinking steps for a board.
//!
//! Simpler means fewer cells, then fewer walls, then coins earlier in reading order. Every candidate is
//! strictly simpler, so shrinking ends.

use std::collections::HashSet;
use std::ops::Range;

use super::board::Layout;
use super::generators::mixed;
use super::geometry::MAX_SIDE;
use super::{Board, Cell, Press, Size};
use crate::base::seed::Seed;

/// How many unrelated small boards are offered once no edit of the board itself still fails.
const FRESH_BOARDS: u64 = 1500;

pub(crate) fn simpler(board: &Board) -> Vec<Board> {
    let mut smaller = corridors(board);
    smaller.extend(without_rows(board));
    smaller.extend(without_rows(&board.transposed()).map(|board| board.transposed()));
    smaller.sort_by_key(|board| board.size().area());

    let mut seen = HashSet::new();
    (smaller.into_iter())
        .chain(without_walls(board))
        .chain(with_a_coin_moved(board))
        .chain(fresh(board))
        .filter(|candidate| complexity(candidate) < complexity(board) && seen.insert(candidate.clone()))
        .collect()
}

fn complexity(board: &Board) -> (usize, usize, [Cell; 2]) {
    (board.size().area(), board.layout().walls.count(), board.coins())
}

/// The smallest boards of the same depth. A fault in the limit survives no other step, since removing
/// anything from a board changes its depth.
fn corridors(board: &Board) -> Vec<Board> {
    let Some(depth) = board.depth().presses() else { return Vec::new() };
    (1..=depth.min(MAX_SIDE - 2))
        .filter(|&length| length == depth || (10..=12).contains(&length))
        .flat_map(|length| {
            let mut layout = Layout::open(Size::of(1, length + 2));
            layout.toggle(Cell::new(0, length + 1));
            let corridor = layout.with_coins([Cell::new(0, length - 1), Cell::new(0, length)]);
            [corridor.clone(), corridor.mirrored(), corridor.transposed(), corridor.transposed().flipped()]
        })
        .collect()
}

fn without_rows(board: &Board) -> impl Iterator<Item = Board> {
    let rows = board.size().rows();
    let spans = std::iter::successors(Some(rows - 1), |&span| Some(span / 2)).take_while(|&span| span > 0);
    spans.flat_map(move |span| {
        let starts = (0..=rows - span).filter(move |start| start % span == 0 || start + span == rows);
        starts.filter_map(move |start| without(board, start..start + span))
    })
}

/// Drops some rows. A coin in them moves to the nearest row that is left.
fn without(board: &Board, dropped: Range<usize>) -> Option<Board> {
    let size = Size::new(board.size().rows() - dropped.len(), board.size().cols()).ok()?;
    let old_row = |row| if row < dropped.start { row } else { row + dropped.len() };
    let new_row =
        |row: usize| row.min(dropped.start).max(row.saturating_sub(dropped.len())).min(size.rows() - 1);
    let layout = Layout::from_fn(size, |cell| board.is_wall(Cell::new(old_row(cell.row()), cell.col())));
    let [a, b] = board.coins().map(|coin| Cell::new(new_row(coin.row()), coin.col()));
    (a != b).then(|| layout.with_coins([a, b]))
}

fn without_walls(board: &Board) -> impl Iterator<Item = Board> {
    let walls: Vec<Cell> = board.size().cells().filter(|&cell| board.is_wall(cell)).collect();
    let spans = std::iter::successors(Some(walls.len()), |&span| {
        Some(span / 4 + usize::from(span == 2 || span == 3))
    });
    let groups: Vec<Vec<Cell>> = spans
        .take_while(|&span| span > 0)
        .flat_map(|span| walls.chunks(span).map(<[Cell]>::to_vec))
        .collect();
    groups.into_iter().map(|group| {
        let mut layout = *board.layout();
        group.into_iter().for_each(|wall| layout.toggle(wall));
        layout.with_coins(board.coins())
    })
}

/// A coin moves a step or to the start of its row or column, and takes the place of any wall there.
fn with_a_coin_moved(board: &Board) -> impl Iterator<Item = Board> {
    let [a, b] = board.coins();
    [(a, b), (b, a)].into_iter().flat_map(move |(coin, other)| {
        let jumps = [Cell::new(0, coin.col()), Cell::new(coin.row(), 0)];
        let indices = jumps.into_iter().chain(Press::ALL.map(|press| coin.towards(press)));
        indices
            .filter(move |&index| board.size().contains(index) && index != other)
            .map(move |index| board.layout().with_coins([index, other]))
    })
}

/// Telling boards with fewer cells, smallest first. They lead out of a dead end that edits cannot leave.
fn fresh(board: &Board) -> Vec<Board> {
    let area = board.size().area();
    let mut boards: Vec<Board> = (0..FRESH_BOARDS)
        .filter_map(|index| mixed::smaller_than(area, &mut Seed(area as u64).rng(index)))
        .collect();
    boards.sort_by_key(complexity);
    boards
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::coins::{Family, Recipe};

    #[test]
    #[ignore = "a slow sweep"]
    fn candidates_are_valid_boards_and_the_smallest_has_none() {
        let boards = Recipe::new(Family::Mixed).generator(Seed(1)).unwrap();
        for candidate in (0..30).flat_map(|index| simpler(&boards.board(index * 50))) {
            assert_eq!(candidate.to_string().parse::<Board>().unwrap(), candidate);
        }
        assert_eq!(simpler(&"1 2\noo".parse().unwrap()), []);
    }

    #[test]
    fn corridors_keep_the_depth() {
        let board: Board = "2 5\n#o#o#\n#...#\n".parse().unwrap();
        assert!(corridors(&board).iter().map(|corridor| corridor.depth().presses()).eq([Some(4); 4]));
    }
}
