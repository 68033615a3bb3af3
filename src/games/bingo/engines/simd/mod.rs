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
mod fullness;
mod peek;
mod rng;
mod strategies;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u8x16};

use super::log::{Log, written_out};
use crate::base::parallel::batches;
use crate::base::seed::Seed;
use crate::games::bingo::cells::CELLS;
use crate::games::bingo::tally::Ending;
use crate::games::bingo::{Cell, Rules, Seat};
use card::{COLUMNS, SPOTS, cell_at, is_in_row, spot_of};
use rng::LaneRng;
use strategies::LanePlayer;
pub(crate) use strategies::LaneStrategy;

/// A byte for each game.
type Lanes<S> = <S as Simd>::u8s;

/// The entry of a table of up to sixteen bytes at each lane's index.
#[inline(always)]
fn look_up<S: Simd, const N: usize>(table: [u8; N], index: Lanes<S>) -> Lanes<S> {
    let mut padded = [0; 16];
    for (index, &entry) in table.iter().enumerate() {
        padded[index] = entry;
    }
    S::u8s::block_splat(u8x16::load_array(index.token(), padded)).swizzle_dyn_within_blocks(index)
}

pub(crate) fn play(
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
        let rng = &mut LaneRng::new(simd, seed, first_game);
        block.deal(simd, rng);
        let endings = block.play(simd, strategies, rules, rng);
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

/// Moves up those of the `ranks` that are over `under`.
#[inline(always)]
fn make_way<S: Simd>(ranks: &mut [S::i8s], under: S::i8s) {
    for rank in ranks {
        *rank = rank.simd_gt(under).select(*rank + 1, *rank);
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
    fn deal(&mut self, simd: S, rng: &mut LaneRng<S>) {
        // One under each draw, since "greater than" is the comparison that every processor has.
        let mut under = [S::i8s::splat(simd, -1); CELLS];
        for (cell, under) in under.iter_mut().enumerate().skip(1) {
            *under += rng.below(S::u8s::splat(simd, cell as u8 + 1)).bitcast::<S::i8s>();
        }
        // Five cells at a time, which can move side by side.
        for (row, links) in self.links.chunks_exact_mut(5).enumerate() {
            let (own, later) = under[5 * row..].split_at(5);
            let mut ranks = [own[0]; 5];
            for col in 0..5 {
                make_way::<S>(&mut ranks[..col], own[col]);
                ranks[col] = own[col] + 1;
            }
            for &under in later {
                make_way::<S>(&mut ranks, under);
            }
            for (col, link) in links.iter_mut().enumerate() {
                *link = spot_of::<S>(ranks[col].bitcast());
            }
        }
    }

    /// Where the second card holds the number at `spot` of the first.
    #[inline(always)]
    fn on_second(&self, spot: Lanes<S>) -> Lanes<S> {
        let mut linked = spot;
        for (row, links) in self.links.chunks_exact(5).enumerate() {
            let mut in_row = links[0];
            for (col, &link) in links.iter().enumerate() {
                in_row = (spot & COLUMNS).simd_eq(1 << col).select(link, in_row);
            }
            linked = if row == 0 { in_row } else { is_in_row::<S>(spot, row).select(in_row, linked) };
        }
        linked
    }

    /// Where the first card holds the number at `spot` of the second.
    #[inline(always)]
    fn on_first(&self, spot: Lanes<S>) -> Lanes<S> {
        let zero = S::u8s::splat(spot.token(), 0);
        let mut linked = zero;
        // A chain for each row, since a single long one would keep the processor waiting.
        for row in 0..5 {
            let mut in_row = zero;
            for col in 0..5 {
                let cell = 5 * row + col;
                in_row = spot.simd_eq(self.links[cell]).select(zero + SPOTS[cell], in_row);
            }
            linked |= in_row;
        }
        linked
    }

    /// Plays all the games out, and gives each one's [`Ending`].
    #[inline(always)]
    fn play(
        &mut self,
        simd: S,
        strategies: [LaneStrategy; 2],
        rules: Rules,
        rng: &mut LaneRng<S>,
    ) -> Lanes<S> {
        let zero = S::u8s::splat(simd, 0);
        let mut players = [LanePlayer::new(simd, strategies[0]), LanePlayer::new(simd, strategies[1])];
        let mut endings = zero;
        let mut second_scores = if strategies.contains(&LaneStrategy::Peek) {
            Some(peek::SecondScores::new(&self.links))
        } else {
            None
        };
        for calls in 1..=CELLS {
            let seat = Seat::after(calls - 1);
            let (card, spot) = match &second_scores {
                Some(scores) if strategies[seat as usize] == LaneStrategy::Peek => {
                    (Seat::First, scores.choices(players[0].card, seat).draw(rng))
                }
                _ => (seat, players[seat as usize].call(rng)),
            };
            let spots = match card {
                Seat::First => [spot, self.on_second(spot)],
                Seat::Second => [self.on_first(spot), spot],
            };
            if let Some(scores) = &mut second_scores {
                scores.mark(players[1].card, spots[1]);
            }
            players[0].mark(spots[0]);
            players[1].mark(spots[1]);
            self.called[calls - 1] = spots[0];

            if rules.may_end_after(calls) {
                let mut finished = zero;
                for (seat, player) in players.iter().enumerate() {
                    let bit = Ending::FINISHED[seat];
                    finished = player.card.lines().simd_ge(rules.lines).select(finished + bit, finished);
                }
                endings = (endings.simd_eq(0) & finished.simd_ne(0)).select(finished | calls as u8, endings);
                if endings.simd_ne(0).all_true() {
                    break;
                }
            }
        }
        endings
    }
}
