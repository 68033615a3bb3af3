//! Sets a simulation beside the exact chances.

use crate::base::stats::{MAX_STANDARD_ERRORS, is_plausible_rarity, standard_errors};
use crate::games::bingo::{Seat, Tally};

/// A simulated first-seat win rate beside the exact one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verification {
    pub(crate) exact: f64,
    pub(crate) standard_errors: f64,
    is_plausible_rarity: bool,
}

impl Verification {
    pub(crate) fn of(tally: &Tally, exact: f64) -> Self {
        let (wins, games) = (tally.wins(Seat::First), tally.games());
        Self {
            exact,
            standard_errors: standard_errors(wins, games, exact),
            is_plausible_rarity: is_plausible_rarity(wins, games, exact),
        }
    }

    pub(crate) fn holds(self) -> bool {
        self.is_close() || self.is_plausible_rarity
    }

    pub(crate) fn is_close(self) -> bool {
        self.standard_errors.abs() <= MAX_STANDARD_ERRORS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_simulation_that_is_off_fails_verification() {
        let holds =
            |wins| Verification::of(&Tally { wins: [wins, 10_000 - wins], ..Tally::default() }, 0.5).holds();
        assert_eq!([4799, 4801, 5199, 5201].map(holds), [false, true, true, false]);
    }

    #[test]
    fn one_upset_in_a_few_games_is_no_disagreement_but_many_are() {
        let holds = |wins| Verification::of(&Tally { wins, ..Tally::default() }, 0.975).holds();
        assert_eq!([[0, 1], [8, 2], [4, 6]].map(holds), [true, true, false]);
    }
}
