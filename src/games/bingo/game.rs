//! One game on the plain rules: arrays, searches and counting. Faster engines are checked against it.

use super::card::{Card, Links, Number, reversed};
use super::cells::CELLS;
use super::strategies::{OtherCard, View};
use super::tally::Ending;
use super::{Cell, Cells, Marks, Rules, Seat, Strategy};
use crate::base::seed::Rng;

#[derive(Clone, Debug)]
pub(crate) struct Game {
    rules: Rules,
    cards: [Card; 2],
    marked: [[bool; CELLS]; 2],
    calls: Vec<Number>,
    ending: Option<Ending>,
}

impl Game {
    pub(crate) fn new(rules: Rules, cards: [Card; 2]) -> Self {
        Self { rules, cards, marked: [[false; CELLS]; 2], calls: Vec::with_capacity(CELLS), ending: None }
    }

    /// A game on two uniformly shuffled cards.
    pub(crate) fn dealt(rules: Rules, rng: &mut Rng) -> Self {
        Self::new(rules, [Card::shuffled(rng), Card::shuffled(rng)])
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn card(&self, seat: Seat) -> &Card {
        &self.cards[seat as usize]
    }

    pub(crate) fn calls(&self) -> &[Number] {
        &self.calls
    }

    pub(crate) fn turn(&self) -> Seat {
        Seat::after(self.calls.len())
    }

    /// `None` while the game goes on.
    pub(crate) fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Marks `number` on both cards, or says why it may not be called.
    pub(crate) fn call(&mut self, number: Number) -> Result<(), String> {
        if self.ending.is_some() {
            return Err(format!("the game was over after {} calls", self.calls.len()));
        }
        let cells = [self.cards[0].cell(number).index(), self.cards[1].cell(number).index()];
        if self.marked[0][cells[0]] {
            return Err(format!("{number} has already been called"));
        }
        self.marked[0][cells[0]] = true;
        self.marked[1][cells[1]] = true;
        self.calls.push(number);

        if self.rules.counts_after(self.calls.len()) {
            let finished =
                [self.lines(Seat::First) >= self.rules.lines, self.lines(Seat::Second) >= self.rules.lines];
            self.ending = finished.contains(&true).then(|| Ending::new(self.calls.len(), finished));
        }
        Ok(())
    }

    /// How many lines are complete on a card.
    pub(crate) fn lines(&self, seat: Seat) -> u8 {
        let marked = &self.marked[seat as usize];
        let complete = |start: usize, stride: usize| {
            u8::from((0..5).filter(|step| marked[start + step * stride]).count() == 5)
        };
        (0..5).map(|index| complete(5 * index, 1) + complete(index, 5)).sum::<u8>()
            + complete(0, 6)
            + complete(4, 4)
    }

    pub(crate) fn marked(&self, seat: Seat) -> Cells {
        Cells(self.marked[seat as usize].iter().rev().fold(0, |bits, &marked| bits << 1 | u32::from(marked)))
    }

    /// The links from the first card to the second, and back.
    pub(crate) fn links(&self) -> [Links; 2] {
        let links = self.cards[0].0.map(|number| self.cards[1].cell(number));
        [links, reversed(&links)]
    }

    /// Lets `strategy` make the next call: its choices are listed, and one is drawn.
    pub(crate) fn play(&mut self, strategy: &dyn Strategy, rng: &mut Rng) {
        let seat = self.turn();
        let links = strategy.peeks().then(|| self.links()[seat as usize]);
        let other =
            links.as_ref().map(|links| OtherCard { marks: Marks::from(self.marked(seat.other())), links });
        let choices = View { own: self.marked(seat).into(), seat, other }.choices_of(strategy);

        let (mut listed, mut count) = ([Cell::default(); CELLS], 0);
        for cell in Cell::ALL.into_iter().filter(|&cell| choices.contains(cell)) {
            listed[count] = cell;
            count += 1;
        }
        let number = self.card(seat).number(rng.pick(&listed[..count]));
        self.call(number).expect("choices are unmarked cells");
    }
}
