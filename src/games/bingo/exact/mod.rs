//! Exact analysis.
//!
//! If neither player looks at the other's card, the opponent's call lands on a uniformly random
//! unmarked cell of yours, whatever their strategy, and the two cards evolve independently. So a
//! strategy is summed up by *when* it finishes its card, which one pass over the mark sets gives.

pub(crate) mod equilibrium;
pub(crate) mod finish;
pub(crate) mod response;
mod spaces;
mod symmetry;
mod verification;

use super::rules::Winner;
use super::{Player, Rules, Seat, Strategy};
use crate::base::error::{Error, Result, error};
use finish::Finish;
pub(crate) use verification::Verification;

/// The exact chances of a pairing.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Chances {
    /// The first card finishes at an earlier count than the second.
    pub first_alone: f64,
    /// Both finish at the same count, and the tie rule decides.
    pub both: f64,
    /// The second card finishes at an earlier count than the first.
    pub second_alone: f64,
    /// The mean number of calls in a game.
    pub mean_calls: f64,
    /// By [`Winner`].
    outcomes: [f64; 3],
}

impl Chances {
    /// Analyses two players.
    ///
    /// # Errors
    /// If either looks at the other card, or is an outside bot.
    pub fn of(first: &Player, second: &Player, rules: Rules) -> Result<Self> {
        let (first, second) = (analysable(first)?, analysable(second)?);
        if first.is_symmetric() && second.is_symmetric() {
            // Or else both passes would build them.
            spaces::Classes::get();
        }
        let (first, second) =
            rayon::join(|| Finish::of(first, Seat::First, rules), || Finish::of(second, Seat::Second, rules));
        Ok(Self::between(&first, &second, rules))
    }

    pub(crate) fn between(first: &Finish, second: &Finish, rules: Rules) -> Self {
        let mut chances = Self::default();
        for (first_at, first_chance) in first.chances() {
            for (second_at, second_chance) in second.chances() {
                let ((calls, finished), chance) =
                    (rules.ending_of([first_at, second_at]), first_chance * second_chance);
                *match finished {
                    [true, true] => &mut chances.both,
                    [true, false] => &mut chances.first_alone,
                    [false, _] => &mut chances.second_alone,
                } += chance;
                chances.outcomes[rules.winner(calls, finished) as usize] += chance;
                chances.mean_calls += chance * calls as f64;
            }
        }
        chances
    }

    /// The chance that `seat` wins, under the tie rule.
    pub fn wins(&self, seat: Seat) -> f64 {
        self.outcomes[Winner::of(seat) as usize]
    }

    /// The chance of a draw.
    pub fn draw(&self) -> f64 {
        self.outcomes[Winner::Draw as usize]
    }
}

/// The player's strategy, or why it has no exact analysis.
pub(crate) fn analysable(player: &Player) -> Result<&dyn Strategy> {
    let name = crate::base::io::text::printable(player.name());
    match player.strategy() {
        Some(strategy) if !strategy.peeks() => Ok(strategy),
        Some(_) => Err(error!(
            Usage,
            "there is no exact answer for {name}: it looks at the other card, so the cards do not evolve independently"
        )),
        None => Err(bot_is_not_analysable(&name)),
    }
}

pub(crate) fn bot_is_not_analysable(name: &str) -> Error {
    error!(
        Usage,
        "there is no exact answer for {name}: an outside bot can be played against, but not analysed"
    )
}
