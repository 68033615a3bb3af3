//! Solves all positions in one pass, from the full card backwards, with one bit for each.
//!
//! A position's number has a bit for each free cell. The player to call wins if some call leads to a position that is
//! lost. Positions come in blocks: the low bits of the number, the *inner* cells, choose a bit of the block, and the
//! *outer* cells choose the block. Calling an outer cell leads to the same bit of a later block, so one AND covers a
//! whole block. Calling an inner cell leads to another bit of the same block, which a shift brings into line.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::games::bingo::cells::CELLS;
use crate::games::bingo::rules::Winner;
use crate::games::bingo::{Cell, Cells, Rules, Seat};

/// For each of the six cells that choose a bit of a word, the bits at which it is not called.
const UNCALLED: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

pub(super) const fn inner_cells(words: usize) -> usize {
    (64 * words).ilog2() as usize
}

pub(super) struct Pass<'a> {
    pub(super) rules: Rules,
    pub(super) lines: [[Cells; 12]; 2],
    /// The inner cells, and then the outer ones. All others have been called.
    pub(super) free: &'a [Cell],
    pub(super) draws_go_to: Seat,
}

impl Pass<'_> {
    /// For each position, whether the player to call wins.
    #[inline(always)]
    pub(super) fn run<const WORDS: usize>(self) -> Vec<u64> {
        let (inner, outer) = self.free.split_at(inner_cells(WORDS));
        let mut cards = self.lines.map(|lines| Finished::<WORDS>::new(lines, inner, outer, self.rules.lines));
        let (called, last) = (CELLS - self.free.len(), (1usize << outer.len()) - 1);
        // Only in the last block does more than the parity of the calls matter.
        let stages = [0, 1, called + outer.len()].map(|calls| self.stage(calls));

        let mut table = vec![[0; WORDS]; last + 1];
        for block in (0..=last).rev() {
            let (mut outer_calls_lose, mut uncalled) = (Block::FULL, last ^ block);
            while uncalled != 0 {
                outer_calls_lose =
                    outer_calls_lose & Block(table[block | (uncalled & uncalled.wrapping_neg())]);
                uncalled &= uncalled - 1;
            }

            let stage = &stages[if block == last { 2 } else { (called + block.count_ones() as usize) % 2 }];
            let (first, second) = (cards[0].in_block(last ^ block), cards[1].in_block(last ^ block));
            let is_over = (first | second) & stage.is_counted;
            let has_won = (first & (!second | stage.first_takes_tie)) ^ stage.is_second_to_call;

            let sure = is_over & has_won | !is_over & !outer_calls_lose;
            table[block] = settled(sure, !is_over & outer_calls_lose).0;
        }
        table.into_flattened()
    }

    /// What the rules say of a block in which so many cells are called besides the inner ones.
    #[inline(always)]
    fn stage<const WORDS: usize>(&self, calls: usize) -> Stage<WORDS> {
        let with_calls = |holds: &dyn Fn(usize) -> bool| {
            let by_count = (0..=inner_cells(WORDS))
                .fold(0u32, |bits, more| bits | u32::from(holds(calls + more)) << more);
            Block::of(|bit| by_count >> bit.count_ones() & 1 == 1)
        };
        let first_takes_tie = |calls| match self.rules.winner(calls, [true; 2]) {
            Winner::Draw => self.draws_go_to == Seat::First,
            winner => winner == Winner::First,
        };
        Stage {
            is_counted: with_calls(&|calls| self.rules.counts_after(calls)),
            is_second_to_call: with_calls(&|calls| Seat::after(calls) == Seat::Second),
            first_takes_tie: with_calls(&first_takes_tie),
        }
    }
}

struct Stage<const WORDS: usize> {
    is_counted: Block<WORDS>,
    is_second_to_call: Block<WORDS>,
    first_takes_tie: Block<WORDS>,
}

/// The wins of a block: the `sure` ones, and those `open` positions from which an inner call wins.
///
/// It guesses that none does, and corrects the guess until it holds. No call can be undone, so only the truth
/// holds, and it is mostly reached in a step or two.
#[inline(always)]
fn settled<const WORDS: usize>(sure: Block<WORDS>, open: Block<WORDS>) -> Block<WORDS> {
    let mut wins = sure;
    loop {
        let corrected = sure | open & (!wins).before_an_inner_call();
        if (corrected ^ wins).is_empty() {
            return wins;
        }
        wins = corrected;
    }
}

