//! Random walls, and coins to put among them.

use crate::base::seed::Rng;
use crate::games::coins::board::Layout;
use crate::games::coins::{Board, Cell, Press, Size};

/// These boards are promised to stay the same for a seed in every release: keep the draws as they are.
pub(crate) fn uniform(size: Size, walls: f64, rng: &mut Rng) -> Board {
    let coins = two_of(size.area(), rng).map(|index| size.cell(index));
    scatter(size, walls, rng).with_coins(coins)
}

/// Two different numbers below `count`.
fn two_of(count: usize, rng: &mut Rng) -> [usize; 2] {
    let (first, second) = (rng.below(count), rng.below(count - 1));
    [first, second + usize::from(second >= first)]
}

/// Each cell a wall with chance `walls`.
pub(crate) fn scatter(size: Size, walls: f64, rng: &mut Rng) -> Layout {
    if walls >= 1.0 {
        return Layout::solid(size);
    }
    let threshold = (walls * 2f64.powi(64)) as u64;
    let mut layout = Layout::open(size);
    for three_rows in layout.walls.0[1..=size.rows()].chunks_mut(3) {
        let bits = tosses(threshold, rng);
        for (index, row) in three_rows.iter_mut().enumerate() {
            *row = (bits >> (21 * index)) as u32 & size.row_bits();
        }
    }
    layout
}

/// 64 bits, each set with chance `threshold / 2⁶⁴`. Each bit compares a random fraction of its own with
/// the threshold, one binary digit a draw, so about eight draws decide them all.
fn tosses(mut threshold: u64, rng: &mut Rng) -> u64 {
    let (mut below, mut undecided) = (0, u64::MAX);
    while undecided != 0 && threshold != 0 {
        let differs = rng.bits() & undecided;
        below |= differs * (threshold >> 63);
        undecided ^= differs;
        threshold <<= 1;
    }
    below
}

/// Scattered walls inside a border in which each cell is open with chance `gaps`.
pub(crate) fn rim(size: Size, walls: f64, gaps: f64, rng: &mut Rng) -> Layout {
    let (mut layout, border) = (scatter(size, walls, rng), scatter(size, 1.0 - gaps, rng));
    for row in 1..=size.rows() {
        let edge = size.rim_bits(row);
        layout.walls.0[row] = layout.walls.0[row] & !edge | border.walls.0[row] & edge;
    }
    layout
}

/// A depth-first maze on the odd rows and columns, with ways dug out to the edge.
pub(crate) fn maze(size: Size, rng: &mut Rng) -> Layout {
    let [room_rows, room_cols] = [size.rows(), size.cols()].map(|side| (side - 1) / 2);
    if room_rows == 0 || room_cols == 0 {
        return scatter(size, 0.3, rng);
    }
    let random_room = |rng: &mut Rng| Cell::new(1 + 2 * rng.below(room_rows), 1 + 2 * rng.below(room_cols));
    let mut layout = Layout::solid(size);
    let mut path = vec![random_room(rng)];
    while let Some(&room) = path.last() {
        layout.walls.set(room, false);
        let beyond = |press| room.towards(press).towards(press);
        let mut presses = Press::ALL;
        rng.shuffle(&mut presses);
        match presses
            .into_iter()
            .find(|&press| layout.walls.has(beyond(press)) && size.exits(beyond(press)) == 0)
        {
            Some(press) => {
                layout.walls.set(room.towards(press), false);
                path.push(beyond(press));
            }
            None => drop(path.pop()),
        }
    }
    for _ in 0..rng.between(1, 3) {
        let (mut cell, press) = (random_room(rng), rng.pick(&Press::ALL));
        while size.contains(cell.towards(press)) {
            cell = cell.towards(press);
        }
        while layout.walls.has(cell) {
            layout.walls.set(cell, false);
            cell = cell.towards(press.opposite());
        }
    }
    layout
}

/// `most` if it is thin already, and otherwise one or two of its rows or columns.
pub(crate) fn thin_size(most: Size, rng: &mut Rng) -> Size {
    match (most.rows().min(most.cols()), rng.between(1, 2), rng.chance(0.5)) {
        (1 | 2, ..) => most,
        (_, rows, true) => Size::of(rows, most.cols()),
        (_, cols, false) => Size::of(most.rows(), cols),
    }
}

/// Puts the coins on floor away from the edge, or as near to that as the layout allows.
pub(crate) fn coins_inside(layout: Layout, rng: &mut Rng) -> Board {
    let size = layout.size;
    let is_inner = |cell: &Cell| size.exits(*cell) == 0;
    // Guessing nearly always works, and is far cheaper than listing the cells.
    for _ in 0..8 {
        let coins = two_of(size.area(), rng).map(|index| size.cell(index));
        if coins.iter().all(|coin| is_inner(coin) && !layout.walls.has(*coin)) {
            return layout.with_coins(coins);
        }
    }
    let mut cells: Vec<Cell> = layout.floor().into_iter().filter(is_inner).collect();
    if cells.len() < 2 {
        cells = size.cells().filter(is_inner).collect();
    }
    if cells.len() < 2 {
        cells = size.cells().collect();
    }
    layout.with_coins(two_of(cells.len(), rng).map(|index| cells[index]))
}
