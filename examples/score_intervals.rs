//! Counts how often a comparison by score is right, on seeded synthetic solvers whose true levels are known.
//!
//! Run it with `cargo run --release --example score_intervals`.

use solverlab::Error;
use solverlab::bench::{Bench, Goal, Scores};
use solverlab::harness::{Rng, Seed};

const RUNS: u64 = 200;
const CASES: u64 = 200;

/// The standard deviation of each score's logarithm.
const NOISE: f64 = 0.03;

/// Above 0, and at most 1.
fn fraction(rng: &mut Rng) -> f64 {
    const STEPS: usize = 1 << 30;
    (rng.below(STEPS) + 1) as f64 / STEPS as f64
}

/// A normal draw, by Box and Muller's method.
fn normal(seed: u64, case: u64) -> f64 {
    let mut rng = Seed(seed).rng(case);
    let (radius, turn) = (fraction(&mut rng), fraction(&mut rng));
    (-2.0 * radius.ln()).sqrt() * (std::f64::consts::TAU * turn).cos()
}

/// Solvers of these levels, named by their indices, on cases whose scores span five orders of magnitude.
fn compare(run: u64, levels: &[f64], runs_all: bool) -> Result<Scores, Error> {
    let cases: Vec<u64> = (0..CASES).collect();
    let mut bench = Bench::new();
    let mut group = bench.scores("synthetic", Goal::Maximize, &cases);
    for (index, level) in (0..).zip(levels) {
        group = group.function(&index.to_string(), move |&case: &u64| {
            let magnitude = 10f64.powf(5.0 * case as f64 / CASES as f64);
            magnitude * level * (NOISE * normal(100 * run + index, case)).exp()
        });
    }
    if runs_all { group.run_all().run() } else { group.run() }
}

fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole as f64)
}

fn main() -> Result<(), Error> {
    let (mut different, mut found) = (0, 0);
    for run in 0..RUNS {
        let equal = compare(run, &[1.0, 1.0], true)?;
        different += usize::from(equal.is_better("1") || equal.is_worse("1"));
        found += usize::from(compare(run, &[1.0, 1.01], true)?.is_better("1"));
    }
    println!("Equal solvers called different: {}", percent(different, RUNS as usize));
    println!("A 1% gain found: {}", percent(found, RUNS as usize));

    let mut called = 0;
    for run in 0..RUNS {
        let scores = compare(run, &[1.0; 16], false)?;
        let is_called = |name: String| scores.is_better(&name) || scores.is_worse(&name);
        let has_dropped = scores.runs() < 16 * CASES as usize;
        called += usize::from(has_dropped || (1..16).any(|index| is_called(index.to_string())));
    }
    println!("Of 16 equal solvers, any called different or dropped: {}", percent(called, RUNS as usize));

    for spread in [0.2, 0.1, 0.05, 0.02] {
        let (mut same, mut raced_runs, mut all_runs) = (0, 0, 0);
        for run in 0..RUNS {
            let mut rng = Seed(u64::MAX).rng(run);
            let levels: Vec<f64> = (0..16).map(|_| 1.0 - spread * fraction(&mut rng)).collect();
            let (raced, all) = (compare(run, &levels, false)?, compare(run, &levels, true)?);
            same += usize::from(raced.best() == all.best());
            raced_runs += raced.runs();
            all_runs += all.runs();
        }
        println!(
            "The best of 16 settings within {}% of each other: the same choice in {}, for {} of the work",
            100.0 * spread,
            percent(same, RUNS as usize),
            percent(raced_runs, all_runs)
        );
    }
    Ok(())
}
