//! A block of games at once, one byte lane a game.
//!
//! A card is five vectors, one for each row's five bits, and a cell is a *spot*: its row in the top
//! three bits and its column's bit below. Every lane makes every call, finished or not, so there is no
//! branch on a game's state. A block is as wide as the processor's vectors, but no game depends on its
//! block, so all instruction sets play the same games.
//!
//! Everything here is `inline(always)`, and loops stand where iterator adaptors would: code that is
//! not inlined into the dispatch is compiled without the wider instructions.

mod card;
mod dice;
mod strategies;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch};

use super::{Log, may_end, written_out};
use crate::bingo::cells::CELLS;
use crate::bingo::tally::Ending;
use crate::bingo::{Cell, Rules, Seat};
use crate::harness::Seed;
use crate::harness::shard::batches;
use card::{COLUMNS, LaneCard, SPOTS, cell_at, is_in_row, spot_of};
use dice::LaneDice;
pub(crate) use strategies::LaneStrategy;

/// A byte for each game.
type Lanes<S> = <S as Simd>::u8s;

pub(super) fn play(
    level: Level,
    strategies: [LaneStrategy; 2],
    rules: Rules,
    seed: Seed,
    games: Range<u64>,
    log: &mut Log,
) {
    dispatch!(level, simd => play_all(simd, strategies, rules, seed, games, log));
}

#[inline(always)]
fn play_all<S: Simd>(
    simd: S,
    strategies: [LaneStrategy; 2],
    rules: Rules,
    seed: Seed,
    games: Range<u64>,
    log: &mut Log,
) {
    let mut block = Block { links: [S::u8s::splat(simd, 0); CELLS], called: [S::u8s::splat(simd, 0); CELLS] };
    let width = S::u8s::LEN as u64;
    for games in batches(games, width) {
        let first_game = games.start - games.start % width;
        let lanes = (games.start - first_game) as usize..(games.end - first_game) as usize;
        let dice = &mut LaneDice::new(simd, seed, first_game);
        block.deal(simd, dice);
        let endings = block.play(simd, strategies, rules, dice);
        log.endings.extend(endings.as_slice()[lanes.clone()].iter().copied().map(Ending));

        let Some(written) = &mut log.games else { continue };
        for (index, lane) in games.zip(lanes) {
            let cells = |spots: &[Lanes<S>; CELLS]| -> [Cell; CELLS] {
                std::array::from_fn(|at| cell_at(spots[at][lane]))
            };
            written.push(written_out(
                rules,
                seed,
                index,
                &cells(&block.links),
                &cells(&block.called),
                Ending(endings[lane]),
            ));
        }
    }
}

struct Block<S: Simd> {
    /// For each cell of the first card, the spot of its number on the second.
    links: [Lanes<S>; CELLS],
    /// The calls, as spots on the first card.
    called: [Lanes<S>; CELLS],
}

impl<S: Simd> Block<S> {
    /// Shuffles by insertion: each cell draws a rank among the cells so far, and moves up past every later
    /// cell that is put in at or below it. Unlike swapping, that needs no index that differs by lane.
    #[inline(always)]
    fn deal(&mut self, simd: S, dice: &mut LaneDice<S>) {
        // One under each draw, since "greater than" is the comparison that every processor has.
        let mut under = [S::i8s::splat(simd, -1); CELLS];
        for (cell, under) in under.iter_mut().enumerate().skip(1) {
            *under += dice.below(S::u8s::splat(simd, cell as u8 + 1)).bitcast::<S::i8s>();
        }
        for (cell, link) in self.links.iter_mut().enumerate() {
            let mut rank = under[cell] + 1;
            for &later in &under[cell + 1..] {
                rank = rank.simd_gt(later).select(rank + 1, rank);
            }
            *link = spot_of::<S>(rank.bitcast());
        }
    }

    /// Where the second card holds the number at `spot` of the first.
    #[inline(always)]
    fn on_second(&self, spot: Lanes<S>) -> Lanes<S> {
        let mut twin = spot;
        for (row, links) in self.links.chunks_exact(5).enumerate() {
            let mut in_row = links[0];
            for (col, &link) in links.iter().enumerate() {
                in_row = (spot & COLUMNS).simd_eq(1 << col).select(link, in_row);
            }
            twin = if row == 0 { in_row } else { is_in_row::<S>(spot, row).select(in_row, twin) };
        }
        twin
    }

    /// Where the first card holds the number at `spot` of the second.
    #[inline(always)]
    fn on_first(&self, spot: Lanes<S>) -> Lanes<S> {
        let mut twin = spot;
        for (&link, own) in self.links.iter().zip(SPOTS) {
            twin = spot.simd_eq(link).select(S::u8s::splat(spot.token(), own), twin);
        }
        twin
    }

    /// Plays all the games out, and gives each one's [`Ending`].
    #[inline(always)]
    fn play(
        &mut self,
        simd: S,
        strategies: [LaneStrategy; 2],
        rules: Rules,
        dice: &mut LaneDice<S>,
    ) -> Lanes<S> {
        let zero = S::u8s::splat(simd, 0);
        let (mut first, mut second) = (LaneCard::blank(simd), LaneCard::blank(simd));
        let mut endings = zero;
        for calls in 1..=CELLS {
            let spots = match Seat::after(calls - 1) {
                Seat::First => {
                    let own = strategies[0].call(first, dice);
                    [own, self.on_second(own)]
                }
                Seat::Second => {
                    let own = strategies[1].call(second, dice);
                    [self.on_first(own), own]
                }
            };
            first.mark(spots[0]);
            second.mark(spots[1]);
            self.called[calls - 1] = spots[0];

            if may_end(rules, calls) {
                let finished =
                    first.lines().simd_ge(rules.lines).select(S::u8s::splat(simd, Ending::FINISHED[0]), zero)
                        | second
                            .lines()
                            .simd_ge(rules.lines)
                            .select(S::u8s::splat(simd, Ending::FINISHED[1]), zero);
                endings = (endings.simd_eq(0) & finished.simd_ne(0)).select(finished | calls as u8, endings);
                if endings.simd_ne(0).all_true() {
                    break;
                }
            }
        }
        endings
    }
}
