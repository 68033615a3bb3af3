//! The verbs, with fake programs on a fake clock: minutes of running take no time, and every figure is exact.

#[cfg(feature = "cli")]
mod bench;
mod judge;
#[cfg(feature = "formats")]
mod outcomes;
mod stress;
#[cfg(feature = "formats")]
mod suite;
mod worst;

use std::sync::atomic::{AtomicBool, Ordering};

use crate::base::clock::fake;
use crate::base::error::Result;
use crate::base::events::{Events, Notices};
use crate::base::outcome::Outcome;
use crate::base::parallel::Ended;
use crate::problem::{Case, Entry, Spec, Task};
use crate::program::fake::{Behaviour, prints, program};
use crate::program::{Function, Runnable};

/// The problem is to add up a list.
const SHAPE: &str = "n: 1..2000\na[n]: 1..1000";

fn numbers(input: &str) -> Vec<u64> {
    input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect()
}

fn sum(input: &str) -> Behaviour {
    prints(numbers(input).iter().sum::<u64>())
}

fn right() -> Runnable {
    program("right", sum)
}

/// Right, but a little over the time limit on its first run.
fn slow_once() -> Runnable {
    let is_first = AtomicBool::new(true);
    program("slow-once", move |input| {
        sum(input).after_ms(if is_first.swap(false, Ordering::Relaxed) { 2100 } else { 1 })
    })
}

/// Each input is a list of its seed.
fn with_generator() -> Spec {
    let generator = Function::generator("gen", |seed| format!("1\n{seed}\n")).trusted();
    Spec { reference: Some(right()), generators: vec![Runnable::function(generator)], ..Spec::default() }
}

fn with_shape() -> Spec {
    Spec { reference: Some(right()), shape: Some(SHAPE.parse().unwrap()), ..Spec::default() }
}

/// The lists of 1, of 2 and so on.
fn cases(count: u64) -> Vec<Entry> {
    let case = |value: u64| Case::new(format!("1\n{value}\n").into(), value.to_string().into());
    (1..=count).map(|value| Entry::loaded(&value.to_string(), case(value))).collect()
}

/// Gives the report, and the notices as text.
fn run<Report: Send>(
    spec: &Spec,
    workflow: impl FnOnce(&Task, &dyn Events) -> Result<Ended<Report>> + Send,
) -> (Result<Report>, String) {
    let notices = Notices::default();
    let report = fake::run(|| workflow(&Task::new(spec, &notices)?, &notices)?.whole());
    (report, notices.all().iter().map(|notice| format!("{notice}\n")).collect())
}
