//! The solvers of a deal, in `bench`.

use std::time::Duration;

use super::{OpenBingo, Position};
use crate::base::error::Result;
use crate::base::solver::Solver;
use crate::bench::race::Rules;
use crate::bench::solver::race_solvers;
use crate::bench::standing::{Label, TimedGroup};

/// The baseline takes a good part of a second for each.
const DEFAULT_DEALS: u64 = 16;

/// On seeded deals, from the start, under the default rules of the game.
pub(crate) fn time_deals(
    solvers: &[&dyn Solver<OpenBingo>],
    count: Option<u64>,
    rules: Rules,
) -> Result<TimedGroup> {
    let indices = 0..count.unwrap_or(DEFAULT_DEALS);
    let deals: Vec<Position> =
        indices.clone().map(|index| Position::dealt(&mut rules.seed.rng(index))).collect();
    let race = race_solvers(&OpenBingo::default(), solvers, &deals, rules)?;
    let names = indices.map(|index| (index + 1).to_string()).collect();
    Ok(TimedGroup::new(Label::new("deals".to_owned(), None), names, race, rules.clock, Duration::MAX))
}
