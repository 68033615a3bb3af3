//! What the benchmark programs share.

use std::time::Duration;

use criterion::{Criterion, Throughput};
use rayon::{ThreadPool, ThreadPoolBuilder};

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
    let mut group = criterion.benchmark_group(format!("workers/{name}"));
    group.throughput(Throughput::Elements(elements)).measurement_time(Duration::from_secs(4));
    for workers in [1, 2] {
        let pool = pool(workers);
        group.bench_function(workers.to_string(), |bencher| bencher.iter(|| pool.install(&work)));
    }
}
