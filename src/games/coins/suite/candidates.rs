//! The boards from which a suite is picked.

use std::collections::HashSet;

use rayon::prelude::*;

use super::topics::{DEPTHS, Profile, SIZES};
use crate::base::error::Result;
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

pub(super) fn pool(seed: Seed) -> Result<Vec<Candidate>> {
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

    let make = |(number, (recipe, count)): (usize, (Recipe, u64))| {
        let generator = recipe.generator(seed.branch(&format!("suite {number}")))?;
        Ok((0..count).map(|index| (recipe.family, generator.board(index))).collect())
    };
    let made = || recipes.into_par_iter().enumerate().map(make).collect::<Result<Vec<Vec<_>>>>();
    let (roomiest, made) = rayon::join(|| roomiest(seed), made);
    let mut boards = vec![(Family::Unsolvable, roomiest)];
    boards.extend(made?.into_iter().flatten());
    // A large board with no way out is by far the most expensive to examine, and a few tell all that they can.
    let mut expensive = 0;
    boards.retain(|(family, board)| {
        let is_expensive = *family == Family::Mixed
            && board.size().area() > 150
            && !(1..=12).contains(&board.depth().number());
        expensive += usize::from(is_expensive);
        !is_expensive || expensive <= 20
    });
    let mut seen = HashSet::new();
    let mut examine = |mut boards: Vec<(Family, Board)>| -> Vec<Candidate> {
        boards.retain(|(_, board)| seen.insert(board.clone()));
        let candidate = |(family, board)| Candidate {
            family,
            profile: Profile::of(&board),
            exposed: Fault::exposed_by(&board),
            board,
        };
        boards.into_par_iter().map(candidate).collect()
    };
    let mut pool = examine(boards);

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
        pool.extend(examine(boards.filter(|(_, board)| !Fault::among(&rare, board).is_empty()).collect()));
    }
    Ok(pool)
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
