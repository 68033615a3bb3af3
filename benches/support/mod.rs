//! What the benchmark programs share.

use std::time::Duration;

use criterion::Criterion;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) use race::{Contestant, race};

mod race;

pub(crate) fn run(benchmarks: &[fn(&mut Criterion)]) {
    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = brief.measurement_time(Duration::from_secs(1)).configure_from_args();
    benchmarks.iter().for_each(|benchmark| benchmark(&mut criterion));
    criterion.final_summary();
}

pub(crate) fn pool(workers: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(workers).build().unwrap()
}

pub(crate) fn one_worker_and_two<T: Send>(
    criterion: &mut Criterion,
    name: &str,
    elements: u64,
    work: impl Fn() -> T + Sync,
) {
    let field = [("one", pool(1)), ("two", pool(2))].into_iter().map(|(workers, pool)| {
        let work = &work;
        Contestant::new(workers, elements, move || pool.install(work))
    });
    race(criterion, &format!("workers/{name}"), field);
}
