//! The solvers of a deal.

use super::minimax::Minimax;
use super::{Analysis, OpenBingo, Position, Table};
use crate::base::solver::Solver;
use crate::games::bingo::Rules;

/// Every solver, slowest first: `minimax`, `words` and `vectors`.
pub const SOLVERS: &[&dyn Solver<OpenBingo>] =
    &[&Minimax, &Backward("words", Table::in_words), DEFAULT_SOLVER];

pub(crate) const DEFAULT_SOLVER: &dyn Solver<OpenBingo> = &Backward("vectors", Table::of);

/// A name, and a way to fill a table.
struct Backward(&'static str, fn(&Position, Rules) -> Table);

impl Solver<OpenBingo> for Backward {
    fn name(&self) -> &str {
        self.0
    }

    fn solve(&self, problem: &OpenBingo, position: &Position) -> Analysis {
        (self.1)(position, problem.rules).analysis(position)
    }
}
