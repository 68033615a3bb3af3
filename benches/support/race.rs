//! Contestants timed against a baseline.

use std::cell::Cell;
use std::hint::black_box;
use std::time::Instant;

use criterion::{Criterion, Throughput};

const ROUNDS: usize = 41;

pub(crate) struct Contestant<'a> {
    name: String,
    /// How many boards or games one turn gets through.
    elements: u64,
    turn: Box<dyn Fn() + 'a>,
    /// Whether criterion's filter let it run.
    selected: Cell<bool>,
}

impl<'a> Contestant<'a> {
    pub(crate) fn new<T>(name: &str, elements: u64, turn: impl Fn() -> T + 'a) -> Self {
        let turn = Box::new(move || drop(black_box(turn())));
        Self { name: name.to_owned(), elements, turn, selected: Cell::new(false) }
    }

    fn nanoseconds_each(&self) -> f64 {
        let start = Instant::now();
        (self.turn)();
        start.elapsed().as_secs_f64() * 1e9 / self.elements as f64
    }
}

/// Benchmarks each contestant with criterion, then prints its speed against the first.
pub(crate) fn race<'a>(criterion: &mut Criterion, title: &str, field: impl Iterator<Item = Contestant<'a>>) {
    let mut field: Vec<Contestant> = field.collect();
    let mut group = criterion.benchmark_group(title);
    for contestant in &field {
        group.throughput(Throughput::Elements(contestant.elements));
        group.bench_function(&contestant.name, |bencher| {
            contestant.selected.set(true);
            bencher.iter(&contestant.turn);
        });
    }
    group.finish();
    field.retain(|contestant| contestant.selected.get());
    if field.len() > 1 {
        print_ratios(title, &field);
    }
}

/// Criterion times each contestant in its own stretch of seconds, and a shared machine changes speed from
/// one stretch to the next. So here they take short turns, and each ratio is taken within a round.
fn print_ratios(title: &str, field: &[Contestant]) {
    // Criterion's own rule: `cargo test --benches` and `cargo bench -- --test` only try each benchmark.
    let has_flag = |flag| std::env::args().any(|argument| argument == flag);
    let count = if has_flag("--bench") && !has_flag("--test") { ROUNDS } else { 1 };
    let rounds: Vec<Vec<f64>> =
        (0..count).map(|_| field.iter().map(Contestant::nanoseconds_each).collect()).collect();

    let [_, baseline, _] = quartiles(rounds.iter().map(|round| round[0]));
    println!("\n{title}, in turns: {} takes {baseline:.1} ns an element", field[0].name);
    for (place, contestant) in field.iter().enumerate().skip(1) {
        let [low, median, high] = quartiles(rounds.iter().map(|round| round[0] / round[place]));
        println!("  {:<14}{median:>8.2}× as fast (quartiles {low:.2} and {high:.2})", contestant.name);
    }
    println!();
}

fn quartiles(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[values.len() * quarter / 4])
}
