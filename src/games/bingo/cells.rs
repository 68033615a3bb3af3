//! The 25 cells of a card, sets of them, and the 12 lines.

use std::ops::{BitAnd, BitOr, Not};

/// Cells on a card, and so also numbers in the game.
pub(crate) const CELLS: usize = 25;

/// A position on a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u8);

impl Cell {
    pub(crate) const ALL: [Self; CELLS] = {
        let (mut all, mut index) = ([Self(0); CELLS], 0);
        while index < CELLS {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    /// Its index in reading order, from 0 to 24.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of cells. It iterates in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(pub(crate) u32);

impl Cells {
    /// The whole card.
    pub const ALL: Self = Self((1 << CELLS) - 1);

    /// The rows, the columns, `\` and `/`.
    pub const LINES: [Self; 12] = {
        let (mut lines, mut index) = ([Self(0); 12], 0);
        while index < 5 {
            lines[index] = Self(0b11111 << (5 * index));
            lines[5 + index] = Self(0b00001_00001_00001_00001_00001 << index);
            lines[10].0 |= 1 << (6 * index);
            lines[11].0 |= 1 << (4 + 4 * index);
            index += 1;
        }
        lines
    };

    /// Whether `cell` is in the set.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 == 1
    }

    /// The number of cells.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no cell.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The cells, in reading order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| Cell(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }

    /// The cell with `rank` others before it; `rank` must be below the length.
    #[inline]
    pub(crate) fn nth(self, rank: usize) -> Cell {
        Cell((0..rank).fold(self.0, |bits, _| bits & (bits - 1)).trailing_zeros() as u8)
    }

    /// Those of the cells that have the highest `score`.
    pub fn best_by<T: Ord>(self, mut score: impl FnMut(Cell) -> T) -> Self {
        let (mut best, mut cells) = (None, Self::default());
        for cell in self.iter() {
            let score = Some(score(cell));
            match score.cmp(&best) {
                std::cmp::Ordering::Greater => (best, cells) = (score, cell.into()),
                std::cmp::Ordering::Equal => cells = cells | cell.into(),
                std::cmp::Ordering::Less => {}
            }
        }
        cells
    }

    /// How many lines lie wholly in the set.
    #[inline]
    pub(crate) fn lines(self) -> u8 {
        Self::LINES.iter().map(|&line| u8::from(self & line == line)).sum()
    }
}

impl From<Cell> for Cells {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self(1 << cell.0)
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::default(), |set, cell| set | cell.into())
    }
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Cells {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}
