//! The 32 ways to rearrange a card that turn lines into lines.
//!
//! Rows may be permuted in the eight ways that keep opposite rows opposite; the columns follow them,
//! directly or reversed; and the card may be transposed.

use std::sync::LazyLock;

use crate::games::bingo::cells::CELLS;
use crate::games::bingo::{Cell, Cells};

const SYMMETRIES: usize = 32;

/// The low bits of an image, which hold its symmetry's number.
const TAG_BITS: u32 = 5;

/// A mark set under every symmetry. Each image is tagged, so that one minimum finds both the canonical
/// set and the way to it; and signed, as every processor has a vector minimum for that.
#[derive(Clone, Copy)]
pub(super) struct Images([i32; SYMMETRIES]);

/// One of those.
#[derive(Clone, Copy, Default)]
pub(super) struct Image(u32);

pub(super) struct Symmetries {
    /// The images of each possible content of each row.
    rows: [[Images; 32]; 5],
    /// For each symmetry, the one that undoes it.
    inverses: [usize; SYMMETRIES],
}

pub(super) static SYMMETRY: LazyLock<Symmetries> = LazyLock::new(Symmetries::new);

impl Symmetries {
    fn new() -> Self {
        let moved = |symmetry: usize, cell: usize| {
            let (outer, inner) =
                [(0, 1), (0, 3), (4, 1), (4, 3), (1, 0), (1, 4), (3, 0), (3, 4)][symmetry % 8];
            let order = [outer, inner, 2, 4 - inner, 4 - outer];
            let (row, col) = (order[cell / 5], order[cell % 5]);
            let col = if symmetry & 8 == 0 { col } else { 4 - col };
            if symmetry & 16 == 0 { 5 * row + col } else { 5 * col + row }
        };
        let image = |symmetry, cells: Cells| {
            cells.iter().map(|cell| 1 << moved(symmetry, cell.index())).sum::<i32>() << TAG_BITS
                | symmetry as i32
        };
        let of_row = |row: usize| {
            std::array::from_fn(|bits| {
                Images(std::array::from_fn(|symmetry| image(symmetry, Cells((bits as u32) << (5 * row)))))
            })
        };
        let inverse = |symmetry| {
            let undoes = |&other: &usize| (0..CELLS).all(|cell| moved(other, moved(symmetry, cell)) == cell);
            (0..SYMMETRIES).find(undoes).expect("the symmetries form a group")
        };
        Self { rows: std::array::from_fn(of_row), inverses: std::array::from_fn(inverse) }
    }

    #[inline(always)]
    pub(super) fn images(&self, cells: Cells) -> Images {
        let mut images = Images([0; SYMMETRIES]);
        for (row, table) in self.rows.iter().enumerate() {
            images = images.joined(&table[cells.0 as usize >> (5 * row) & 31]);
        }
        images
    }

    /// The images of a set with one more cell.
    #[inline(always)]
    pub(super) fn with(&self, images: Images, cell: Cell) -> Images {
        images.joined(&self.rows[cell.index() / 5][1 << (cell.index() % 5)])
    }

    /// Takes `cells`, which are named as in an image, back to the set of which it is one.
    #[inline(always)]
    pub(super) fn taken_back(&self, image: Image, cells: Cells) -> Cells {
        let inverse = self.inverses[image.0 as usize % SYMMETRIES];
        let mut back = 0;
        for (row, table) in self.rows.iter().enumerate() {
            back |= table[cells.0 as usize >> (5 * row) & 31].0[inverse];
        }
        Cells(back.cast_unsigned() >> TAG_BITS)
    }
}

impl Images {
    #[inline(always)]
    fn joined(mut self, other: &Self) -> Self {
        for (symmetry, image) in self.0.iter_mut().enumerate() {
            *image |= other.0[symmetry];
        }
        self
    }

    /// The least image, which stands for them all.
    #[inline(always)]
    pub(super) fn canonical(&self) -> Cells {
        self.least().set()
    }

    #[inline(always)]
    pub(super) fn least(&self) -> Image {
        let mut least = i32::MAX;
        for &image in &self.0 {
            least = least.min(image);
        }
        Image(least.cast_unsigned())
    }
}

impl Image {
    #[inline(always)]
    pub(super) fn set(self) -> Cells {
        Cells(self.0 >> TAG_BITS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_32_and_each_keeps_the_lines() {
        let distinct: std::collections::HashSet<_> =
            SYMMETRY.images(Cells(0b10_00111)).0.map(|image| image >> TAG_BITS).into();
        assert_eq!(distinct.len(), 32);
        for line in Cells::LINES {
            assert!(
                SYMMETRY
                    .images(line)
                    .0
                    .iter()
                    .all(|image| Cells::LINES.contains(&Cells(image.cast_unsigned() >> TAG_BITS)))
            );
        }
    }
}
