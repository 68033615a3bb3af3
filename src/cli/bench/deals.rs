//! Times the solvers of a bingo deal.

use std::ffi::OsString;
use std::time::Duration;

use crate::bench::race::Rules;
use crate::bench::solver::race_solvers;
use crate::bench::standing::{Group, Label};
use crate::bingo::open::{OpenBingo, Position, SOLVERS};
use crate::error::Result;
use crate::harness::Solver;

const USUAL_DEALS: u64 = 16;

type DealSolver = &'static dyn Solver<OpenBingo>;

/// The solvers of a deal, if that is what all the names are.
pub(super) fn solvers_named(names: &[OsString]) -> Option<Vec<DealSolver>> {
    let solver =
        |name: &OsString| SOLVERS.iter().copied().find(|solver| name.eq_ignore_ascii_case(solver.name()));
    names.iter().map(solver).collect()
}

/// On seeded deals, from the start, under the default rules.
pub(super) fn group(solvers: &[DealSolver], count: Option<u64>, rules: Rules) -> Result<Group> {
    let places = 0..count.unwrap_or(USUAL_DEALS);
    let deals: Vec<Position> =
        places.clone().map(|index| Position::dealt(&mut rules.seed.dice(index))).collect();
    let race = race_solvers(&OpenBingo::default(), solvers, &deals, rules)?;
    let (label, names) =
        (Label { name: "deals".to_owned(), size: None }, places.map(|index| (index + 1).to_string()));
    Ok(Group::new(label, names.collect(), race, rules.clock, Duration::MAX))
}
