//! Two Coins in `bench`: its solvers as contestants, and its groups of boards.

use std::sync::Arc;

use super::spec::Boards;
use super::{Answer, Board, Family, Recipe, Size, TwoCoins};
use crate::base::error::Result;
use crate::base::events::Events;
use crate::base::io::text::spelled_out;
use crate::base::seed::Seed;
use crate::base::solver::Solver;
use crate::bench::contestant::Contestant;
use crate::bench::solver::InProcess;
use crate::bench::standing::Label;
use crate::problem::{Entry, Task};
use crate::program::Runner;
use crate::workflow::bench::by_time::InProcessSolver;
use crate::workflow::bench::{Plan, each_or_none, refuse_too_many_groups};

pub(crate) struct TimedSolver<'a> {
    pub(crate) problem: TwoCoins,
    pub(crate) solver: &'a dyn Solver<TwoCoins>,
}

impl InProcessSolver for TimedSolver<'_> {
    fn on_cases<'a>(&'a self, task: &'a Task, cases: &'a [Entry]) -> Result<Box<dyn Contestant + 'a>> {
        let board = |entry| Board::from_bytes(&task.load(entry)?.input);
        let boards: Vec<Board> = cases.iter().map(board).collect::<Result<_>>()?;
        let mut runner = Runner::default();
        let check = move |index: usize, answer: &Answer| {
            let case = task.load(&cases[index])?;
            let is_right = task.accepts(&case, format!("{answer}\n").as_bytes(), &mut runner)?;
            Ok((!is_right)
                .then(|| format!("{answer}, where {} is right", spelled_out(case.expected.trim_ascii()))))
        };
        let (problem, solver) = (&self.problem, self.solver);
        Ok(Box::new(InProcess { problem, solver, cases: boards.into(), check: Box::new(check) }))
    }
}

/// Each combination of the lists' values is a group. An empty list stands for the default.
pub(crate) struct BoardGroups<'a> {
    pub(crate) families: &'a [Family],
    /// Such as `5x7`, or `5` for a square.
    pub(crate) sizes: &'a [String],
    pub(crate) walls: &'a [f64],
    pub(crate) depths: &'a [usize],
}

impl BoardGroups<'_> {
    pub(crate) fn plans(&self, seed: Seed, events: &dyn Events) -> Result<Vec<(Label, Plan)>> {
        refuse_too_many_groups(&[
            self.families.len(),
            self.sizes.len(),
            self.walls.len(),
            self.depths.len(),
        ])?;
        let sizes: Vec<Size> = self.sizes.iter().map(|text| size_of(text)).collect::<Result<_>>()?;
        let mut plans = Vec::new();
        for family in each_or_none(self.families) {
            let plain = Recipe::new(family.unwrap_or(Family::Uniform));
            for walls in each_or_none(plain.usable_walls(self.walls, events)) {
                for depth in each_or_none(self.depths) {
                    let mut details = walls.map(|walls| format!(" walls {walls}")).unwrap_or_default();
                    details.extend(depth.map(|depth| format!(" answer {depth}")));
                    for size in each_or_none(&sizes) {
                        let (size, walls) = (size.unwrap_or(plain.size), walls.unwrap_or(plain.walls));
                        plans.push(group(Recipe { size, walls, depth, ..plain }, &details, seed)?);
                    }
                }
            }
        }
        Ok(plans)
    }
}

fn size_of(text: &str) -> Result<Size> {
    text.trim().parse().map_or_else(|_| text.parse(), |side| Size::new(side, side))
}

fn group(recipe: Recipe, details: &str, seed: Seed) -> Result<(Label, Plan)> {
    let Recipe { family, size, .. } = recipe;
    let sweep = format!("{family}{details}, where n is the number of cells");
    let label = Label::new(format!("{family} {size}{details}"), Some((size.area() as u64, sweep)));
    Ok((label, Plan::Made(Arc::new(Boards::new(recipe.generator(seed)?, false)))))
}
