//! The games that an engine has played.

use crate::base::seed::Seed;
use crate::games::bingo::card::{Card, Links};
use crate::games::bingo::game::Game;
use crate::games::bingo::tally::Ending;
use crate::games::bingo::{Cell, Rules};

/// What an engine leaves behind. A worker keeps one from batch to batch.
#[derive(Default)]
pub(crate) struct Log {
    pub(crate) endings: Vec<Ending>,
    /// The games in full, when they are wanted.
    pub(crate) games: Option<Vec<Game>>,
}

impl Log {
    pub(crate) fn reset(&mut self, is_recording: bool) {
        self.endings.clear();
        self.games = is_recording.then(Vec::new);
    }

    pub(crate) fn add(&mut self, game: Game, ending: Ending) {
        self.endings.push(ending);
        if let Some(games) = self.games.as_mut().filter(|_| ending.forfeited_by().is_none()) {
            games.push(game);
        }
    }
}

/// Puts numbers to a game that a fast engine played on cells alone. The numbers come from RNG of
/// their own, so recording a run does not change it.
///
/// # Panics
/// If the plain rules do not end the game just as the engine did.
pub(super) fn written_out(
    rules: Rules,
    seed: Seed,
    index: u64,
    links: &Links,
    first_card_cells: &[Cell],
    ending: Ending,
) -> Game {
    let first = Card::shuffled(&mut seed.branch("numbers").rng(index));
    let mut game = Game::new(rules, [first, first.linked(links)]);
    let played =
        first_card_cells[..ending.calls()].iter().try_for_each(|&cell| game.call(first.number(cell)));
    assert!(
        played.is_ok() && game.ending() == Some(ending),
        "the engine and the referee disagree on game {index}"
    );
    game
}
