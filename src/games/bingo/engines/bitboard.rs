//! Games on bit masks, for any strategy. A deal is a single permutation, a call is the n-th set bit of the
//! strategy's choices, and lines are kept up to date by shifts.
//!
//! Each call waits on the one before, so the engine goes round many tables, making one call at each:
//! the processor then overlaps them.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::log::{Log, written_out};
use crate::base::parallel::batches;
use crate::base::seed::{Rng, Seed};
use crate::games::bingo::card::Links;
use crate::games::bingo::cells::CELLS;
use crate::games::bingo::tally::Ending;
use crate::games::bingo::{Cell, Cells, Marks, OtherCard, Rules, Seat, Strategy, View};

const TABLES: u64 = 64;

/// A strategy, with the engine's inner loop compiled for it. That leaves one dynamic call a round, and
/// none a table.
pub(crate) trait Compiled: Strategy {
    /// Makes one call at every table that is playing, and gives the mask of those that play on.
    fn call_at_each(&self, level: Level, round: Round<'_>) -> u64;
}

impl<T: Strategy> Compiled for T {
    fn call_at_each(&self, level: Level, round: Round<'_>) -> u64 {
        // Dispatch is for the bit instructions that come with the vectors.
        dispatch!(level, simd => match Seat::after(round.calls) {
            Seat::First => round.play(simd, Seat::First, self),
            Seat::Second => round.play(simd, Seat::Second, self),
        })
    }
}

pub(crate) fn play(
    level: Level,
    strategies: [&dyn Compiled; 2],
    rules: Rules,
    seed: Seed,
    games: Range<u64>,
    log: &mut Log,
) {
    let mut tables = vec![Table::empty(seed.rng(0)); TABLES as usize];
    for games in batches(games, TABLES) {
        let tables = &mut tables[..(games.end - games.start) as usize];
        for (at, table) in tables.iter_mut().enumerate() {
            table.deal(seed.rng(games.start + at as u64));
        }
        let mut playing = u64::MAX >> (64 - tables.len());
        let mut calls = 0;
        while playing != 0 {
            if calls % Fraction::DRAWS == 0 {
                for table in &mut *tables {
                    table.fraction = Fraction(table.rng.bits());
                }
            }
            let strategy = strategies[Seat::after(calls) as usize];
            playing = strategy.call_at_each(level, Round { tables, playing, rules, calls });
            calls += 1;
        }

        log.endings.extend(tables.iter().map(|table| table.ending));
        if let Some(written) = &mut log.games {
            let tables = games.zip(&*tables);
            written.extend(tables.map(|(index, table)| {
                written_out(rules, seed, index, &table.links[0], &table.called, table.ending)
            }));
        }
    }
}

/// One turn at all the tables.
pub(crate) struct Round<'a> {
    tables: &'a mut [Table],
    /// A bit for each table whose game is still on.
    playing: u64,
    rules: Rules,
    /// How many calls have been made.
    calls: usize,
}

impl Round<'_> {
    #[inline(always)]
    fn play<S: Simd>(self, simd: S, seat: Seat, strategy: &impl Strategy) -> u64 {
        let Self { tables, mut playing, rules, calls } = self;
        let (own, other) = (seat as usize, seat.other() as usize);
        let (peeks, may_end, mut waiting) = (strategy.peeks(), rules.may_end_after(calls + 1), playing);
        let mut prepared = [Cells::default(); TABLES as usize];
        // The playing tables' marks, packed in order. A stopped table's are overwritten, which needs no branch.
        let mut count = 0;
        for (at, table) in tables.iter().enumerate() {
            prepared[count % TABLES as usize] = table.marks[own].marked();
            count += (playing >> at & 1) as usize;
        }
        let is_prepared = strategy.choose_for_all(&mut prepared[..count]);
        let mut served = 0;
        while waiting != 0 {
            let at = waiting.trailing_zeros();
            waiting &= waiting - 1;
            let Table { links, fraction, marks, called, ending, .. } = &mut tables[at as usize];

            let seen = if peeks { Some(OtherCard { marks: marks[other], links: &links[own] }) } else { None };
            let view = View { own: marks[own], seat, other: seen };
            let choices = if is_prepared { prepared[served] } else { view.choices_of(strategy) };
            served += 1;
            let cell = nth(simd, choices, fraction.below(choices.len()));
            let linked = links[own][cell.index()];
            marks[own] = marks[own].with(cell);
            marks[other] = marks[other].with(linked);
            called[calls] = [cell, linked][own];

            if may_end {
                let finished = [marks[0].lines() >= rules.lines, marks[1].lines() >= rules.lines];
                *ending = Ending::new(calls + 1, finished);
                playing ^= u64::from(finished[0] | finished[1]) << at;
            }
        }
        playing
    }
}

#[derive(Clone)]
struct Table {
    links: [Links; 2],
    rng: Rng,
    fraction: Fraction,
    marks: [Marks; 2],
    /// The calls, as cells of the first card.
    called: [Cell; CELLS],
    /// Meaningful once the table has stopped playing.
    ending: Ending,
}

impl Table {
    fn empty(rng: Rng) -> Self {
        Self {
            links: [Cell::ALL; 2],
            rng,
            fraction: Fraction(0),
            marks: [Marks::default(); 2],
            called: Cell::ALL,
            ending: Ending(0),
        }
    }

    /// An inside-out Fisher–Yates shuffle.
    #[inline(always)]
    fn deal(&mut self, mut rng: Rng) {
        let [links, back] = &mut self.links;
        (links[0], back[0]) = (Cell(0), Cell(0));
        for round in 0..(CELLS - 1) / Fraction::DRAWS {
            let mut fraction = Fraction(rng.bits());
            for draw in 0..Fraction::DRAWS {
                let new = 1 + round * Fraction::DRAWS + draw;
                let index = fraction.below(new + 1);
                links[new] = links[index];
                links[index] = Cell(new as u8);
            }
        }
        for (cell, linked) in links.iter().enumerate() {
            back[linked.index()] = Cell(cell as u8);
        }
        (self.rng, self.marks) = (rng, [Marks::default(); 2]);
    }
}

/// 64 random bits read as a fraction. A draw multiplies it, takes the whole part and leaves the rest.
#[derive(Clone, Copy)]
struct Fraction(u64);

impl Fraction {
    /// Six draws below 25 use under 28 bits, so each is uniform to one part in 2³⁶.
    const DRAWS: usize = 6;

    #[inline(always)]
    fn below(&mut self, bound: usize) -> usize {
        let product = u128::from(self.0) * bound as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }
}

#[inline(always)]
fn nth<S: Simd>(simd: S, cells: Cells, rank: usize) -> Cell {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return nth_by_deposit(avx2, cells, rank);
    }
    let _ = simd;
    cells.nth(rank)
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn nth_by_deposit(avx2: Avx2, cells: Cells, rank: usize) -> Cell {
        Cell(core::arch::x86_64::_pdep_u32(1 << rank, cells.0).trailing_zeros() as u8)
    }
);
