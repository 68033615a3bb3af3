//! The fast path, for boards in exact judge format. Whatever it does not take is left to the forgiving reader.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u8x32};

use crate::games::coins::board::Layout;
use crate::games::coins::{Board, Cell, Size};

/// The size on the first line of `text`, and that line's length.
#[inline]
pub(super) fn size(text: &[u8]) -> Option<(Size, usize)> {
    let number = |text: &[u8], end: u8| match *text {
        [ones @ b'1'..=b'9', next, ..] if next == end => Some((ones - b'0', 2)),
        [tens @ b'1'..=b'2', ones @ b'0'..=b'9', next, ..] if next == end => {
            Some((10 * (tens - b'0') + ones - b'0', 3))
        }
        _ => None,
    };
    let (rows, first) = number(text, b' ')?;
    let (cols, second) = number(&text[first..], b'\n')?;
    Some((Size::new(rows.into(), cols.into()).ok()?, first + second))
}

/// The board whose rows start `text`, and their length. Another size must follow, or they might be too few.
pub(super) fn board(text: &[u8], board_size: Size) -> Option<(Board, usize)> {
    let length = board_size.rows() * (board_size.cols() + 1);
    size(text.get(length..)?)?;
    Some((dispatch!(Level::new(), simd => rows(simd, text, board_size))?, length))
}

#[inline(always)]
fn rows<S: Simd>(simd: S, text: &[u8], size: Size) -> Option<Board> {
    let (cells, mut layout) = ((1u32 << size.cols()) - 1, Layout::open(size));
    let (mut coins, mut coin_rows, mut is_clean) = ([0u32; 32], 0u32, true);
    for row in 0..size.rows() {
        let bytes = text[row * (size.cols() + 1)..].first_chunk::<32>()?;
        let line = u8x32::load_array_ref(simd, bytes);
        let walls = line.simd_eq(b'#').to_bitmask() as u32 & cells;
        let floor = line.simd_eq(b'.').to_bitmask() as u32 & cells;
        coins[row] = line.simd_eq(b'o').to_bitmask() as u32 & cells;
        coin_rows |= u32::from(coins[row] != 0) << row;
        is_clean &= (walls | floor | coins[row] == cells) & (bytes[size.cols()] == b'\n');
        layout.walls.0[row + 1] = walls << 1;
    }
    if !is_clean || coins.iter().map(|row| row.count_ones()).sum::<u32>() != 2 {
        return None;
    }
    let (first_row, last_row) = (coin_rows.trailing_zeros() as usize, coin_rows.ilog2() as usize);
    let first = Cell::new(first_row, coins[first_row].trailing_zeros() as usize);
    Some(layout.with_coins([first, Cell::new(last_row, coins[last_row].ilog2() as usize)]))
}
