//! Sizes, cells, presses and bitboards.
//!
//! Cells are numbered inside a one-cell frame, 32 to a row, so that a step off the board is still a
//! cell and needs no bounds test.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{Error, Result, error};

/// The most rows, and the most columns.
pub(crate) const MAX_SIDE: usize = 20;

/// One more than the largest [`Cell::index`].
pub(crate) const CELL_INDEXES: usize = 1024;

/// Rows by columns: each from 1 to 20, with room for two coins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    /// 20×20.
    pub const LARGEST: Self = Self::of(MAX_SIDE, MAX_SIDE);

    /// A size, checked against the problem's bounds.
    ///
    /// # Errors
    /// If a side is not from 1 to 20, or there is only one cell.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        if ![rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(error!(
                Usage,
                "the size is {rows}x{cols}, but rows and columns must be from 1 to {MAX_SIDE}"
            ));
        }
        if rows * cols < 2 {
            return Err(error!(Usage, "a 1x1 board has no room for two coins"));
        }
        Ok(Self::of(rows, cols))
    }

    /// A size that the caller knows to be within bounds.
    pub(crate) const fn of(rows: usize, cols: usize) -> Self {
        debug_assert!(rows <= MAX_SIDE && cols <= MAX_SIDE && rows * cols >= 2);
        Self { rows: rows as u8, cols: cols as u8 }
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows()).flat_map(move |row| (0..self.cols()).map(move |col| Cell::new(row, col)))
    }

    /// Whether `cell` is on a board of this size.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.col() < self.cols()
    }

    /// The cell at `place` in reading order.
    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.cols(), index % self.cols())
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// The presses that drop a coin from `cell`, as a bit for each of [`Press::ALL`].
    #[inline]
    pub(crate) fn exits(self, cell: Cell) -> u8 {
        u8::from(cell.row() == 0)
            | u8::from(cell.row() == self.rows() - 1) << 1
            | u8::from(cell.col() == 0) << 2
            | u8::from(cell.col() == self.cols() - 1) << 3
    }

    /// The bits of a [`Plane`]'s row that lie on the board.
    #[inline]
    pub(crate) fn row_bits(self) -> u32 {
        ((1 << self.cols) - 1) << 1
    }

    /// The bits of a [`Plane`]'s row number `row`, from 1, that lie on the board's outermost ring.
    #[inline]
    pub(crate) fn rim_bits(self, row: usize) -> u32 {
        if row == 1 || row == self.rows() { self.row_bits() } else { 2 | 1 << self.cols }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `6x2`, `6,2` or `6 2`.
    fn from_str(text: &str) -> Result<Self> {
        let [rows, cols] = sides(text).ok_or_else(|| error!(Usage, "a size is ROWSxCOLS, such as 20x20"))?;
        Self::new(rows, cols)
    }
}

/// The two numbers in a size as people write it, however large.
pub(crate) fn sides(text: &str) -> Option<[usize; 2]> {
    let is_gap = |c: char| crate::base::io::lines::is_blank(c) || "xX×*,;".contains(c);
    let number = |word: &str| {
        word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(usize::MAX))
    };
    let mut words = text.split(is_gap).filter(|word| !word.is_empty());
    let sides = [number(words.next()?)?, number(words.next()?)?];
    words.next().is_none().then_some(sides)
}

/// A place on a board. Cells are ordered as they are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    /// The cell at `row` and `col`, counted from 0 at the top left.
    ///
    /// # Panics
    /// If either is 20 or more.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        assert!(row < MAX_SIDE && col < MAX_SIDE, "no board has such a cell");
        Self((((row + 1) << 5) | (col + 1)) as u16)
    }

    /// The row, from 0.
    #[inline]
    pub fn row(self) -> usize {
        usize::from(self.0 >> 5).wrapping_sub(1)
    }

    /// The column, from 0.
    #[inline]
    pub fn col(self) -> usize {
        usize::from(self.0 & 31).wrapping_sub(1)
    }

    /// The neighbour, which may lie in the frame.
    #[inline]
    pub(crate) fn towards(self, press: Press) -> Self {
        Self(self.0.wrapping_add_signed([-32, 32, -1, 1][press as usize]))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % CELL_INDEXES
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row(), self.col())
    }
}

/// One of the four buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Press {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Press {
    /// The four presses.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The first press in a mask that has a bit for each of [`ALL`](Self::ALL).
    #[inline]
    pub(crate) fn first_of(mask: u8) -> Self {
        Self::ALL[mask.trailing_zeros() as usize % 4]
    }

    pub(crate) fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }
}

impl fmt::Display for Press {
    /// `U`, `D`, `L` or `R`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["U", "D", "L", "R"][*self as usize])
    }
}

/// A set of cells: one word a row, frame included, so board row `r` is word `r + 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Plane(pub(crate) [u32; 32]);

impl Plane {
    #[inline]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.0[cell.index() >> 5] >> (cell.index() & 31) & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, present: bool) {
        let (row, col) = (&mut self.0[cell.index() >> 5], cell.index() & 31);
        *row = *row & !(1 << col) | u32::from(present) << col;
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }
}
