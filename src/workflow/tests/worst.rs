use std::time::Duration;

use super::*;
use crate::program::fake::hangs;
use crate::workflow::worst::{self, WorstReport};

/// Gives the input that it saved, too.
fn searched(solution: Runnable) -> (WorstReport, Vec<u64>) {
    let folder = tempfile::tempdir().unwrap();
    let options =
        worst::Options { solution, time: Some(Duration::from_secs(60)), out: folder.path().to_owned() };
    let report = run(&with_shape(), |task, events| worst::run(task, &options, events)).0.unwrap();
    (report, numbers(&std::fs::read_to_string(folder.path().join("worst.in")).unwrap()))
}

#[test]
fn an_input_over_the_limit_is_found_and_saved() {
    let is_long_and_falling =
        |values: &[u64]| values.len() > 1500 && values[0] == 1000 && values[values.len() - 1] == 1;
    let stalls = program(
        "stalls",
        move |input| if is_long_and_falling(&numbers(input)) { hangs() } else { sum(input) },
    );
    let (report, saved) = searched(stalls);
    assert!(report.is_out_of_time() && is_long_and_falling(&saved));
}

#[test]
fn a_program_just_within_the_limit_is_not_accused() {
    let (report, saved) =
        searched(program("linear", |input| sum(input).after_ms(numbers(input).len() as u64)));
    assert_eq!((report.outcome(), report.slowest[0].time_ms, saved.len()), (Outcome::Passed, 2000.0, 2000));
}
