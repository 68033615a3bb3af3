//! The boards from which a suite is picked.

use std::collections::HashSet;

use rayon::prelude::*;

use super::topics::{DEPTHS, Profile, SIZES};
use crate::base::error::Result;
use crate::base::interrupt;
use crate::base::seed::Seed;
use crate::games::coins::faults::Fault;
use crate::games::coins::generators::unsolvable;
use crate::games::coins::{Board, Family, Recipe, Size};
use crate::mutation::cover::{FaultSet, Score};

/// A fault that fewer candidates expose gets a search of its own.
const ENOUGH_WITNESSES: u64 = 8;

/// That search goes on in rounds, up to a bound.
const BOARDS_A_ROUND: u64 = 10_000;
const MAX_ROUNDS: u64 = 40;

pub(super) struct Candidate {
    pub(super) family: Family,
    pub(super) board: Board,
    pub(super) profile: Profile,
    pub(super) exposed: FaultSet,
}

/// A large board with no way out is by far the most expensive to examine, and so many tell all that such boards can.
const MAX_EXPENSIVE: usize = 20;

/// For a suite of one size: how many boards are drawn for each family and chance of a wall, and for each depth.
const BOARDS_A_RECIPE: u64 = 100;
const BOARDS_A_DEPTH: u64 = 30;

pub(super) fn of_all_sizes(seed: Seed) -> Result<Vec<Candidate>> {
    let mut recipes =
        vec![(Recipe::new(Family::Mixed), 2000), (Recipe::new(Family::Mixed).size(Size::of(7, 7)), 3000)];
    recipes.extend(
        [(1, 5), (4, 4), (5, 7)]
            .map(|(rows, cols)| (Recipe::new(Family::Unsolvable).size(Size::of(rows, cols)), 40)),
    );
    recipes.extend(SIZES.map(|size| (Recipe::new(Family::Uniform).size(size).walls(0.5), 40)));
    for depth in DEPTHS {
        let rim = |side| Recipe::new(Family::Rim).size(Size::of(side, side)).depth(depth);
        match depth {
            ..=12 => recipes.extend([(rim(7), 60), (rim(20), 8)]),
            _ => recipes.push((Recipe::new(Family::Maze).depth(depth), 2)),
        }
    }

    let (roomiest, made) = rayon::join(|| roomiest(seed), || draw(recipes, seed));
    let mut boards = vec![(Family::Unsolvable, roomiest)];
    boards.extend(made.into_iter().collect::<Result<Vec<_>>>()?.concat());
    drop_most_expensive(&mut boards, |family| family == Family::Mixed);
    let mut seen = HashSet::new();
    let mut pool = examine(boards, &mut seen);

    let more = Recipe::new(Family::Mixed).generator(seed.branch("rare faults"))?;
    for round in 0..MAX_ROUNDS {
        let score: Score = pool.iter().map(|candidate| &candidate.exposed).collect();
        let rare: Vec<Fault> = Fault::ALL
            .iter()
            .copied()
            .filter(|&fault| score.cases_exposing(fault) < ENOUGH_WITNESSES)
            .collect();
        if rare.is_empty() {
            break;
        }
        let boards = (round * BOARDS_A_ROUND..(round + 1) * BOARDS_A_ROUND)
            .into_par_iter()
            .map(|index| (Family::Mixed, more.board(index)));
        let exposing = boards.filter(|(_, board)| !Fault::among(&rare, board).is_empty());
        pool.extend(examine(exposing.collect(), &mut seen));
    }
    Ok(pool)
}

/// Some faults show only at other sizes, and those are simply missed.
pub(super) fn of_size(size: Size, seed: Seed) -> Result<Vec<Candidate>> {
    let of = |family| Recipe::new(family).size(size);
    let mut recipes = Vec::new();
    for family in [Family::Unsolvable, Family::Rim, Family::Maze, Family::Uniform] {
        recipes.extend([0.0, 0.2, 0.4, 0.6, 0.8].map(|walls| (of(family).walls(walls), BOARDS_A_RECIPE)));
    }
    let depths = DEPTHS.into_iter().filter(|&depth| depth <= size.area() / 2);
    recipes.extend(
        depths.map(|depth| (of(Family::Rim).depth(depth), if depth > 12 { 2 } else { BOARDS_A_DEPTH })),
    );

    // A small size has no boards of some recipes.
    let mut boards = draw(recipes, seed).into_iter().flatten().collect::<Vec<_>>().concat();
    interrupt::check()?;
    seed.branch("order").rng(0).shuffle(&mut boards);
    drop_most_expensive(&mut boards, |family| family != Family::Rim);
    Ok(examine(boards, &mut HashSet::new()))
}

/// So many boards of each recipe.
fn draw(recipes: Vec<(Recipe, u64)>, seed: Seed) -> Vec<Result<Vec<(Family, Board)>>> {
    let boards = |(number, (recipe, count)): (usize, (Recipe, u64))| {
        let generator = recipe.generator(seed.branch(&format!("suite {number}")))?;
        Ok((0..count).map(|index| (recipe.family, generator.board(index))).collect())
    };
    recipes.into_par_iter().enumerate().map(boards).collect()
}

fn drop_most_expensive(boards: &mut Vec<(Family, Board)>, may_drop: fn(Family) -> bool) {
    let mut expensive = 0;
    boards.retain(|(family, board)| {
        let is_expensive =
            may_drop(*family) && board.size().area() > 150 && !(1..=12).contains(&board.depth().number());
        expensive += usize::from(is_expensive);
        !is_expensive || expensive <= MAX_EXPENSIVE
    });
}

/// Runs the catalogue on the boards that have not been `seen`.
fn examine(mut boards: Vec<(Family, Board)>, seen: &mut HashSet<Board>) -> Vec<Candidate> {
    boards.retain(|(_, board)| seen.insert(board.clone()));
    let candidate = |(family, board)| Candidate {
        family,
        profile: Profile::of(&board),
        exposed: Fault::exposed_by(&board),
        board,
    };
    boards.into_par_iter().map(candidate).collect()
}

/// A sealed board on which ten presses reach as many positions as hill-climbing can find.
fn roomiest(seed: Seed) -> Board {
    const STEPS: usize = 1200;
    let rng = &mut seed.branch("roomiest").rng(0);
    let scored = |board: Board| (Profile::of(&board).positions, board);
    let starts = (0..100).map(|_| scored(unsolvable::sealed(Size::LARGEST, 0.2, rng)));
    let mut best = starts.max_by_key(|(positions, _)| *positions).expect("there are starts");
    for _ in 0..STEPS {
        let (mut layout, cell) =
            (*best.1.layout(), crate::games::coins::Cell::new(rng.between(1, 18), rng.between(1, 18)));
        layout.toggle(cell);
        best = std::cmp::max_by_key(
            best.clone(),
            scored(layout.with_coins(best.1.coins())),
            |(positions, _)| *positions,
        );
    }
    best.1
}
