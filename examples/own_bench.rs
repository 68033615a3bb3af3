//! Benchmarks a solver of your own against ours. In your crate, this is a file in `benches/`, listed in
//! `Cargo.toml` with `harness = false`, and `cargo bench` runs it.
//!
//! ```sh
//! cargo run --release --example own_bench
//! ```

use solverlab::bench::Bench;
use solverlab::coins::{Board, DEFAULT_SOLVER, Family, Press, Recipe, Solution, Step, TwoCoins};
use solverlab::harness::{Seed, Solver};

fn main() -> Result<(), solverlab::Error> {
    let mut bench = Bench::new();
    for family in [Family::Uniform, Family::Thin] {
        let generator = Recipe::new(family).generator(Seed(1))?;
        let boards: Vec<Board> = (0..10_000).map(|index| generator.board(index)).collect();
        bench.solvers(family.name(), &TwoCoins::default(), &[DEFAULT_SOLVER, &OnePressFirst], &boards)?;
    }
    println!("{bench}");
    assert!(bench.all_right());
    Ok(())
}

/// Looks for a win in one press before it starts a search.
struct OnePressFirst;

impl Solver<TwoCoins> for OnePressFirst {
    fn name(&self) -> &str {
        "one-press-first"
    }

    fn solve(&self, problem: &TwoCoins, board: &Board) -> Solution {
        match Press::ALL.into_iter().find(|&press| board.press(board.coins(), press) == Step::OneFell) {
            Some(press) if problem.limit.allows(1) => Solution::new(Some(vec![press]), 1),
            _ => DEFAULT_SOLVER.solve(problem, board),
        }
    }
}
