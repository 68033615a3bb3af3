//! Cross-checks that run at once, with solvers that use rayon themselves.

use std::sync::mpsc;
use std::thread::sleep;
use std::time::Duration;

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

    /// The first case is slow and its halves are uneven, so that its worker is left waiting for another's help.
    fn solve(&self, _: &Sum, &case: &u64) -> u64 {
        if case == 0 {
            rayon::join(|| sleep(Duration::from_millis(60)), || sleep(Duration::from_millis(120)));
        }
        case
    }
}

#[test]
fn two_cross_checks_at_once_both_end() {
    rayon::ThreadPoolBuilder::new().num_threads(4).build_global().unwrap();
    // The hazard needs one worker to be too far ahead of the first case while the others are out of cases.
    let counts = [72, 73, 74].map(|batches| batches * 512);
    let (sender, ended) = mpsc::channel();
    for delay in [0, 30] {
        let sender = sender.clone();
        std::thread::spawn(move || {
            for count in counts.repeat(2) {
                sleep(Duration::from_millis(delay));
                cross_check(&Sum, &[&InParallel], count, |index| index).assert_all_agree();
            }
            sender.send(()).unwrap();
        });
    }
    for _ in 0..2 {
        // The deadline only ends a hang.
        ended.recv_timeout(Duration::from_secs(60)).expect("a cross-check never ended");
    }
}
