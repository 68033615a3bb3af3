//! Every cell's sum of 2^marks over its lines, a byte a cell, so that the work is done in vectors.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, mask8x32, u8x32};

use crate::games::bingo::{Cell, Cells, Marks, OtherCard};

/// For each set of six lines, how many of them pass through each cell.
static COVER: [[[u8; 32]; 64]; 2] = {
    let (mut cover, mut at) = ([[[0; 32]; 64]; 2], 0);
    while at < 64 * 12 * 25 {
        let (set, line, cell) = (at / 300, at / 25 % 12, at % 25);
        cover[line / 6][set][cell] +=
            (set >> (line % 6) & 1 == 1 && Cells::LINES[line].contains(Cell::ALL[cell])) as u8;
        at += 1;
    }
    cover
};

/// The unmarked cells of highest score, less their numbers' scores on the `other` card if it is given.
#[inline(always)]
pub(super) fn highest_scoring(own: Marks, other: Option<&OtherCard<'_>>) -> Cells {
    dispatch!(Level::new(), simd => in_vectors(simd, own, other))
}

#[inline(always)]
fn in_vectors<S: Simd>(simd: S, own: Marks, other: Option<&OtherCard<'_>>) -> Cells {
    let mut leads = scores(simd, own);
    if let Some(other) = other {
        let mut linked_cells = u8x32::splat(simd, 0);
        for (cell, linked) in other.links.iter().enumerate() {
            linked_cells[cell] = linked.0;
        }
        // No unmarked cell scores over 64, so the offset keeps its difference positive.
        leads = leads + 64 - scores(simd, other.marks).swizzle_dyn(linked_cells);
    }
    let leads = mask8x32::from_bitmask(simd, own.unmarked().0.into()).select(leads, u8x32::splat(simd, 0));
    Cells(leads.simd_eq(leads.reduce_max()).to_bitmask() as u32) & own.unmarked()
}

/// Sums by level, since 2^marks = 1 + (1 + 2 + … + 2^(marks − 1)). Right for unmarked cells only: a
/// complete line is counted as if it had four marks.
#[inline(always)]
fn scores<S: Simd>(simd: S, marks: Marks) -> u8x32<S> {
    let mut sum = u8x32::splat(simd, 0);
    for count in [4, 3, 2, 1] {
        sum = sum + sum + cover(simd, marks.level(count));
    }
    sum + cover(simd, u16::MAX)
}

#[inline(always)]
fn cover<S: Simd>(simd: S, lines: u16) -> u8x32<S> {
    u8x32::load_array_ref(simd, &COVER[0][usize::from(lines) % 64])
        + u8x32::load_array_ref(simd, &COVER[1][usize::from(lines >> 6) % 64])
}

/// One cell's score, less its number's score on the other card.
pub(super) fn lead(own: Marks, other: &OtherCard<'_>, cell: Cell) -> i32 {
    let score = |marks: Marks, cell| -> i32 {
        let lines = Cells::LINES.into_iter().filter(|line| line.contains(cell));
        lines.map(|line| 1 << (line & marks.marked()).len()).sum()
    };
    score(own, cell) - score(other.marks, other.cell_of(cell))
}
