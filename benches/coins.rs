//! Two Coins: solvers by family, generators, parsing, and two workers against one.

use std::hint::black_box;

use criterion::Throughput;
use solverlab::coins::{Board, BoardReader, Family, Limit, Recipe, SOLVERS, TwoCoins};
use solverlab::harness::{Seed, cross_check};
use support::Benches;

mod support;

/// Too many for the branch predictor to learn, as it would in a loop over a few.
const BOARDS: u64 = 10_000;

fn boards(recipe: Recipe, count: u64) -> Vec<Board> {
    let generator = recipe.generator(Seed(1)).unwrap();
    (0..count).map(|index| generator.board(index)).collect()
}

fn solvers_on(benches: &mut Benches, name: &str, boards: &[Board], limit: Limit) {
    benches.solvers(&format!("solve/{name}"), &TwoCoins::new(limit), SOLVERS, boards);
}

fn solvers(benches: &mut Benches) {
    for &family in Family::ALL {
        let count = if family == Family::Uniform { BOARDS } else { BOARDS / 5 };
        solvers_on(benches, family.name(), &boards(Recipe::new(family), count), Limit::default());
    }
    solvers_on(benches, "unsolvable-no-limit", &boards(Recipe::new(Family::Unsolvable), 100), Limit::NONE);
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/deep")).unwrap();
    let deep: Vec<Board> =
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap().parse().unwrap()).collect();
    solvers_on(benches, "deep-no-limit", &deep, Limit::NONE);
}

fn generators(benches: &mut Benches) {
    let mut group = benches.criterion.benchmark_group("generate");
    group.throughput(Throughput::Elements(1));
    let families = Family::ALL.iter().map(|&family| (family.name(), Recipe::new(family)));
    for (name, recipe) in families.chain([("answer-10", Recipe::new(Family::Uniform).depth(10))]) {
        let (generator, mut indexes) = (recipe.generator(Seed(1)).unwrap(), 0..);
        group.bench_function(name, |bencher| {
            bencher.iter(|| indexes.next().map(|index| generator.board(index)))
        });
    }
}

fn parsing(benches: &mut Benches) {
    let text: String = boards(Recipe::new(Family::Uniform), 1000).iter().map(Board::to_string).collect();
    let parse =
        || BoardReader::new("boards", text.as_bytes()).unwrap().map(Result::unwrap).map(black_box).count();
    benches
        .criterion
        .benchmark_group("parse")
        .throughput(Throughput::Elements(1000))
        .bench_function("uniform", |bencher| bencher.iter(parse));
}

fn workers(benches: &mut Benches) {
    let generator = Recipe::new(Family::Uniform).generator(Seed(1)).unwrap();
    let check = || cross_check(&TwoCoins::default(), SOLVERS, 20_480, |index| generator.board(index));
    benches.one_worker_and_two("check", 20_480, || drop(black_box(check())));
}

fn main() {
    support::run("coins", &[solvers, generators, parsing, workers]);
}
