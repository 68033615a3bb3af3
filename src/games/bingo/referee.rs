//! The plain rules with a uniform deal, at which anyone can sit: strategies, bots and people.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::bot::{Connection, Forfeit};
use super::engines::Log;
use super::game::Game;
use super::player::PlayerKind;
use super::tally::Ending;
use super::{Player, Rules};
use crate::base::error::Result;
use crate::base::seed::{Rng, Seed};

/// The bots that one worker has running.
#[derive(Default)]
pub(crate) struct Bots {
    /// By the bots' addresses.
    connections: HashMap<usize, Connection>,
    forfeits: Vec<Forfeit>,
}

impl Bots {
    pub(crate) fn take_forfeits(&mut self) -> Vec<Forfeit> {
        std::mem::take(&mut self.forfeits)
    }
}

/// Game number `index` of a seed, in play.
pub(crate) struct LiveGame {
    pub(crate) game: Game,
    seed: Seed,
    index: u64,
    rng: Rng,
}

impl LiveGame {
    pub(crate) fn dealt(rules: Rules, seed: Seed, index: u64) -> Self {
        let mut rng = seed.rng(index);
        Self { game: Game::dealt(rules, &mut rng), seed, index, rng }
    }

    /// Lets `player` make the next call, and gives the ending if the game is then over.
    pub(crate) fn turn(&mut self, player: &Player, bots: &mut Bots) -> Result<Option<Ending>> {
        match &player.0 {
            PlayerKind::Strategy(strategy, _) => self.game.play(&**strategy, &mut self.rng),
            PlayerKind::Bot(bot) => {
                let connection = bots.connections.entry(Arc::as_ptr(bot).addr()).or_default();
                if let Some(forfeit) = bot.play(connection, &mut self.game, self.seed, self.index)? {
                    bots.forfeits.push(forfeit);
                    return Ok(Some(Ending::forfeit(self.game.turn())));
                }
            }
        }
        Ok(self.game.ending())
    }
}

pub(super) fn play(
    players: &[Player; 2],
    rules: Rules,
    seed: Seed,
    games: Range<u64>,
    log: &mut Log,
    bots: &mut Bots,
) -> Result<()> {
    for index in games {
        let mut live = LiveGame::dealt(rules, seed, index);
        let ending = loop {
            if let Some(ending) = live.turn(&players[live.game.turn() as usize], bots)? {
                break ending;
            }
        };
        log.add(live.game, ending);
    }
    Ok(())
}
