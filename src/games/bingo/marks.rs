//! A card's marks, with the fullness of all twelve lines kept up to date in one word.

use super::cells::CELLS;
use super::{Cell, Cells};

/// A bit for each of [`Cells::LINES`].
const LINE_BITS: u32 = 12;
const ALL_LINES: u64 = (1 << LINE_BITS) - 1;

/// Multiplying by this copies a set of lines into all five levels.
const EVERY_LEVEL: u64 = 0x0001_0010_0100_1001;

/// The lines through each cell, in every level. Padded so that a masked index needs no bounds test.
const LINES_THROUGH: [u64; 32] = {
    let (mut lines, mut at) = ([0; 32], 0);
    while at < CELLS * 12 {
        let (cell, line) = (at / 12, at % 12);
        lines[cell] |= (Cells::LINES[line].contains(Cell::ALL[cell]) as u64 * EVERY_LEVEL) << line;
        at += 1;
    }
    lines
};

/// The cells of every set of lines, six lines at a time.
const CELLS_OF: [[Cells; 64]; 2] = {
    let (mut cells, mut at) = ([[Cells(0); 64]; 2], 0);
    while at < 64 * 12 {
        let (set, line) = (at / 12, at % 12);
        cells[line / 6][set].0 |= Cells::LINES[line].0 * (set as u32 >> (line % 6) & 1);
        at += 1;
    }
    cells
};

/// The marked cells of one card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    cells: Cells,
    /// Five sets of lines, lowest bits first: those with at least one mark, two marks, and so on.
    levels: u64,
}

impl Marks {
    /// These marks and one more; `cell` must be unmarked.
    #[inline]
    pub(crate) fn with(self, cell: Cell) -> Self {
        let promoted = (self.levels << LINE_BITS | ALL_LINES) & LINES_THROUGH[cell.index() % 32];
        Self { cells: self.cells | cell.into(), levels: self.levels | promoted }
    }

    /// The marked cells.
    #[inline]
    pub fn marked(self) -> Cells {
        self.cells
    }

    /// The cells that may still be called.
    #[inline]
    pub fn unmarked(self) -> Cells {
        !self.cells
    }

    /// How many lines are complete.
    #[inline]
    pub fn lines(self) -> u8 {
        self.level(5).count_ones() as u8
    }

    /// The lines with at least `marks` marks, from 1 to 5.
    #[inline]
    pub(crate) fn level(self, marks: u32) -> u16 {
        (self.levels >> (LINE_BITS * (marks - 1)) & ALL_LINES) as u16
    }

    /// The incomplete lines that have the most marks.
    #[inline]
    pub(crate) fn fullest_lines(self) -> u16 {
        let complete = u64::from(self.level(5)) * EVERY_LEVEL;
        let incomplete = (self.levels << LINE_BITS | ALL_LINES) & (ALL_LINES * EVERY_LEVEL) & !complete;
        (incomplete >> ((incomplete | 1).ilog2() / LINE_BITS * LINE_BITS)) as u16
    }

    /// The unmarked cells on a set of lines.
    #[inline]
    pub(crate) fn unmarked_on(self, lines: u16) -> Cells {
        (CELLS_OF[0][usize::from(lines) % 64] | CELLS_OF[1][usize::from(lines >> 6) % 64]) & self.unmarked()
    }
}

impl From<Cells> for Marks {
    fn from(cells: Cells) -> Self {
        cells.iter().fold(Self::default(), Self::with)
    }
}
