//! A board, and the wall layout beneath its coins.

use std::fmt;

use super::geometry::{Cell, MAX_SIDE, Plane, Press, Size};
use crate::base::error::{Result, error};

/// Walls without coins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub(crate) size: Size,
    /// Never holds a cell that is off the board.
    pub(crate) walls: Plane,
}

impl Layout {
    pub(crate) fn open(size: Size) -> Self {
        Self { size, walls: Plane::default() }
    }

    pub(crate) fn solid(size: Size) -> Self {
        let mut layout = Self::open(size);
        layout.walls.0[1..=size.rows()].fill(size.row_bits());
        layout
    }

    pub(crate) fn from_fn(size: Size, mut is_wall: impl FnMut(Cell) -> bool) -> Self {
        let mut layout = Self::open(size);
        size.cells().for_each(|cell| layout.walls.set(cell, is_wall(cell)));
        layout
    }

    /// The cells that are not walls, in reading order.
    pub(crate) fn floor(&self) -> Vec<Cell> {
        let mut floor = Vec::with_capacity(self.size.area());
        for row in 0..self.size.rows() {
            let mut open = self.size.row_bits() & !self.walls.0[row + 1];
            while open != 0 {
                floor.push(Cell::new(row, open.trailing_zeros() as usize - 1));
                open &= open - 1;
            }
        }
        floor
    }

    pub(crate) fn toggle(&mut self, cell: Cell) {
        self.walls.set(cell, !self.walls.has(cell));
    }

    /// Where a press takes a coin, which is into the frame if it falls.
    #[inline]
    pub(crate) fn slide(&self, coin: Cell, press: Press) -> Cell {
        let ahead = coin.towards(press);
        std::hint::select_unpredictable(self.walls.has(ahead), coin, ahead)
    }

    /// Puts coins on two distinct cells, in reading order, removing any wall there.
    pub(crate) fn with_coins(mut self, [a, b]: [Cell; 2]) -> Board {
        debug_assert!(a != b && self.size.contains(a) && self.size.contains(b));
        self.walls.set(a, false);
        self.walls.set(b, false);
        Board { layout: self, coins: [a.min(b), a.max(b)] }
    }
}

/// Floor, walls and two coins. It displays in judge format, and parses from it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    layout: Layout,
    coins: [Cell; 2],
}

impl Board {
    /// A board with walls wherever `is_wall` says. The coins keep the order given, whereas a parsed
    /// board has them in reading order; the order changes no answer, but `==` sees it.
    ///
    /// # Errors
    /// Unless the coins are on two different floor cells.
    pub fn new(size: Size, is_wall: impl FnMut(Cell) -> bool, coins: [Cell; 2]) -> Result<Self> {
        let layout = Layout::from_fn(size, is_wall);
        if coins[0] == coins[1] || coins.iter().any(|&coin| !size.contains(coin) || layout.walls.has(coin)) {
            return Err(error!(Input, "the coins must be on two different floor cells"));
        }
        Ok(Self { layout, coins })
    }

    /// Rows by columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.layout.size
    }

    /// Where the coins start.
    #[inline]
    pub fn coins(&self) -> [Cell; 2] {
        self.coins
    }

    /// Whether `cell` is a wall.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.layout.walls.has(cell)
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The board with every cell moved to `place(cell)` on a board of `size`.
    fn moved(&self, size: Size, index: impl Fn(Cell) -> Cell) -> Self {
        let mut layout = Layout::open(size);
        self.size().cells().for_each(|cell| layout.walls.set(index(cell), self.is_wall(cell)));
        layout.with_coins(self.coins.map(index))
    }

    pub(crate) fn transposed(&self) -> Self {
        self.moved(self.size().transposed(), |cell| Cell::new(cell.col(), cell.row()))
    }

    /// Flipped left to right.
    pub(crate) fn mirrored(&self) -> Self {
        self.moved(self.size(), |cell| Cell::new(cell.row(), self.size().cols() - 1 - cell.col()))
    }

    /// Flipped top to bottom.
    pub(crate) fn flipped(&self) -> Self {
        self.moved(self.size(), |cell| Cell::new(self.size().rows() - 1 - cell.row(), cell.col()))
    }

    /// Appends the board in judge format.
    pub(crate) fn write_to(&self, text: &mut String) {
        use fmt::Write;
        let _ = writeln!(text, "{} {}", self.size().rows(), self.size().cols());
        self.draw(&self.coins, text);
    }

    /// Appends the rows, with coins at `coins`.
    pub(crate) fn draw(&self, coins: &[Cell], text: &mut String) {
        let cols = self.size().cols();
        for row in 0..self.size().rows() {
            let walls = self.layout.walls.0[row + 1] >> 1;
            let mut line: [u8; MAX_SIDE + 1] =
                std::array::from_fn(|col| if walls >> col & 1 == 1 { b'#' } else { b'.' });
            coins.iter().filter(|coin| coin.row() == row).for_each(|coin| line[coin.col()] = b'o');
            line[cols] = b'\n';
            text.push_str(str::from_utf8(&line[..=cols]).expect("rows are ASCII"));
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write_to(&mut text);
        f.write_str(&text)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({:?})", self.to_string())
    }
}
