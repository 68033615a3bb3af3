use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use super::*;
use crate::base::error::ErrorKind;
use crate::problem::{Inputs, Learning, Verdict};
use crate::program::Runner;
use crate::program::fake::{crashes, hangs};
use crate::workflow::shrink;
use crate::workflow::stress::{self, StressReport};

fn stressed(
    spec: &Spec,
    solution: Runnable,
    count: Option<u64>,
    seconds: Option<u64>,
) -> (Result<StressReport>, String) {
    let options = stress::Options { solution, count, time: seconds.map(Duration::from_secs), out: None };
    run(spec, |task, events| stress::run(task, &options, events))
}

/// With the reference, it takes a second for each input.
fn slow() -> Runnable {
    program("slow", |input| sum(input).after_ms(999))
}

#[test]
fn the_search_ends_with_its_time_or_its_count() {
    let passed = |count, seconds| stressed(&with_generator(), slow(), count, seconds).0.unwrap().passed;
    assert_eq!(
        [passed(None, None), passed(None, Some(60)), passed(Some(500), None), passed(Some(500), Some(3))],
        [10, 60, 500, 3]
    );
}

#[test]
fn one_distinct_input_is_a_pass_only_if_one_was_asked_for() {
    let constant = Function::generator("gen", |_| "1\n7\n".to_owned()).trusted();
    let repeating = Spec { generators: vec![Runnable::function(constant)], ..with_generator() };
    for (spec, count, seconds, outcome) in [
        (&repeating, None, None, Outcome::Undecided),
        (&repeating, Some(2), None, Outcome::Undecided),
        (&repeating, Some(1), None, Outcome::Passed),
        (&with_generator(), None, Some(1), Outcome::Undecided),
        (&with_generator(), Some(2), None, Outcome::Passed),
    ] {
        assert_eq!(stressed(spec, slow(), count, seconds).0.unwrap().outcome(), outcome, "{count:?}");
    }
}

/// Its first 30 inputs are a suite.
struct SuiteFirst;

impl Inputs for SuiteFirst {
    fn input(&self, index: u64, _: &mut Runner) -> Result<Vec<u8>> {
        Ok(format!("1\n{index}\n").into())
    }

    fn origin(&self, index: u64) -> String {
        index.to_string()
    }

    fn suite_length(&self) -> u64 {
        30
    }
}

#[test]
fn only_a_time_that_was_asked_for_cuts_a_problems_own_suite_short() {
    let spec = Spec { reference: Some(right()), inputs: Some(Arc::new(SuiteFirst)), ..Spec::default() };
    let (report, notices) = stressed(&spec, slow(), None, None);
    assert_eq!((report.unwrap().passed, &*notices), (30, ""));
    let (report, notices) = stressed(&spec, slow(), None, Some(10));
    assert_eq!(report.unwrap().passed, 10);
    assert!(notices.contains("30 cases were not all tried"), "{notices}");
}

#[test]
fn a_time_out_that_does_not_recur_fails_nobody() {
    let report = stressed(&with_generator(), slow_once(), Some(5), None).0.unwrap();
    assert_eq!((report.has_passed(), report.timed_out_once), (true, 1));
}

#[test]
fn a_flaky_reference_is_refused() {
    let runs = AtomicU64::new(1000);
    let flaky = program("flaky", move |_| prints(runs.fetch_add(1, Ordering::Relaxed)));
    let error =
        stressed(&Spec { reference: Some(flaky), ..with_generator() }, right(), None, None).0.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Helper);
    assert!(error.to_string().starts_with("the reference flaky gives different answers"), "{error}");
}

#[test]
fn a_reference_that_hangs_is_a_time_out_of_its_own_kind() {
    let spec = Spec { reference: Some(program("stuck", |_| hangs())), ..with_generator() };
    assert_eq!(stressed(&spec, right(), None, None).0.unwrap_err().kind(), ErrorKind::HelperOverLimit);
}

