//! The search and the shrinking, with closures as solvers.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::climb::Climber;
use super::explore::{Explorer, Pricing};
use super::in_order::InOrder;
use super::minimize::{Minimize, Minimized, Shrinking, Source};
use super::proposal::{Observation, Proposal};
use super::reduce::{Budget, reduce};
use super::slowest::Slowest;
use super::stress::{Findings, Stress};
use super::ways::Designs;
use super::{Allowance, Origin, Search, Trial};
use crate::base::clock::Timer;
use crate::base::error::Result;
use crate::base::events::Notices;
use crate::base::parallel::Ended;
use crate::base::seed::Seed;
use crate::base::shrink::Retest;
use crate::problem::{Inputs, Solution, Spec, Task, Verdict};
use crate::program::{Function, Runnable, Runner};
use crate::shape::Shape;

fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect()
}

fn sum(input: &str) -> i64 {
    numbers(input).iter().sum()
}

/// Input `index` has the numbers from 1 to `index + 1`.
struct Counting;

impl Inputs for Counting {
    fn input(&self, index: u64, _: &mut Runner) -> Result<Vec<u8>> {
        let numbers: Vec<String> = (1..=index + 1).map(|number| number.to_string()).collect();
        Ok(format!("{}\n{}\n", index + 1, numbers.join(" ")).into())
    }

    fn origin(&self, index: u64) -> String {
        index.to_string()
    }
}

/// The same inputs, as a shape's search would offer them.
struct Guesses<'a>(InOrder<'a>);

impl<'a> Search<'a> for Guesses<'a> {
    fn propose(&mut self) -> Vec<Proposal<'a>> {
        self.0.propose()
    }
}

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

    fn stress(&self, inputs: &dyn Inputs) -> Ended<Findings> {
        let Self { task, solution } = self;
        Stress { solution, task, shape: None, allowance: up_to(30), known: None }
            .run(&mut InOrder::new(task, inputs), &|_| ())
    }

    fn minimize(&self, input: &str, shape: Option<&Shape>, source: Option<Source<'_>>) -> Minimized {
        let Self { task, solution } = self;
        let runner = &mut Runner::default();
        let case = task.case(input.into(), crate::problem::Provenance::Given, runner).unwrap();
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
    let found = Subject::new(|input: &str| sum(input).min(20), sum).stress(&Counting).whole().unwrap();
    assert_eq!((found.passed, found.failure.unwrap().origin), (5, Origin::Numbered(5)));

    let found = Subject::new(sum, sum).stress(&Counting).whole().unwrap();
    assert!(found.failure.is_none() && found.passed == 30 && found.inputs.total().count == 30);
}

