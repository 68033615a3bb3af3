//! Numbers the C(n,2)·2ⁿ⁻² boards of n cells.

use crate::base::error::{Result, error};
use crate::games::coins::board::Layout;
use crate::games::coins::{Board, Size};

/// 6×6 already has 10¹³ boards.
const MAX_CELLS: usize = 36;

pub(super) fn total(size: Size) -> Result<u64> {
    let cells = size.area();
    if cells > MAX_CELLS {
        return Err(error!(
            Limit,
            "{size} has too many boards to list; exhaustive takes at most {MAX_CELLS} cells"
        ));
    }
    Ok(((cells * (cells - 1) / 2) as u64) << (cells - 2))
}

/// The high bits of `index` choose the coins' cells, and the low bits are the other cells' walls.
pub(super) fn board(size: Size, index: u64) -> Board {
    let (mut first, mut second) = ((index >> (size.area() - 2)) as usize, 1);
    while first >= second {
        first -= second;
        second += 1;
    }
    let with_gap = |bits: u64, at: usize| bits >> at << (at + 1) | bits & ((1 << at) - 1);
    let walls = with_gap(with_gap(index, first), second);
    let mut layout = Layout::open(size);
    for row in 0..size.rows() {
        layout.walls.0[row + 1] = ((walls >> (row * size.cols())) as u32) << 1 & size.row_bits();
    }
    layout.with_coins([size.cell(first), size.cell(second)])
}
