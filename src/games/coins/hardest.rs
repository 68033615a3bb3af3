//! Searches for the deepest board of a size, by annealing wall layouts on every worker.

use std::time::{Duration, Instant};

use super::generators::anneal::Annealer;
use super::generators::layouts::maze;
use super::{Board, Size};
use crate::base::interrupt;
use crate::base::parallel::Completion;
use crate::base::seed::Seed;

/// Steps between looks at the clock.
const STRIDE: usize = 256;

/// One cooling is given at most this many steps for each cell; a small board is then started afresh.
const STEPS_A_CELL: f64 = 20_000.0;

/// The deepest board found in `time`, or until interrupted. `progress` is told each worker's new best.
pub(crate) fn hardest(
    size: Size,
    time: Duration,
    seed: Seed,
    progress: &(dyn Fn(usize) + Sync),
) -> (usize, Board, Completion) {
    let deadline = Instant::now() + time;
    let bests = rayon::broadcast(|worker| {
        let rng = &mut seed.rng(worker.index() as u64);
        let mut best = Annealer::new(super::board::Layout::open(size));
        while Instant::now() < deadline && !interrupt::requested() {
            let (mut annealer, start) = (Annealer::new(maze(size, rng)), Instant::now());
            for steps in (0..).step_by(STRIDE) {
                let by_time = start.elapsed().div_duration_f64(deadline.saturating_duration_since(start));
                let cooled = by_time.max(steps as f64 / (STEPS_A_CELL * size.area() as f64));
                if cooled >= 1.0 || interrupt::requested() {
                    break;
                }
                for _ in 0..STRIDE {
                    annealer.step(cooled, rng);
                    if annealer.depth() > best.depth() {
                        best = Annealer::new(annealer.layout());
                        progress(best.depth());
                    }
                }
            }
        }
        (best.depth(), best.board(best.depth(), rng).expect("a layout has a placement of its deepest depth"))
    });
    let (depth, board) = bests.into_iter().max_by_key(|(depth, _)| *depth).expect("there is a worker");
    (depth, board, if Instant::now() < deadline { Completion::Partial } else { Completion::Complete })
}
