//! Ways to play many games. In each, game number `i` depends on the seed and `i` alone, and its
//! deal does not depend on the players.

mod bitboard;
mod plain;
pub(crate) mod referee;
mod simd;

use std::ops::Range;

use fearless_simd::Level;

use super::card::{Card, Links, reversed};
use super::game::Game;
use super::tally::Ending;
use super::{Cell, Player, Rules};
use crate::error::Result;
use crate::harness::Seed;
use crate::named::named_enum;
pub(crate) use bitboard::Compiled;
pub(crate) use simd::LaneStrategy;

named_enum! {
    /// A way of playing games, from slowest to fastest.
    #[non_exhaustive]
    pub enum Engine as "engine" {
        /// The plain rules with a uniform deal; anyone, outside bots too
        Referee = "referee",
        /// Arrays and a 100-swap shuffle: the baseline
        Plain = "plain",
        /// Bit masks; any strategy
        Bitboard = "bitboard",
        /// Up to 64 games a vector; random, scan, greedy and weighted
        Simd = "simd",
    }
}

impl Engine {
    pub(super) fn fits(self, player: &Player) -> bool {
        match self {
            Self::Referee => true,
            Self::Plain | Self::Bitboard => player.strategy().is_some(),
            Self::Simd => player.lanes().is_some(),
        }
    }
}

/// What an engine leaves behind. A worker keeps one from batch to batch.
#[derive(Default)]
pub(crate) struct Log {
    pub(crate) endings: Vec<Ending>,
    /// The games in full, when they are wanted.
    pub(crate) games: Option<Vec<Game>>,
    pub(crate) bots: referee::Bots,
}

impl Log {
    pub(crate) fn reset(&mut self, is_recording: bool) {
        self.endings.clear();
        self.games = is_recording.then(Vec::new);
    }

    fn add(&mut self, game: Game, ending: Ending) {
        self.endings.push(ending);
        if let Some(games) = self.games.as_mut().filter(|_| ending.forfeited_by().is_none()) {
            games.push(game);
        }
    }
}

/// `engine` must fit both players.
pub(super) fn play(
    engine: Engine,
    players: &[Player; 2],
    rules: Rules,
    seed: Seed,
    games: Range<u64>,
    log: &mut Log,
) -> Result<()> {
    let [first, second] = players;
    match (engine, first.lanes().zip(second.lanes()), first.strategy().zip(second.strategy())) {
        (Engine::Simd, Some(lanes), _) => simd::play(Level::new(), lanes.into(), rules, seed, games, log),
        (Engine::Bitboard, _, Some(strategies)) => {
            bitboard::play(Level::new(), strategies.into(), rules, seed, games, log)
        }
        (Engine::Plain, _, Some((first, second))) => plain::play([first, second], rules, seed, games, log),
        _ => referee::play(players, rules, seed, games, log)?,
    }
    Ok(())
}

/// The fewest marks that can complete each number of lines.
const FEWEST_MARKS: [usize; 13] = [0, 5, 9, 12, 14, 16, 17, 19, 21, 23, 24, 25, 25];

/// Whether a game can end after this many calls. The fast engines count lines only then.
#[inline]
fn may_end(rules: Rules, calls: usize) -> bool {
    calls >= FEWEST_MARKS[usize::from(rules.lines)] && rules.counts_after(calls)
}

/// Puts numbers to a game that a fast engine played on cells alone. The numbers come from dice of
/// their own, so recording a run does not change it.
///
/// # Panics
/// If the plain rules do not end the game just as the engine did.
fn written_out(
    rules: Rules,
    seed: Seed,
    index: u64,
    links: &Links,
    first_card_cells: &[Cell],
    ending: Ending,
) -> Game {
    let first = Card::shuffled(&mut seed.branch("numbers").dice(index));
    let mut game = Game::new(rules, [first, Card(reversed(links).map(|cell| first.number(cell)))]);
    let played =
        first_card_cells[..ending.calls()].iter().try_for_each(|&cell| game.call(first.number(cell)));
    assert!(
        played.is_ok() && game.ending() == Some(ending),
        "the engine and the referee disagree on game {index}"
    );
    game
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bingo::{Cells, View};

    #[test]
    fn no_fewer_marks_complete_that_many_lines() {
        for (lines, &fewest) in FEWEST_MARKS.iter().enumerate() {
            let cells_of = |set: u32| {
                (0..12)
                    .filter(|line| set >> line & 1 == 1)
                    .fold(Cells(0), |all, line| all | Cells::LINES[line])
            };
            let unions = (0..1u32 << 12).filter(|set| set.count_ones() as usize == lines).map(cells_of);
            assert_eq!(unions.map(Cells::len).min(), Some(fewest), "{lines} lines");
        }
    }

    /// The scalar fallback, the baseline vectors, AVX2 where there is any, and the best on offer.
    fn levels() -> Vec<Level> {
        let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        levels
    }

    #[test]
    fn every_instruction_set_plays_the_same_games() {
        let rules = Rules::default();
        for names in [["random", "scan"], ["greedy", "weighted"]] {
            let players = names.map(|name| Player::named(name, rules).unwrap());
            let results = levels().into_iter().map(|level| {
                let mut log = Log::default();
                simd::play(
                    level,
                    players.each_ref().map(|it| it.lanes().unwrap()),
                    rules,
                    Seed(1),
                    5..9000,
                    &mut log,
                );
                bitboard::play(
                    level,
                    players.each_ref().map(|it| it.strategy().unwrap()),
                    rules,
                    Seed(1),
                    0..500,
                    &mut log,
                );
                log.endings
            });
            let results: Vec<_> = results.collect();
            assert_eq!(results[0].len(), 8995 + 500);
            assert!(results.iter().all(|endings| *endings == results[0]));
        }
    }

    #[test]
    fn every_recorded_call_is_one_that_the_strategy_would_make() {
        let rules = Rules { lines: 12, ..Rules::default() };
        for names in [["scan", "greedy"], ["weighted", "scan"], ["greedy", "weighted"]] {
            let players = names.map(|name| Player::named(name, rules).unwrap());
            for &engine in Engine::ALL {
                let mut log = Log::default();
                log.reset(true);
                play(engine, &players, rules, Seed(2), 0..500, &mut log).unwrap();
                for recorded in log.games.unwrap() {
                    let mut game =
                        Game::new(rules, crate::bingo::Seat::BOTH.map(|seat| *recorded.card(seat)));
                    for &number in recorded.calls() {
                        let seat = game.turn();
                        let view = View { own: game.marked(seat).into(), seat, other: None };
                        let choices = view.choices_of(players[seat as usize].strategy().unwrap());
                        assert!(choices.contains(game.card(seat).cell(number)), "{engine} {names:?}");
                        game.call(number).unwrap();
                    }
                }
            }
        }
    }
}
