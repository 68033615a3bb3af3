//! Numbers, the cards that hold them, and deals of two cards.

use std::fmt;

use super::cells::CELLS;
use super::{Cell, Cells};
use crate::base::seed::Rng;

/// A number from 1 to 25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Number(u8);

impl Number {
    pub(crate) fn new(value: i64) -> Option<Self> {
        (1..=CELLS as i64).contains(&value).then_some(Self(value as u8))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Numbers with a space between each two.
pub(crate) fn spaced(numbers: &[Number]) -> String {
    let mut text = String::with_capacity(3 * numbers.len());
    for &Number(number) in numbers {
        text.extend((number > 9).then_some(char::from(b'0' + number / 10)));
        text.extend([char::from(b'0' + number % 10), ' ']);
    }
    text.pop();
    text
}

/// Each number once, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Card(pub(crate) [Number; CELLS]);

impl Card {
    /// The card with 1 to 25 in order.
    pub(crate) fn sorted() -> Self {
        Self(std::array::from_fn(|index| Number(index as u8 + 1)))
    }

    pub(crate) fn shuffled(rng: &mut Rng) -> Self {
        let mut card = Self::sorted();
        rng.shuffle(&mut card.0);
        card
    }

    /// `None` unless the numbers are 1 to 25, once each.
    pub(crate) fn new(numbers: Vec<Number>) -> Option<Self> {
        let card = Self(numbers.try_into().ok()?);
        Self::sorted().0.iter().all(|number| card.0.contains(number)).then_some(card)
    }

    pub(crate) fn number(&self, cell: Cell) -> Number {
        self.0[cell.index()]
    }

    /// The numbers in some cells, least first.
    pub(crate) fn numbers(&self, cells: Cells) -> Vec<Number> {
        let mut numbers: Vec<Number> = cells.iter().map(|cell| self.number(cell)).collect();
        numbers.sort_unstable();
        numbers
    }

    /// The other card of a deal with these links from this one.
    pub(crate) fn linked(&self, links: &Links) -> Self {
        Self(reversed(links).map(|cell| self.number(cell)))
    }

    pub(crate) fn cell(&self, number: Number) -> Cell {
        Cell::ALL[self.0.iter().position(|&held| held == number).expect("a card holds every number")]
    }
}

/// For each cell of one card, the cell of the other that holds the same number. This is all of a deal
/// that can affect a game, so the fast engines deal nothing else.
pub(crate) type Links = [Cell; CELLS];

/// The links from the other card back.
#[inline]
pub(crate) fn reversed(links: &Links) -> Links {
    let mut back = Cell::ALL;
    Cell::ALL.into_iter().zip(links).for_each(|(cell, linked)| back[linked.index()] = cell);
    back
}
