//! What is failed, what is undecided and what passes.

use std::time::Duration;

use super::*;
use crate::base::error::ErrorKind;
use crate::problem::writer::Layout;
use crate::program::fake::{crashes, hangs};
use crate::workflow::stress::{self, StressReport};
use crate::workflow::suite::{self, FaultOptions, SuiteReport, WriteOptions};
use crate::workflow::{judge, worst};
use Outcome::{Failed, Passed, Undecided};

const UNREAD: &str = "- $X$ and $Y$ are friendly.";
const ANY_ANSWER: &str = "If there are several, print any of them. If there is none, print `No`.";

/// A problem on X and Y, whose samples are `1 2` and `30 7`.
struct Problem {
    folder: tempfile::TempDir,
    spec: Spec,
}

fn of_pair(name: &str, behave: impl Fn(u64, u64) -> Behaviour + Send + Sync + 'static) -> Runnable {
    program(name, move |input| {
        let (x, y) = input.trim().split_once(' ').unwrap();
        behave(x.parse().unwrap(), y.parse().unwrap())
    })
}

fn adding() -> Runnable {
    of_pair("adding", |x, y| prints(x + y))
}

/// It adds, unless X is large.
fn adding_unless_large(otherwise: fn() -> Behaviour) -> Runnable {
    of_pair("other", move |x, y| if x > 90 { otherwise() } else { prints(x + y) })
}

impl Problem {
    fn new(constraint: &str, output: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("problem.md");
        let samples = "```input1\n1 2\n```\n```output1\n3\n```\n```input2\n30 7\n```\n```output2\n37\n```";
        let text = format!(
            "## Constraints\n- $1 \\le X, Y \\le 100$\n{constraint}\n## Input\n```\nX Y\n```\n## Output\nPrint it. {output}\n{samples}"
        );
        std::fs::write(&path, text).unwrap();
        Self { folder, spec: Spec { statement: Some(path), reference: Some(adding()), ..Spec::default() } }
    }

    fn with_reference(mut self, reference: Option<Runnable>) -> Self {
        self.spec.reference = reference;
        self
    }

    fn with_validator(mut self, is_valid: fn(&str) -> bool) -> Self {
        self.spec.validator = Some(Runnable::function(Function::validator("valid", is_valid).trusted()));
        self
    }

    fn stress(&self, solution: Runnable) -> Result<StressReport> {
        let options = stress::Options { solution, count: Some(150), time: None, out: None };
        run(&self.spec, |task, events| stress::run(task, &options, events)).0
    }

    fn outcome(&self, solution: Runnable) -> Outcome {
        self.stress(solution).unwrap().outcome()
    }

    fn suite(&self) -> Result<SuiteReport> {
        let faults = FaultOptions { wrong: Vec::new(), partial: Vec::new(), mutants: 0, time: None };
        let options = WriteOptions { out: self.folder.path().join("tests"), layout: Layout::Plain, count: 8 };
        run(&self.spec, |task, events| suite::write(task, &faults, &options, events)).0
    }

    fn worst(&self, solution: Runnable) -> Outcome {
        let options = worst::Options {
            solution,
            time: Some(Duration::from_millis(200)),
            out: self.folder.path().to_owned(),
        };
        run(&self.spec, |task, events| worst::run(task, &options, events)).0.unwrap().outcome()
    }
}

#[test]
fn a_failure_is_certain_only_on_an_input_that_is_known_to_be_legal() {
    let outcomes = |problem: Problem| {
        let wrong = problem.outcome(adding_unless_large(|| prints(0)));
        (
            problem.outcome(adding()),
            wrong,
            problem.worst(adding_unless_large(hangs)),
            problem.suite().unwrap().outcome(),
        )
    };
    assert_eq!(outcomes(Problem::new("", "")), (Passed, Failed, Failed, Passed));
    assert_eq!(outcomes(Problem::new(UNREAD, "")), (Passed, Undecided, Undecided, Undecided));
    let short = |input: &str| input.len() < 9;
    assert_eq!(outcomes(Problem::new(UNREAD, "").with_validator(short)), (Passed, Failed, Failed, Passed));
    assert_eq!(
        outcomes(Problem::new(UNREAD, "").with_validator(|_| true)),
        (Passed, Undecided, Undecided, Undecided)
    );
}

