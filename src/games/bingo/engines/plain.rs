//! The baseline: the referee's arrays, and cards shuffled by 100 random swaps as in the original game.
//! That shuffle is very slightly uneven; the other engines deal uniformly.

use std::ops::Range;

use super::log::Log;
use crate::base::seed::Seed;
use crate::games::bingo::card::Card;
use crate::games::bingo::cells::CELLS;
use crate::games::bingo::game::Game;
use crate::games::bingo::{Rules, Strategy};

const SWAPS: usize = 100;

pub(crate) fn play(
    strategies: [&dyn Strategy; 2],
    rules: Rules,
    seed: Seed,
    games: Range<u64>,
    log: &mut Log,
) {
    for index in games {
        let rng = &mut seed.rng(index);
        let mut cards = [Card::sorted(); 2];
        for _ in 0..SWAPS {
            for card in &mut cards {
                card.0.swap(rng.below(CELLS), rng.below(CELLS));
            }
        }
        let mut game = Game::new(rules, cards);
        let ending = loop {
            game.play(strategies[game.turn() as usize], rng);
            if let Some(ending) = game.ending() {
                break ending;
            }
        };
        log.add(game, ending);
    }
}
