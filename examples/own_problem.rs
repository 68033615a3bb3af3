//! Cross-checks and shrinks a problem of your own: the largest sum of a non-empty run of numbers.
//!
//! ```sh
//! cargo run --release --example own_problem
//! ```

use solverlab::harness::{Problem, Seed, Solver, cross_check};

struct LargestRun;

impl Problem for LargestRun {
    type Case = Vec<i32>;
    type Output = i32;
    type Answer = i32;

    fn answer(&self, _: &Vec<i32>, sum: &i32) -> Result<i32, String> {
        Ok(*sum)
    }

    /// Drop a number, or halve one.
    fn simpler(&self, numbers: &Vec<i32>) -> Vec<Vec<i32>> {
        let replaced = |at: usize, with: &[i32]| [&numbers[..at], with, &numbers[at + 1..]].concat();
        let shorter = (0..numbers.len()).map(|at| replaced(at, &[]));
        let smaller = (0..numbers.len()).map(|at| replaced(at, &[numbers[at] / 2]));
        shorter.chain(smaller).filter(|case| !case.is_empty() && case != numbers).collect()
    }
}

struct EveryRun;

impl Solver<LargestRun> for EveryRun {
    fn name(&self) -> &str {
        "every-run"
    }

    fn solve(&self, _: &LargestRun, numbers: &Vec<i32>) -> i32 {
        let runs = (1..=numbers.len()).flat_map(|length| numbers.windows(length));
        runs.map(|run| run.iter().sum()).max().unwrap_or(0)
    }
}

/// Kadane's algorithm, with the usual slip: it allows an empty run.
struct Kadane;

impl Solver<LargestRun> for Kadane {
    fn name(&self) -> &str {
        "kadane"
    }

    fn solve(&self, _: &LargestRun, numbers: &Vec<i32>) -> i32 {
        let step = |(best, run): (i32, i32), number: &i32| (best.max(run + number), (run + number).max(0));
        numbers.iter().fold((0, 0), step).0
    }
}

fn main() {
    let report = cross_check(&LargestRun, &[&EveryRun, &Kadane], 10_000, |index| {
        let mut rng = Seed(1).rng(index);
        (0..8).map(|_| rng.below(201) as i32 - 100).collect()
    });
    for solver in &report.solvers {
        println!("{}: {} mismatches in {} cases", solver.name, solver.mismatches, report.cases);
    }
    if let Some(found) = report.disagreement {
        println!("Case {} is {:?}, which shrinks to {:?}:", found.index, found.original, found.shrunk);
        found.replies.iter().for_each(|reply| println!("  {} says {}", reply.solver, reply.answer));
    }
}
