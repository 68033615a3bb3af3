//! Cross-checks that run at once, with solvers that use rayon themselves.

use std::sync::mpsc;
use std::time::Duration;

use rayon::prelude::*;
use solverlab::harness::{Problem, Solver, cross_check};

struct Sum;

impl Problem for Sum {
    type Case = u64;
    type Output = u64;
    type Answer = u64;

    fn answer(&self, _: &u64, output: &u64) -> Result<u64, String> {
        Ok(*output)
    }
}

struct InParallel;

impl Solver<Sum> for InParallel {
    fn name(&self) -> &str {
        "in-parallel"
    }

    /// Only some cases are slow, so that workers run out of cases while others still share theirs out.
    fn solve(&self, _: &Sum, &case: &u64) -> u64 {
        let pause = Duration::from_micros(if case == 0 { 200 } else { 0 });
        (0..16u32).into_par_iter().with_max_len(1).inspect(|_| std::thread::sleep(pause)).map(u64::from).sum()
    }
}

#[test]
fn two_cross_checks_at_once_both_end() {
    rayon::ThreadPoolBuilder::new().num_threads(4).build_global().unwrap();
    let (sender, ended) = mpsc::channel();
    for count in [3, 40, 40] {
        let sender = sender.clone();
        std::thread::spawn(move || {
            for _ in 0..300 {
                cross_check(&Sum, &[&InParallel], count, |index| index).assert_all_agree();
            }
            sender.send(()).unwrap();
        });
    }
    for _ in 0..3 {
        // The deadline only ends a hang.
        ended.recv_timeout(Duration::from_secs(60)).expect("a cross-check never ended");
    }
}
