//! Whoever sits at the table, and the registry of built-in strategies.

use std::fmt;
use std::sync::Arc;

use super::bot::Bot;
use super::engines::{Compiled, LaneStrategy};
use super::strategies::{greedy, optimal, peek, perfect, random, scan, weighted};
use super::{Cards, Engine, Rules, Strategy};
use crate::base::error::{Result, error};
use crate::base::io::text::printable;
use crate::base::named::unknown;

/// Makes a built-in strategy for some rules.
type Make = fn(Rules) -> Result<Arc<dyn Compiled>>;

/// Every built-in strategy: its name, how to make it, and how fast it plays.
const BUILT_IN: &[(&str, Make, Pace)] = &[
    ("random", |_| Ok(Arc::new(random::Random)), Pace::Vector(LaneStrategy::Random)),
    ("scan", |_| Ok(Arc::new(scan::Scan)), Pace::Vector(LaneStrategy::Scan)),
    ("greedy", |_| Ok(Arc::new(greedy::Greedy)), Pace::Vector(LaneStrategy::Greedy)),
    ("weighted", |_| Ok(Arc::new(weighted::Weighted)), Pace::Vector(LaneStrategy::Weighted)),
    ("peek", |_| Ok(Arc::new(peek::Peek)), Pace::Vector(LaneStrategy::Peek)),
    ("optimal", |rules| Ok(Arc::new(optimal::Optimal::new(rules)?)), Pace::Quick),
    ("perfect", |rules| Ok(Arc::new(perfect::Perfect(rules))), Pace::Slow),
];

#[derive(Clone, Copy)]
pub(crate) enum Pace {
    /// It has this form for the `simd` engine.
    Vector(LaneStrategy),
    /// Millions of games a second.
    Quick,
    /// Hundreds.
    Slow,
}

/// How many games a run has unless it is told, if no player is slow.
pub(crate) const DEFAULT_GAMES: u64 = 1_000_000;

/// A strategy, ready to play. Cloning is cheap.
#[derive(Clone)]
pub struct Player(pub(crate) PlayerKind);

#[derive(Clone)]
pub(crate) enum PlayerKind {
    Strategy(Arc<dyn Compiled>, Pace),
    Bot(Arc<Bot>),
}

impl Player {
    /// A player with a strategy of your own.
    pub fn new(strategy: impl Strategy + 'static) -> Self {
        Self(PlayerKind::Strategy(Arc::new(strategy), Pace::Quick))
    }

    /// The names of the built-in strategies.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, ..)| name)
    }

    /// A built-in strategy, prepared for `rules`.
    ///
    /// # Errors
    /// If the name is unknown, or is `optimal` and no strategy can be proven so under these rules.
    pub fn named(name: &str, rules: Rules) -> Result<Self> {
        let found = BUILT_IN.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name));
        let (_, make, pace) = found.ok_or_else(|| unknown("strategy", name, Self::built_in()))?;
        Ok(Self(PlayerKind::Strategy(make(rules)?, *pace)))
    }

    /// Its name in tables.
    pub fn name(&self) -> &str {
        match &self.0 {
            PlayerKind::Strategy(strategy, _) => strategy.name(),
            PlayerKind::Bot(bot) => bot.name(),
        }
    }

    /// Whether it can play under `rules`.
    pub(crate) fn check(&self, rules: Rules) -> Result<()> {
        if rules.cards == Cards::Hidden && self.strategy().is_some_and(|strategy| strategy.peeks()) {
            return Err(error!(
                Usage,
                "{} looks at the other card, which hidden cards do not allow",
                printable(self.name())
            ));
        }
        Ok(())
    }

    /// As many games as it plays in a few seconds at most.
    pub(crate) fn default_games(&self) -> u64 {
        match self.0 {
            PlayerKind::Strategy(_, Pace::Vector(_) | Pace::Quick) => DEFAULT_GAMES,
            PlayerKind::Bot(_) => 10_000,
            PlayerKind::Strategy(_, Pace::Slow) => 2000,
        }
    }

    /// Whether `engine` can play it.
    pub(super) fn fits(&self, engine: Engine) -> bool {
        match engine {
            Engine::Referee => true,
            Engine::Plain | Engine::Bitboard => self.strategy().is_some(),
            Engine::Simd => self.lanes().is_some(),
        }
    }

    pub(crate) fn strategy(&self) -> Option<&dyn Compiled> {
        let PlayerKind::Strategy(strategy, _) = &self.0 else { return None };
        Some(&**strategy)
    }

    pub(crate) fn lanes(&self) -> Option<LaneStrategy> {
        let PlayerKind::Strategy(_, Pace::Vector(lanes)) = &self.0 else { return None };
        Some(*lanes)
    }

    pub(crate) fn bot(&self) -> Option<&Bot> {
        let PlayerKind::Bot(bot) = &self.0 else { return None };
        Some(bot)
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Player").field(&self.name()).finish()
    }
}
