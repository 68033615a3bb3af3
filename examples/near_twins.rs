//! `solverlab` with three solvers whose true ratios are known, for `scripts/bench_intervals.py`: `twin`
//! takes as long as `original`, and `slower` takes 2% longer.
//!
//! ```sh
//! cargo run --release --example near_twins -- bench original twin slower
//! ```

use std::hint::black_box;
use std::process::ExitCode;

use solverlab::cli::App;
use solverlab::coins::{Board, DEFAULT_SOLVER, Solution, TwoCoins};
use solverlab::harness::Solver;

/// Does `STEPS` steps of busy work, which take about a hundred times as long as the solving that follows.
struct Dawdler<const STEPS: u32>(&'static str);

impl<const STEPS: u32> Solver<TwoCoins> for Dawdler<STEPS> {
    fn name(&self) -> &str {
        self.0
    }

    fn solve(&self, problem: &TwoCoins, board: &Board) -> Solution {
        black_box(
            (0..STEPS)
                .fold(black_box(1u64), |state, _| (state ^ state >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)),
        );
        DEFAULT_SOLVER.solve(problem, board)
    }
}

fn main() -> ExitCode {
    // One step more gives the twin code of its own, at another address.
    App::new()
        .solver(Dawdler::<15_000>("original"))
        .solver(Dawdler::<15_001>("twin"))
        .solver(Dawdler::<15_300>("slower"))
        .run()
}