#[test]
fn an_undecided_screen_asks_its_question_and_accuses_nobody() {
    let report = Problem::new(UNREAD, "").stress(adding_unless_large(|| prints(0))).unwrap();
    let screen = report.to_string();
    assert!(screen.starts_with("Undecided: other may be wrong on case "), "{report}");
    assert_eq!(
        screen.split_once("\n\n").unwrap().1,
        "The outputs differ, 1 ms\nInput:    91 1\nExpected: 92\nGot:      0\n\nDoes this input keep: $X$ and $Y$ are friendly?"
    );
}

#[test]
fn an_input_that_is_like_the_samples_is_preferred_and_the_others_are_tried_too() {
    let odd_sum = Problem::new("- The pair $X$, $Y$ adds up to something odd.", "");
    let parity_shown = |is_wrong: fn(u64, u64) -> bool| {
        let report = odd_sum
            .stress(of_pair("wrong", move |x, y| prints(if is_wrong(x, y) { 0 } else { x + y })))
            .unwrap();
        let input = format!("2 {}", report.failure().unwrap().input());
        (report.outcome(), numbers(&input).iter().sum::<u64>() % 2)
    };
    assert_eq!(parity_shown(|x, y| (x + y) % 2 == 0 || x > 90), (Undecided, 1));
    assert_eq!(parity_shown(|x, y| (x + y) % 2 == 0), (Undecided, 0));
}

#[test]
fn with_several_answers_only_what_can_be_decided_fails() {
    let problem = Problem::new("", ANY_ANSWER);
    let differing = |otherwise: fn() -> Behaviour| {
        of_pair("differing", move |x, y| if x > 90 { otherwise() } else { prints(x * y) })
    };
    assert_eq!(problem.outcome(adding()), Passed);
    assert_eq!(problem.outcome(differing(|| prints(1))), Undecided);
    let with_its_like = Problem::new("", ANY_ANSWER).with_reference(Some(differing(|| prints(1))));
    assert_eq!(with_its_like.outcome(differing(|| prints(1))), Passed);
    assert_eq!(problem.suite().unwrap().outcome(), Undecided);
    for certain in [|| prints("No"), crashes, hangs] {
        let report = problem.stress(differing(certain)).unwrap();
        assert_eq!((report.outcome(), &*report.failure().unwrap().input()), (Failed, "91 1\n"));
    }
}

#[test]
fn a_stated_tolerance_is_applied_and_a_flag_overrides_it() {
    let mut problem = Problem::new("", "An absolute error of up to $10^{-3}$ is accepted.");
    let off_by = |error: f64| of_pair("off", move |x, y| prints((x + y) as f64 + error));
    assert_eq!(
        [0.0009, 0.0015, 0.003].map(|error| problem.outcome(off_by(error))),
        [Passed, Undecided, Failed]
    );
    problem.spec.checking.leniency.tolerance = Some(1e-9);
    assert_eq!(problem.outcome(off_by(0.0009)), Failed);
}

#[test]
fn whoever_misses_a_sample_is_caught_on_it() {
    let subtracting = || of_pair("subtracting", |x, y| prints(x.abs_diff(y)));
    let wrong_reference = Problem::new(UNREAD, "").with_reference(Some(subtracting()));
    for problem in
        [&wrong_reference, &Problem::new(UNREAD, ""), &Problem::new(UNREAD, "").with_reference(None)]
    {
        let report = problem.stress(subtracting()).unwrap();
        assert_eq!((report.outcome(), &*report.failure().unwrap().input()), (Failed, "1 2\n"));
    }
    for error in [wrong_reference.stress(adding()).unwrap_err(), wrong_reference.suite().unwrap_err()] {
        assert!(
            error.to_string().starts_with("the reference subtracting does not give the answer of sample 1"),
            "{error}"
        );
    }
}

#[test]
fn with_no_reference_only_crashes_count_and_the_pass_says_so() {
    let problem = Problem::new("", "").with_reference(None);
    let report = problem.stress(adding_unless_large(|| prints(0))).unwrap();
    assert!(report.has_passed() && report.to_string().contains("their outputs were not checked"), "{report}");
    assert_eq!(problem.outcome(adding_unless_large(crashes)), Failed);
}

#[test]
fn an_undecided_difference_hides_no_crash_of_the_reference_and_needs_no_reference() {
    let multiplying = || of_pair("multiplying", |x, y| prints(x * y));
    let crashing = Problem::new("", ANY_ANSWER).with_reference(Some(adding_unless_large(crashes)));
    assert_eq!(crashing.stress(multiplying()).unwrap_err().kind(), ErrorKind::Helper);
    let report = Problem::new("", ANY_ANSWER).with_reference(None).stress(multiplying()).unwrap();
    assert_eq!((report.outcome(), &*report.failure().unwrap().input()), (Undecided, "1 2\n"));
}

