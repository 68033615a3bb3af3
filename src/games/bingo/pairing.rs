//! Two players in fixed seats, and the engine that plays their games.

use std::ops::{ControlFlow, Range};

use fearless_simd::Level;

use super::bot::Forfeit;
use super::engines::{Log, bitboard, plain, simd};
use super::player::DEFAULT_GAMES;
use super::referee::{self, Bots};
use super::{Engine, Player, Rules, Tally};
use crate::base::error::{Error, Result, error};
use crate::base::parallel::{self, Completion, batches};
use crate::base::seed::Seed;

/// After this many games, all forfeited, a run stops.
const HOPELESS_FORFEITS: u64 = 20;

/// Two players, the rules, and an engine that can play them.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub(crate) players: [Player; 2],
    pub(crate) rules: Rules,
    pub(crate) engine: Engine,
}

impl Pairing {
    /// Seats two players, on the fastest engine that fits them.
    ///
    /// # Errors
    /// If a strategy peeks and the cards are hidden.
    pub fn new(first: Player, second: Player, rules: Rules) -> Result<Self> {
        let players = [first, second];
        players.iter().try_for_each(|player| player.check(rules))?;
        let fits = |engine: &&Engine| players.iter().all(|player| player.fits(**engine));
        let engine = *Engine::ALL.iter().rfind(fits).unwrap_or(&Engine::Referee);
        Ok(Self { players, rules, engine })
    }

    /// Chooses the engine. Engines draw their games differently, so their counts differ by chance.
    ///
    /// # Errors
    /// If the engine cannot play one of the players.
    pub fn on(self, engine: Engine) -> Result<Self> {
        match self.players.iter().find(|player| !player.fits(engine)) {
            Some(player) => Err(error!(
                Usage,
                "the {engine} engine cannot play {}; the {} engine can",
                player.name(),
                self.engine
            )),
            None => Ok(Self { engine, ..self }),
        }
    }

    /// Plays `games` games on rayon's current thread pool. The result does not depend on its size.
    ///
    /// # Errors
    /// Strategies cause none; only the command line can seat an outside bot, which may.
    pub fn simulate(&self, seed: Seed, games: u64) -> Result<Tally> {
        let mut total = Tally::default();
        self.run(seed, 0..games, false, |tally, _| {
            total.absorb(&tally);
            Ok(())
        })?;
        Ok(total)
    }

    /// Plays the games numbered in `games`, and hands `take` each batch's tally, in order. If it
    /// `is_recording`, the batch's games come too, as CSV rows.
    pub(crate) fn run(
        &self,
        seed: Seed,
        games: Range<u64>,
        is_recording: bool,
        mut take: impl FnMut(Tally, &[u8]) -> Result<()> + Send,
    ) -> Result<Completion> {
        parallel::until(
            batches(games, self.batch_size(is_recording)),
            |(log, bots): &mut (Log, Bots), games| {
                log.reset(is_recording);
                self.play(seed, games, log, bots)?;
                let rows =
                    log.games.as_deref().map(|games| super::record::rows(games, None)).unwrap_or_default();
                Ok((Tally::of(&log.endings, self.rules), rows, bots.take_forfeits()))
            },
            |(tally, rows, forfeits)| {
                forfeits.into_iter().for_each(Forfeit::file);
                take(tally, &rows).map(ControlFlow::Continue)
            },
        )
    }

    /// The same players in each other's seats.
    pub(crate) fn swapped(&self) -> Self {
        Self { players: [self.players[1].clone(), self.players[0].clone()], ..*self }
    }

    pub(crate) fn names(&self) -> [&str; 2] {
        self.players.each_ref().map(Player::name)
    }

    pub(crate) fn default_games(&self) -> u64 {
        self.players[0].default_games().min(self.players[1].default_games())
    }

    /// Stops a run in which no game has been played out, since more would tell nothing.
    pub(crate) fn check_forfeits(&self, forfeits: [u64; 2], games: u64) -> Result<()> {
        match self.players[usize::from(forfeits[1] > forfeits[0])].bot() {
            Some(bot) if games >= HOPELESS_FORFEITS && forfeits[0] + forfeits[1] == games => {
                let forfeits = bot.forfeits();
                let first = forfeits.first().and_then(|account| account.lines().next()).unwrap_or_default();
                let what = format!("ends the run, as each of the first {games} games was forfeited: {first}");
                Err(Error::of_helper("bot", bot.name(), what))
            }
            _ => Ok(()),
        }
    }

    /// Games a batch: about a millisecond's work.
    pub(crate) fn batch_size(&self, is_recording: bool) -> u64 {
        match self.engine {
            _ if self.default_games() < DEFAULT_GAMES => 1,
            Engine::Referee => 32,
            Engine::Plain => 512,
            _ if is_recording => 512,
            Engine::Bitboard => 4096,
            Engine::Simd => 65_536,
        }
    }

    /// Plays some games on this thread, and appends them to `log`.
    pub(crate) fn play(&self, seed: Seed, games: Range<u64>, log: &mut Log, bots: &mut Bots) -> Result<()> {
        let ([first, second], rules) = (&self.players, self.rules);
        match (self.engine, first.lanes().zip(second.lanes()), first.strategy().zip(second.strategy())) {
            (Engine::Simd, Some(lanes), _) => simd::play(Level::new(), lanes.into(), rules, seed, games, log),
            (Engine::Bitboard, _, Some(strategies)) => {
                bitboard::play(Level::new(), strategies.into(), rules, seed, games, log)
            }
            (Engine::Plain, _, Some((first, second))) => {
                plain::play([first, second], rules, seed, games, log)
            }
            _ => referee::play(&self.players, rules, seed, games, log, bots)?,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bingo::View;
    use crate::games::bingo::game::Game;

    #[test]
    #[ignore = "a slow sweep"]
    fn every_recorded_call_is_one_that_the_strategy_would_make() {
        let rules = Rules { lines: 12, ..Rules::default() };
        for names in [
            ["scan", "greedy"],
            ["weighted", "scan"],
            ["greedy", "weighted"],
            ["peek", "scan"],
            ["greedy", "peek"],
        ] {
            let players = names.map(|name| Player::named(name, rules).unwrap());
            for &engine in Engine::ALL {
                let mut log = Log::default();
                log.reset(true);
                let pairing = Pairing { players: players.clone(), rules, engine };
                pairing.play(Seed(2), 0..500, &mut log, &mut Bots::default()).unwrap();
                for recorded in log.games.unwrap() {
                    let mut game =
                        Game::new(rules, crate::games::bingo::Seat::BOTH.map(|seat| *recorded.card(seat)));
                    for &number in recorded.calls() {
                        let seat = game.turn();
                        let links = &game.links()[seat as usize];
                        let other = Some(crate::games::bingo::OtherCard {
                            marks: game.marked(seat.other()).into(),
                            links,
                        });
                        let view = View { own: game.marked(seat).into(), seat, other };
                        let choices = view.choices_of(players[seat as usize].strategy().unwrap());
                        assert!(choices.contains(game.card(seat).cell(number)), "{engine} {names:?}");
                        game.call(number).unwrap();
                    }
                }
            }
        }
    }
}
