//! The search and the shrinking, with closures as solvers.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::in_order::InOrder;
use super::minimize::{Minimize, Minimized, Shrinking, Source};
use super::reduce::{Budget, reduce};
use super::stress::{Findings, Stress};
use super::{Allowance, Origin, Trial};
use crate::error::{Error, Result};
use crate::events::Notices;
use crate::harness::parallel::Outcome;
use crate::harness::shrink::Retest;
use crate::problem::{Inputs, Solution, Spec, Task, Verdict};
use crate::program::{Runnable, Runner};
use crate::shape::Shape;

fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect()
}

fn sum(input: &str) -> i64 {
    numbers(input).iter().sum()
}

/// Input `index` has the numbers from 1 to `index + 1`.
struct Counting {
    are_guesses: bool,
}

impl Inputs for Counting {
    fn input(&self, index: u64, _: &mut Runner) -> Result<Vec<u8>> {
        let numbers: Vec<String> = (1..=index + 1).map(|number| number.to_string()).collect();
        Ok(format!("{}\n{}\n", index + 1, numbers.join(" ")).into())
    }

    fn origin(&self, index: u64) -> String {
        index.to_string()
    }

    fn are_guesses(&self) -> bool {
        self.are_guesses
    }
}

const GENERATED: &Counting = &Counting { are_guesses: false };
const GUESSED: &Counting = &Counting { are_guesses: true };

struct Subject {
    task: Task,
    solution: Solution,
}

impl Subject {
    fn new(solver: impl Into<Runnable>, reference: impl Into<Runnable>) -> Self {
        let spec = Spec { reference: Some(reference.into()), ..Spec::default() };
        let task = Task::new(&spec, &Notices::default()).unwrap();
        Self { solution: task.builder.solution(&solver.into()).unwrap().unwrap(), task }
    }

    fn stress(&self, inputs: &dyn Inputs) -> Outcome<Findings> {
        let Self { task, solution } = self;
        Stress { solution, task, allowance: up_to(30) }.run(&mut InOrder::new(task, inputs), &|_| ())
    }

    fn minimize(&self, input: &str, shape: Option<&Shape>, source: Option<Source<'_>>) -> Minimized {
        let Self { task, solution } = self;
        let runner = &mut Runner::default();
        let case = task.case(input.into(), runner).unwrap();
        let first = Trial::run(solution, task, Origin::Numbered(0), case, runner).unwrap();
        let simplifier = shape.map(|shape| shape as _);
        Minimize { solution, task, simplifier, source }.run(first, &mut |_| ()).whole().unwrap()
    }
}

fn up_to(count: u64) -> Allowance {
    Allowance { count, time: Duration::MAX, at_least: 0 }
}

fn list_shape() -> Shape {
    "n: 1..50\na[n]: 1..100".parse().unwrap()
}

fn input_of(trial: &Trial) -> &str {
    str::from_utf8(&trial.case.input).unwrap()
}

#[test]
fn stress_stops_at_the_first_failure_and_passes_a_right_solver() {
    let found = Subject::new(|input: &str| sum(input).min(20), sum).stress(GENERATED).whole().unwrap();
    assert_eq!((found.passed, found.failure.unwrap().origin), (5, Origin::Numbered(5)));

    let found = Subject::new(sum, sum).stress(GENERATED).whole().unwrap();
    assert!(found.failure.is_none() && found.passed == 30 && found.inputs.total().count == 30);
}

#[test]
fn a_reference_that_fails_stops_the_run_unless_the_input_is_a_guess() {
    let picky = |input: &str| if sum(input) > 10 { panic!("too much") } else { sum(input) };
    let stopped = Subject::new(sum, picky).stress(GENERATED);
    assert!(matches!(stopped.ending, Err(Error::Helper { role: "reference", .. })));
    assert!(stopped.done.failure.is_none() && stopped.done.passed == 4);

    let found = Subject::new(sum, picky).stress(GUESSED).whole().unwrap();
    assert_eq!((found.passed, found.skipped), (4, 26));
}

#[test]
fn shrinking_keeps_the_verdict() {
    let solver = |input: &str| match sum(input) {
        100.. => panic!("overflow"),
        5.. => 0,
        small => small,
    };
    let subject = Subject::new(solver, sum);
    for (input, verdict, smallest) in [
        ("4\n90 80 70 60\n", Verdict::RuntimeError, "1\n100\n"),
        ("3\n20 30 9\n", Verdict::WrongAnswer, "1\n5\n"),
    ] {
        let found = subject.minimize(input, Some(&list_shape()), None);
        assert_eq!((found.smallest.judgement.verdict, input_of(&found.smallest)), (verdict, smallest));
        assert_eq!((found.shrinking, input_of(&found.first)), (Shrinking::Minimal, input));
    }
}

#[test]
fn a_steady_failure_is_not_shrunk_into_one_that_comes_and_goes() {
    let calls = AtomicU64::new(0);
    let solver = move |input: &str| match numbers(input)[..] {
        [1] => calls.fetch_add(1, Ordering::Relaxed) as i64 % 2,
        _ => sum(input) - i64::from(numbers(input).len() > 1),
    };
    let found = Subject::new(solver, sum).minimize("3\n1 1 1\n", Some(&list_shape()), None);
    assert_eq!(input_of(&found.smallest), "2\n1 1\n");
    assert!(found.other_result.is_none());
}

#[test]
fn a_failure_that_comes_and_goes_gives_way_to_a_steady_one() {
    let calls = AtomicU64::new(0);
    let solver = move |input: &str| match numbers(input).len() {
        1 => calls.fetch_add(1, Ordering::Relaxed) as i64 % 2,
        4 => 0,
        _ => sum(input),
    };
    let source = Source { inputs: GENERATED, count: 30 };
    let found = Subject::new(solver, sum).minimize("1\n1\n", None, Some(source));
    assert!(found.passed_over_unsteady);
    assert_eq!((input_of(&found.smallest), found.shrinking), ("4\n1 2 3 4\n", Shrinking::OtherInputs));
}

#[test]
fn the_reducer_needs_only_a_test_and_stops_at_its_budget() {
    let reduced = |cost| {
        let has_a_pair = |(): &mut (), input: &[u8]| {
            let text = str::from_utf8(input).unwrap();
            let is_interesting = numbers(text).windows(2).any(|pair| pair[0] > pair[1]);
            Ok(Retest { failure: is_interesting.then(|| text.to_owned()), cost: 1 })
        };
        let mut best = "6\n10 20 90 40 50 60\n".to_owned();
        let budget = Budget { cost, patience: Duration::MAX };
        let is_minimal = reduce(best.clone().into(), &list_shape(), budget, has_a_pair, |input| best = input);
        (best, is_minimal.unwrap())
    };
    assert_eq!(reduced(10_000), ("2\n2 1\n".to_owned(), true));
    assert!(!reduced(1).1);
}
