//! Two Coins: solvers by family, generators, parsing, and two workers against one.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use solverlab::coins::{Board, BoardReader, Family, Limit, Recipe, SOLVERS, TwoCoins};
use solverlab::harness::{Seed, cross_check};
use support::{Contestant, race};

mod support;

/// Too many for the branch predictor to learn, as it would in a loop over a few.
const BOARDS: u64 = 10_000;

fn boards(recipe: Recipe, count: u64) -> Vec<Board> {
    let generator = recipe.generator(Seed(1)).unwrap();
    (0..count).map(|index| generator.board(index)).collect()
}

fn solvers_on(criterion: &mut Criterion, name: &str, boards: &[Board], limit: Limit) {
    let field = SOLVERS.iter().map(|solver| {
        let solve = move |board| drop(black_box(solver.solve(&TwoCoins::new(limit), board)));
        Contestant::new(solver.name(), boards.len() as u64, move || boards.iter().for_each(solve))
    });
    race(criterion, &format!("solve/{name}"), field);
}

fn solvers(criterion: &mut Criterion) {
    for &family in Family::ALL {
        let count = if family == Family::Uniform { BOARDS } else { BOARDS / 5 };
        solvers_on(criterion, family.name(), &boards(Recipe::new(family), count), Limit::default());
    }
    solvers_on(criterion, "unsolvable-no-limit", &boards(Recipe::new(Family::Unsolvable), 100), Limit::NONE);
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/deep")).unwrap();
    let deep: Vec<Board> =
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap().parse().unwrap()).collect();
    solvers_on(criterion, "deep-no-limit", &deep, Limit::NONE);
}

fn generators(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("generate");
    group.throughput(Throughput::Elements(1));
    let families = Family::ALL.iter().map(|&family| (family.name(), Recipe::new(family)));
    for (name, recipe) in families.chain([("answer-10", Recipe::new(Family::Uniform).depth(10))]) {
        let (generator, mut indexes) = (recipe.generator(Seed(1)).unwrap(), 0..);
        group.bench_function(name, |bencher| {
            bencher.iter(|| indexes.next().map(|index| generator.board(index)))
        });
    }
}

fn parsing(criterion: &mut Criterion) {
    let text: String = boards(Recipe::new(Family::Uniform), 1000).iter().map(Board::to_string).collect();
    let parse =
        || BoardReader::new("boards", text.as_bytes()).unwrap().map(Result::unwrap).map(black_box).count();
    criterion
        .benchmark_group("parse")
        .throughput(Throughput::Elements(1000))
        .bench_function("uniform", |bencher| bencher.iter(parse));
}

fn workers(criterion: &mut Criterion) {
    let generator = Recipe::new(Family::Uniform).generator(Seed(1)).unwrap();
    let check = || cross_check(&TwoCoins::default(), SOLVERS, 20_480, |index| generator.board(index));
    support::one_worker_and_two(criterion, "check", 20_480, check);
}

fn main() {
    support::run(&[solvers, generators, parsing, workers]);
}