/// Shrinks the list of 1 to 200, with 777 in its middle. `answer` is stored beside it.
fn shrunk(spec: Spec, solution: Runnable, answer: Option<u64>) -> (Verdict, String) {
    let values: Vec<String> =
        (1..=200).map(|value| if value == 123 { 777 } else { value }.to_string()).collect();
    let input = format!("200\n{}\n", values.join(" "));
    let folder = tempfile::tempdir().unwrap();
    let input_file = folder.path().join("big.in");
    std::fs::write(&input_file, &input).unwrap();
    answer
        .iter()
        .for_each(|answer| std::fs::write(folder.path().join("big.ans"), answer.to_string()).unwrap());

    let options = shrink::Options {
        solution,
        input_name: "big.in".to_owned(),
        input_file: Some(input_file),
        out: None,
    };
    let report =
        run(&Spec { input: Some(input.into()), ..spec }, |task, events| shrink::run(task, &options, events));
    let failure = report.0.unwrap().counterexample.unwrap().failure;
    (failure.verdict, failure.input().into_owned())
}

#[test]
fn a_hang_is_shrunk_to_its_cause() {
    let solution = program("hangs", |input| if numbers(input).contains(&777) { hangs() } else { sum(input) });
    assert_eq!(shrunk(with_shape(), solution, None), (Verdict::TimeLimit, "1\n777\n".to_owned()));
}

#[test]
fn shrinking_starts_from_a_stored_answer_where_the_reference_is_too_slow() {
    let brute = program("brute", |input| if numbers(input).len() > 120 { hangs() } else { sum(input) });
    let wrong = program("wrong", |input| if numbers(input).contains(&777) { prints(0) } else { sum(input) });
    let spec = Spec { reference: Some(brute), ..with_shape() };
    let answer = (1..=200).sum::<u64>() - 123 + 777;
    assert_eq!(shrunk(spec, wrong, Some(answer)), (Verdict::WrongAnswer, "1\n777\n".to_owned()));
}

#[test]
fn state_that_is_left_over_from_an_earlier_test_is_found() {
    // The fault is a set of the values seen that is never cleared. Uniform values would not recur.
    let recurring = |input: &str, clears: bool| {
        let values: Vec<&str> = input.lines().skip(2).step_by(2).collect();
        prints(
            !clears
                && values
                    .windows(2)
                    .any(|pair| pair[0] == pair[1] && !["1", "1000000000"].contains(&pair[0])),
        )
    };
    let spec = Spec {
        reference: Some(program("right", move |input| recurring(input, true))),
        shape: Some("t: 1..100\nrepeat t:\n  n: 1..5\n  a[n]: 1..10^9".parse().unwrap()),
        ..Spec::default()
    };
    let report = stressed(&spec, program("stale", move |input| recurring(input, false)), Some(300), None).0;
    assert_eq!(report.unwrap().outcome(), Outcome::Failed);
}

#[test]
fn a_slow_validator_is_not_asked_about_bounds_for_long() {
    let slow_runs = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&slow_runs);
    let validator = program("valid", move |input| {
        let Some(value) = input.strip_prefix("1\n").and_then(|rest| rest.trim().parse::<i128>().ok()) else {
            return crashes();
        };
        let is_slow = value.abs() > 100;
        counter.fetch_add(is_slow.into(), Ordering::Relaxed);
        prints("").after_ms(if is_slow { 8000 } else { 1 })
    });
    let spec = Spec { validator: Some(validator), ..with_generator() };
    let learned = run(&spec, |task, events| {
        let known = task.with_helpers(events)?.shape(Learning::DEFAULT, events)?;
        Ok(Ended::of(known.is_some(), Ok(())))
    });
    assert!(learned.0.unwrap());
    // Two runs use up the time, and two more check that it rejects something.
    assert!((2..=4).contains(&slow_runs.load(Ordering::Relaxed)), "{slow_runs:?}");
}
