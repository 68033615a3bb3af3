//! Boards that no number of presses can solve, by construction.

use super::layouts::{coins_inside, rim, scatter};
use crate::base::error::{Result, error};
use crate::base::seed::Rng;
use crate::games::coins::board::Layout;
use crate::games::coins::{Board, Cell, Size};

/// Every board up to 3×3 can be solved, and every longer one has room for a ledge.
pub(crate) fn fits(size: Size) -> bool {
    size.rows().max(size.cols()) >= 4
}

pub(super) fn check(size: Size) -> Result<()> {
    fits(size)
        .then_some(())
        .ok_or_else(|| error!(Usage, "every {size} board can be solved; an unsolvable one needs a side of 4"))
}

pub(crate) fn board(size: Size, walls: f64, rng: &mut Rng) -> Board {
    if size.rows().min(size.cols()) >= 3 && rng.chance(0.5) {
        return sealed(size, walls, rng);
    }
    let transpose = size.cols() < 4 || size.rows() >= 4 && rng.chance(0.5);
    let size = if transpose { size.transposed() } else { size };
    let board =
        if size.cols() >= 5 && rng.chance(0.8) { twins(size, walls, rng) } else { ledge(size, walls, rng) };
    let board = if rng.chance(0.5) { board.flipped() } else { board };
    if transpose { board.transposed() } else { board }
}

/// No gap in the border.
pub(crate) fn sealed(size: Size, walls: f64, rng: &mut Rng) -> Board {
    coins_inside(rim(size, walls, 0.0, rng), rng)
}

/// Two identical shafts side by side, open at the top, with the coins at the same place in each.
fn twins(size: Size, walls: f64, rng: &mut Rng) -> Board {
    let width = rng.between(1, (size.cols() - 3) / 2);
    let left = rng.between(1, size.cols() - 2 * width - 2);
    let right = rng.between(left + width + 1, size.cols() - width - 1);
    let (row, col) = (rng.below(size.rows()), rng.below(width));
    let pattern = scatter(size, walls, rng);
    let layout = Layout::from_fn(size, |cell| {
        match [left, right].into_iter().find(|&start| (start..start + width).contains(&cell.col())) {
            Some(start) => {
                let is_way_out = cell.col() - start == col && cell.row() <= row;
                !is_way_out && pattern.walls.has(Cell::new(cell.row(), cell.col() - start))
            }
            None => {
                [left - 1, left + width, right - 1, right + width].contains(&cell.col())
                    || pattern.walls.has(cell)
            }
        }
    });
    layout.with_coins([left, right].map(|start| Cell::new(row, start + col)))
}

/// A stretch of the top row, walled at both ends and below: the coins can only merge or fall together.
fn ledge(size: Size, walls: f64, rng: &mut Rng) -> Board {
    let first = rng.between(1, size.cols() - 3);
    let last = rng.between(first + 1, size.cols() - 2);
    let pattern = scatter(size, walls, rng);
    let layout = Layout::from_fn(size, |cell| match cell.row() {
        0 if (first..=last).contains(&cell.col()) => false,
        0 | 1 if (first - 1..=last + 1).contains(&cell.col()) => true,
        _ => pattern.walls.has(cell),
    });
    let left = rng.between(first, last - 1);
    layout.with_coins([Cell::new(0, left), Cell::new(0, rng.between(left + 1, last))])
}