/// Tells in which positions of a block one card has its lines.
struct Finished<const WORDS: usize> {
    needed: usize,
    /// For each line, the positions that have called all its inner cells.
    inner_parts: [Block<WORDS>; 12],
    /// The lines through any of a set of outer cells, for the low and for the high half of them.
    lines_through: [Vec<u16>; 2],
    half: usize,
    /// For each set of lines that lack no outer cell, its index among `answers`, once it has been met.
    indices: Vec<u16>,
    answers: Vec<Block<WORDS>>,
}

impl<const WORDS: usize> Finished<WORDS> {
    const UNMET: u16 = u16::MAX;

    fn new(lines: [Cells; 12], inner: &[Cell], outer: &[Cell], needed: u8) -> Self {
        let inner_part = |line: Cells| {
            let on_line = (0..inner.len()).filter(|&cell| line.contains(inner[cell]));
            on_line.fold(Block::FULL, |all, cell| all & Block::with_called(cell))
        };
        let lines_through = |cells: &[Cell]| {
            let mut sets = vec![0];
            for &cell in cells {
                let through: u16 = (0..12).map(|line| u16::from(lines[line].contains(cell)) << line).sum();
                sets.extend(sets.clone().into_iter().map(|set| set | through));
            }
            sets
        };
        let half = outer.len() / 2;
        Self {
            needed: needed.into(),
            inner_parts: lines.map(inner_part),
            lines_through: [&outer[..half], &outer[half..]].map(lines_through),
            half,
            indices: vec![Self::UNMET; 1 << 12],
            answers: Vec::new(),
        }
    }

    /// For the block in which these outer cells are not called.
    #[inline(always)]
    fn in_block(&mut self, uncalled: usize) -> Block<WORDS> {
        let [low, high] = &self.lines_through;
        let possible =
            usize::from(!(low[uncalled % (1 << self.half)] | high[uncalled >> self.half])) % (1 << 12);

        if self.indices[possible] == Self::UNMET {
            self.indices[possible] = self.answers.len() as u16;
            self.answers.push(self.with_enough_of(possible));
        }
        self.answers[usize::from(self.indices[possible])]
    }

    #[inline(always)]
    fn with_enough_of(&self, lines: usize) -> Block<WORDS> {
        // The positions that lack at most so many of the lines so far.
        let Some(spare) = (lines.count_ones() as usize).checked_sub(self.needed) else { return Block::EMPTY };
        let mut lacking = vec![Block::FULL; spare + 1];
        for line in (0..12).filter(|line| lines >> line & 1 == 1) {
            for count in (1..=spare).rev() {
                lacking[count] = lacking[count - 1] | lacking[count] & self.inner_parts[line];
            }
            lacking[0] = lacking[0] & self.inner_parts[line];
        }
        lacking[spare]
    }
}

/// A bit for each set of inner cells.
#[derive(Clone, Copy)]
struct Block<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Block<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);
    const FULL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    fn of(has: impl Fn(usize) -> bool) -> Self {
        Self(from_fn(|word| (0..64).fold(0, |bits, bit| bits | u64::from(has(64 * word + bit)) << bit)))
    }

    fn with_called(cell: usize) -> Self {
        Self(from_fn(|word| match UNCALLED.get(cell) {
            Some(uncalled) => !uncalled,
            None => u64::MAX * (word as u64 >> (cell - UNCALLED.len()) & 1),
        }))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) == 0
    }

    /// The positions from which one inner call leads to one of these.
    #[inline(always)]
    fn before_an_inner_call(self) -> Self {
        let mut before = Self::EMPTY;
        for (cell, uncalled) in UNCALLED.into_iter().enumerate() {
            before = before | Self(from_fn(|word| self.0[word] >> (1 << cell) & uncalled));
        }
        for step in (0..WORDS.ilog2()).map(|cell| 1 << cell) {
            before = before | Self(from_fn(|word| if word & step == 0 { self.0[word | step] } else { 0 }));
        }
        before
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),+) => {$(
        impl<const WORDS: usize> $operator for Block<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )+};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Block<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}