#[test]
fn a_reference_that_crashes_is_never_passed_over() {
    let legal = Problem::new("", "").with_reference(Some(adding_unless_large(crashes)));
    assert_eq!(legal.stress(adding()).unwrap_err().kind(), ErrorKind::Helper);
    assert_eq!(legal.suite().unwrap_err().kind(), ErrorKind::Helper);
    assert!(
        legal.folder.path().join("stopped-at.in").exists() && !legal.folder.path().join("tests").exists()
    );

    let only_samples =
        of_pair("narrow", |x, y| if [3, 37].contains(&(x + y)) { prints(x + y) } else { crashes() });
    let unknown = Problem::new(UNREAD, "").with_reference(Some(only_samples));
    assert_eq!(unknown.outcome(adding()), Undecided);
    assert!(unknown.suite().unwrap().to_string().contains("Left out "));
}

#[test]
fn a_time_out_under_an_assumed_limit_is_certain_only_beside_a_quick_reference() {
    let slow = || Some(of_pair("slow", |x, y| prints(x + y).after_ms(if x > 90 { 900 } else { 1 })));
    let outcome = |problem: Problem| problem.outcome(adding_unless_large(hangs));
    assert_eq!(outcome(Problem::new("", "")), Failed);
    assert_eq!(outcome(Problem::new("", "").with_reference(slow())), Undecided);
    assert_eq!(outcome(Problem::new("", "").with_reference(None)), Undecided);
    assert_eq!(outcome(Problem::new("", "Time limit: 1 s").with_reference(slow())), Failed);
}

#[test]
fn a_suite_says_what_was_too_slow_for_its_reference() {
    let report = Problem::new("", "").with_reference(Some(adding_unless_large(hangs))).suite().unwrap();
    assert!(report.to_string().contains("over the time limit"), "{report}");
}

#[test]
fn too_little_is_no_pass() {
    let one_input = Runnable::function(Function::generator("gen", |_| "1\n5\n".to_owned()).trusted());
    let options = stress::Options { solution: right(), count: Some(30), time: None, out: None };
    let spec = Spec { generators: vec![one_input], ..with_generator() };
    assert_eq!(
        run(&spec, |task, events| stress::run(task, &options, events)).0.unwrap().outcome(),
        Undecided
    );

    for (millis, outcome) in [(1500, Undecided), (500, Passed)] {
        let solution = of_pair("slow", move |x, y| prints(x + y).after_ms(millis));
        let options = stress::Options { solution, count: None, time: None, out: None };
        let problem = Problem::new("", "");
        let report = run(&problem.spec, |task, events| stress::run(task, &options, events)).0;
        assert_eq!(report.unwrap().outcome(), outcome);
    }

    let unbounded = Problem::new("", "");
    let path = unbounded.spec.statement.as_ref().unwrap();
    std::fs::write(path, std::fs::read_to_string(path).unwrap().replace("\\le 100", "")).unwrap();
    assert_eq!((unbounded.outcome(adding()), unbounded.worst(adding())), (Undecided, Undecided));

    let is_legal = |input: &str| {
        let numbers: Vec<&str> = input.split_whitespace().collect();
        numbers.len() == 2
            && numbers.iter().all(|word| word.parse().is_ok_and(|x: u8| (1..=100).contains(&x)))
    };
    let bounded_by_validator = unbounded.with_validator(is_legal);
    assert_eq!(bounded_by_validator.outcome(adding()), Passed);
    assert_eq!(bounded_by_validator.outcome(adding_unless_large(crashes)), Failed);
}

#[test]
fn an_interactive_problem_needs_its_interactor() {
    let error = Problem::new("", "This is an interactive problem.").stress(adding()).unwrap_err();
    assert!(error.to_string().contains("give --interactor"), "{error}");
}

#[test]
fn a_group_that_is_undecided_gets_no_verdict() {
    let mut problem = Problem::new("", ANY_ANSWER);
    let mut entry = Entry::loaded("1", Case::new("99 1\n".into(), "100\n".into()));
    entry.group = Some("large".to_owned());
    problem.spec.cases = vec![entry];
    let solutions = [adding_unless_large(|| prints(0))];
    let report = run(&problem.spec, |task, events| judge::run(task, &solutions, events)).0.unwrap();
    let screen = report.to_string();
    assert_eq!(report.outcome(), Undecided);
    assert!(screen.contains("by group") && !screen.contains("WA"), "{screen}");
}