#[test]
fn a_reference_that_fails_stops_the_run_unless_the_input_is_a_guess() {
    let picky = |input: &str| if sum(input) > 10 { panic!("too much") } else { sum(input) };
    let stopped = Subject::new(sum, picky).stress(&Counting);
    assert!(stopped.ending.unwrap_err().to_string().starts_with("the reference"));
    assert!(stopped.done.failure.is_none() && stopped.done.passed == 4);

    let Subject { task, solution } = &Subject::new(sum, picky);
    let mut guesses = Guesses(InOrder::new(task, &Counting));
    let found = Stress { solution, task, shape: None, allowance: up_to(30), known: None }
        .run(&mut guesses, &|_| ())
        .whole()
        .unwrap();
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
fn a_deterministic_failure_is_not_shrunk_into_a_flaky_one() {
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
fn a_flaky_failure_gives_way_to_a_deterministic_one() {
    let calls = AtomicU64::new(0);
    let solver = move |input: &str| match numbers(input).len() {
        1 => calls.fetch_add(1, Ordering::Relaxed) as i64 % 2,
        4 => 0,
        _ => sum(input),
    };
    let source = Source { inputs: &Counting, count: 30 };
    let found = Subject::new(solver, sum).minimize("1\n1\n", None, Some(source));
    assert!(found.passed_over_flaky);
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
        let budget = Budget { cost, patience: Duration::MAX, timer: Timer::start(None) };
        let is_minimal = reduce(best.clone().into(), &list_shape(), budget, has_a_pair, |input| best = input);
        (best, is_minimal.unwrap())
    };
    assert_eq!(reduced(10_000), ("2\n2 1\n".to_owned(), true));
    assert!(!reduced(1).1);
}

impl Subject {
    fn explore(&self, shape: &str, examples: &[&str], count: u64) -> Findings {
        let Self { task, solution } = self;
        let shape: Shape = shape.parse().unwrap();
        let examples: Vec<String> = examples.iter().map(|example| example.to_string()).collect();
        let mut explorer = Explorer::new(&shape, &examples, Vec::new(), Pricing::BySize, Seed(1));
        Stress { solution, task, shape: None, allowance: up_to(count), known: None }
            .run(&mut explorer, &|_| ())
            .whole()
            .unwrap()
    }
}

fn on_workers<T: Send>(workers: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(workers).build().unwrap().install(work)
}

#[test]
#[ignore = "a slow sweep"]
fn a_small_fault_is_found_within_huge_ranges_and_alike_for_any_workers() {
    let subject = Subject::new(|input: &str| sum(input) + i64::from(sum(input) == 86), sum);
    let found = |workers| {
        on_workers(workers, || subject.explore("n: 1..300\na[n]: 1..10^15", &[], 3000).failure.unwrap())
    };
    let (alone, together) = (found(1), found(3));
    assert_eq!((&alone.origin, input_of(&alone)), (&together.origin, input_of(&together)));
}

#[test]
fn inputs_that_are_too_much_for_the_reference_still_show_a_crash() {
    let slow = |input: &str| {
        std::thread::sleep(Duration::from_secs(if numbers(input).len() > 50 { 1 } else { 0 }));
        sum(input)
    };
    let mut subject = Subject::new(
        |input: &str| if numbers(input).len() > 900 { panic!("full") } else { sum(input) },
        slow,
    );
    subject.task = subject.task.with_reference_limit(Duration::from_millis(300));
    let failure = subject.explore("n: 1..1000\na[n]: 1..9", &[], 2000).failure.unwrap();
    assert!(failure.judgement.verdict == Verdict::RuntimeError && !failure.case.has_answer);
}

#[test]
#[ignore = "a slow sweep"]
fn one_test_of_thousands_is_isolated_by_bisection() {
    let shape: Shape = "t: 1..9999\nrepeat t:\n    n: 1..9\n    a[n]: 1..99".parse().unwrap();
    let tests: String = (0..4000).map(|test| if test == 1234 { "2\n77 5\n" } else { "3\n1 2 3\n" }).collect();
    let has_77 = |(): &mut (), input: &[u8]| {
        let text = String::from_utf8_lossy(input).into_owned();
        Ok(Retest { failure: text.lines().skip(1).any(|line| line.contains("77")).then_some(text), cost: 1 })
    };
    let mut best = format!("4000\n{tests}");
    reduce(
        best.clone().into(),
        &shape,
        Budget { cost: 60, patience: Duration::MAX, timer: Timer::start(None) },
        has_77,
        |input| best = input,
    )
    .unwrap();
    assert!(best.starts_with("1\n"), "{best}");
}

/// Climbs with a made-up time for each input, and gives the description of the slowest of full size.
fn climbed(shape: &str, work: impl Fn(&[i64]) -> u64) -> String {
    let designs = Designs::new(shape.parse().unwrap(), Seed(1));
    let mut climber = Climber::new(&designs, Seed(1));
    let mut slowest = (0, String::new());
    for _ in 0..12 {
        for proposal in climber.propose() {
            let input = String::from_utf8((proposal.make)(&mut Runner::default()).unwrap()).unwrap();
            let time = Duration::from_nanos(work(&numbers(&input)));
            slowest = slowest.max((time.as_nanos(), proposal.description));
            climber.observe(
                proposal.tag,
                Observation { time: Some(time), cost: time, ..Observation::default() },
            );
        }
    }
    slowest.1
}

#[test]
fn the_climb_finds_the_pattern_that_makes_most_work() {
    let inversions = |values: &[i64]| {
        (0..values.len())
            .map(|at| values[..at].iter().filter(|&&other| other > values[at]).count() as u64)
            .sum()
    };
    assert!(["a: falling", "a: counting down"].contains(&&*climbed("n: 1..300\na[n]: 1..10^9", inversions)));

    let in_one_bucket = |values: &[i64]| {
        values.iter().filter(|&&value| value % 257 == 0).collect::<std::collections::HashSet<_>>().len()
            as u64
    };
    assert!(climbed("n: 1..300\na[n]: 1..10^9", in_one_bucket).contains("multiples of one number"));
}

#[test]
fn a_climb_that_is_out_of_time_still_builds_its_best_at_full_size() {
    let crashes_at_full_size =
        |input: &str| if input.starts_with("50000\n") { panic!("too many") } else { 0 };
    let Subject { task, solution } = &Subject::new(crashes_at_full_size, sum);
    let designs = Designs::new("n: 1..50_000\na[n]: 1..1000".parse().unwrap(), Seed(1));
    let allowance = Allowance { count: u64::MAX, time: Duration::ZERO, at_least: 1 };
    let slowest = Slowest { solution, task: &task.without_checking(), allowance, kept: 1 };
    let found = slowest.run(&mut Climber::new(&designs, Seed(1)), &|_| ()).whole().unwrap();
    assert!(found.tried == 2 && found.crash.is_some());
}

#[test]
fn a_design_that_is_slow_only_in_its_small_copy_gives_way() {
    let designs = Designs::new("n: 1..50_000\na[n]: 1..1000".parse().unwrap(), Seed(1));
    let mut climber = Climber::new(&designs, Seed(1));
    let taking = |millis| Observation { time: Some(Duration::from_millis(millis)), ..Observation::default() };
    let small = climber.propose();
    climber.observe(small[0].tag, taking(100));
    climber.observe(small[1].tag, taking(10));
    let full = climber.propose().remove(0);
    assert_eq!(full.description, small[0].description);
    climber.observe(full.tag, taking(1));
    assert_eq!(climber.last_proposals()[0].description, small[1].description);
}

#[test]
#[ignore = "a slow sweep"]
fn inputs_grow_from_legal_ones_where_nearly_all_others_are_rejected() {
    let is_legal = |input: &str| numbers(input).iter().all(|&number| number == 7919 || number == 31);
    let validator = Runnable::function(Function::validator("valid", is_legal).trusted());
    let spec = Spec { reference: Some(sum.into()), validator: Some(validator), ..Spec::default() };
    let task = Task::new(&spec, &Notices::default()).unwrap();
    let short_array = |input: &str| numbers(input).iter().take(12).sum::<i64>();
    let solution = task.builder.solution(&short_array.into()).unwrap().unwrap();
    let subject = Subject { task, solution };
    assert!(subject.explore("n: 1..50\na[n]: 1..10^9", &["2\n7919 31\n"], 3000).failure.is_some());
}
