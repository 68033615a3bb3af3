//! Plugs a solver of your own into the `solverlab` command.
//!
//! ```sh
//! cargo run --release --example own_solver -- coins check --family rim
//! ```
//!
//! This one has a fault, which the check finds and shrinks.

use std::collections::{HashSet, VecDeque};
use std::process::ExitCode;

use solverlab::cli::App;
use solverlab::coins::{Board, Press, Solution, Step, TwoCoins};
use solverlab::harness::Solver;

/// Breadth-first search that remembers only where the first coin has been.
struct Forgetful;

impl Solver<TwoCoins> for Forgetful {
    fn name(&self) -> &str {
        "forgetful"
    }

    fn solve(&self, problem: &TwoCoins, board: &Board) -> Solution {
        let mut seen = HashSet::from([board.coins()[0]]);
        let mut queue = VecDeque::from([(board.coins(), Vec::new())]);
        while let Some((coins, so_far)) = queue.pop_front()
            && problem.limit.allows(so_far.len() + 1)
        {
            for press in Press::ALL {
                let presses = [&so_far[..], &[press]].concat();
                match board.press(coins, press) {
                    Step::OneFell => return Solution::new(Some(presses), seen.len()),
                    Step::Moved(next) if seen.insert(next[0]) => queue.push_back((next, presses)),
                    Step::Moved(_) | Step::BothFell => {}
                }
            }
        }
        Solution::new(None, seen.len())
    }
}

fn main() -> ExitCode {
    App::new().solver(Forgetful).run()
}
