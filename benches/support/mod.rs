//! What the benchmark programs share.

use std::cell::Cell;
use std::path::Path;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use rayon::{ThreadPool, ThreadPoolBuilder};
use solverlab::bench::{Bench, Routine};
use solverlab::harness::{Problem, Solver};
use std::hint::black_box;

/// Criterion times each contestant in its own stretch of seconds, and a shared machine changes speed from
/// one stretch to the next. So the ratios come from a [`Bench`], in which they take short turns.
pub(crate) struct Benches {
    pub(crate) criterion: Criterion,
    pub(crate) ratios: Bench,
}

/// Some work, its name, and how many boards or games it gets through.
pub(crate) type Work<'a> = (&'a str, u32, Box<dyn Fn() + 'a>);

pub(crate) fn run(name: &str, benchmarks: &[fn(&mut Benches)]) {
    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let criterion = brief.measurement_time(Duration::from_secs(1)).configure_from_args();
    // Criterion's own rule: `cargo test --benches` and `cargo bench -- --test` only try each benchmark.
    let has_flag = |flag| std::env::args().any(|argument| argument == flag);
    let time =
        if has_flag("--bench") && !has_flag("--test") { Duration::from_secs(2) } else { Duration::ZERO };
    let mut benches = Benches { criterion, ratios: Bench::new().time(time) };
    benchmarks.iter().for_each(|benchmark| benchmark(&mut benches));
    benches.criterion.final_summary();

    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("bench-{name}.csv"));
    println!("\n{}\n", benches.ratios);
    benches.ratios.save(&path).unwrap();
    assert!(benches.ratios.all_right());
}

impl Benches {
    /// Has criterion time each piece of work, and says whether its filter let any run.
    fn measure(&mut self, title: &str, field: &[Work<'_>]) -> bool {
        let (mut group, was_selected) = (self.criterion.benchmark_group(title), Cell::new(false));
        for (name, elements, work) in field {
            group.throughput(Throughput::Elements((*elements).into()));
            group.bench_function(*name, |bencher| {
                was_selected.set(true);
                bencher.iter(work);
            });
        }
        was_selected.get()
    }

    /// As [`measure`](Self::measure), and then takes each one's ratio to the first.
    pub(crate) fn compare(&mut self, title: &str, field: &[Work<'_>]) {
        if self.measure(title, field) {
            let routines = field.iter().map(|(name, elements, work)| Routine::new(name, *elements, work));
            self.ratios.routines(title, routines).unwrap();
        }
    }

    /// As [`compare`](Self::compare), for solvers, whose answers are checked too.
    pub(crate) fn solvers<P: Problem>(
        &mut self,
        title: &str,
        problem: &P,
        solvers: &[&dyn Solver<P>],
        cases: &[P::Case],
    ) {
        let field = solvers.iter().map(|solver| -> Work<'_> {
            let solve = move |case| drop(black_box(solver.solve(problem, case)));
            (solver.name(), cases.len() as u32, Box::new(move || cases.iter().for_each(solve)))
        });
        if self.measure(title, &field.collect::<Vec<_>>()) {
            self.ratios.solvers(title, problem, solvers, cases).unwrap();
        }
    }

    /// Call this last: it changes the clock.
    pub(crate) fn one_worker_and_two(&mut self, name: &str, elements: u32, work: impl Fn() + Sync) {
        self.ratios = self.ratios.clone().wall_clock();
        let field = [("one", pool(1)), ("two", pool(2))].map(|(workers, pool)| -> Work<'_> {
            let work = &work;
            (workers, elements, Box::new(move || pool.install(work)))
        });
        self.compare(&format!("workers/{name}"), &field);
    }
}

pub(crate) fn pool(workers: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(workers).build().unwrap()
}
