//! The library, as another crate's tests use it. This also runs with no features.

use std::panic::{UnwindSafe, catch_unwind};
use std::time::Duration;

use solverlab::bench::Bench;
use solverlab::{ErrorKind, Judge, Shape, Stress, Verdict};

const LIST: &str = "n: 1..50\na[n]: 1..100";

fn numbers(input: &str) -> Vec<u64> {
    input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect()
}

fn brute(input: &str) -> String {
    numbers(input).into_iter().max().unwrap().to_string()
}

fn forgets_the_last(input: &str) -> String {
    let numbers = numbers(input);
    numbers[..numbers.len() - 1].iter().fold(numbers[0], |most, &number| most.max(number)).to_string()
}

fn message_of(test: impl FnOnce() + UnwindSafe) -> String {
    *catch_unwind(test).unwrap_err().downcast::<String>().unwrap()
}

#[test]
fn a_failure_panics_with_the_shrunk_input_and_both_outputs() {
    Stress::new(brute).reference(brute).shape(LIST).assert_passes();
    let message = message_of(|| Stress::new(forgets_the_last).reference(brute).shape(LIST).assert_passes());
    assert!(message.starts_with("forgets_the_last fails on case"), "{message}");
    assert!(message.contains("Input:\n  2\n  1 2\nExpected: 2\nGot:      1"), "{message}");
}

#[test]
fn a_panic_is_a_failure_that_is_shrunk() {
    let has_ten_places = |input: &str| {
        let mut places = [0; 10];
        numbers(input).into_iter().enumerate().for_each(|(at, number)| places[at] = number);
        places.into_iter().max().unwrap()
    };
    let report = Stress::new(has_ten_places).reference(brute).shape(LIST).run().unwrap();
    let failure = report.failure().unwrap();
    assert_eq!(
        (failure.verdict(), &*failure.input()),
        (Verdict::RuntimeError, "11\n1 1 1 1 1 1 1 1 1 1 1\n")
    );
    assert!(report.to_string().contains("index out of bounds"), "{report}");
}

#[test]
fn a_function_that_never_returns_fails() {
    let hangs = |_: &str| -> String {
        loop {
            std::thread::park();
        }
    };
    let report = Stress::new(hangs).reference(brute).shape(LIST).time_limit(Duration::from_millis(50)).run();
    assert_eq!(report.unwrap().failure().unwrap().verdict(), Verdict::TimeLimit);
}

#[test]
fn generators_validators_and_checkers_may_be_functions() {
    let generate = |seed: u64| format!("3\n{} {} {}\n", 5 + seed % 7, 5 + seed % 11, 5 + seed % 13);
    let stress = Stress::new(forgets_the_last).reference(brute).generator(generate);
    let is_valid =
        |input: &str| numbers(input).len() == 3 && numbers(input).iter().all(|&number| number >= 4);
    let report = stress.clone().validator(is_valid).run().unwrap();
    assert!(is_valid(&report.failure().unwrap().input()), "{report}");

    let is_any_of_them =
        |input: &str, output: &str, _: &str| numbers(input).contains(&output.parse().unwrap());
    stress.checker(is_any_of_them).assert_passes();
}

#[test]
fn a_problem_that_is_described_badly_is_an_error_and_never_a_pass() {
    let error = Stress::new(brute).reference(brute).shape("n: 1..5\na[m]: 1").run().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.to_string().starts_with("<shape>:2: "), "{error}");
    assert!(Stress::new(brute).shape(LIST).count(9).run().is_err());
    Stress::new(brute).shape(LIST).count(9).without_reference().assert_passes();
    assert!(
        message_of(|| Stress::new(brute).reference(brute).assert_passes()).contains("nothing to make inputs")
    );
}

#[test]
fn either_side_may_be_a_source_file() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("greatest.rs");
    let main = r#"fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        println!("{}", input.split_whitespace().skip(1).map(|word| word.parse::<u64>().unwrap()).max().unwrap());
    }"#;
    std::fs::write(&source, main).unwrap();
    Stress::new(&source).reference(brute).shape(LIST).count(20).assert_passes();
    let report = Stress::new(forgets_the_last).reference(&source).shape(LIST).run().unwrap();
    assert_eq!(report.failure().unwrap().input(), "2\n1 2\n");

    std::fs::write(folder.path().join("1.in"), "2\n4 7\n").unwrap();
    std::fs::write(folder.path().join("1.ans"), "7\n").unwrap();
    let report = Judge::new(folder.path()).solver(&source).solver(forgets_the_last).run().unwrap();
    let verdicts: Vec<_> = report.scorecards().iter().map(|card| card.verdict()).collect();
    assert_eq!(verdicts, [Some(Verdict::Accepted), Some(Verdict::WrongAnswer)]);
    assert!(!report.has_passed());
}

#[test]
fn a_benchmark_of_functions_checks_their_answers() {
    let inputs: Vec<String> = LIST.parse::<Shape>().unwrap().inputs(1).take(50).collect();
    let mut bench = Bench::new().time(Duration::from_millis(5));
    bench
        .functions("right", &inputs)
        .function("brute", brute)
        .function("again", brute)
        .run()
        .unwrap()
        .assert_all_agree();
    assert!(bench.all_right());

    let wrong =
        bench.functions("wrong", &inputs).function("brute", brute).function("hasty", forgets_the_last);
    let agreement = wrong.run().unwrap();
    assert!(!bench.all_right() && !agreement.all_agree());
    assert!(message_of(|| agreement.assert_all_agree()).contains("hasty is wrong on case"));
}

#[test]
#[should_panic(expected = "Is this input legal?")]
fn an_undecided_result_fails_a_test_and_says_why() {
    let folder = tempfile::tempdir().unwrap();
    for example in ["1", "99"] {
        std::fs::write(folder.path().join(example).with_extension("in"), example).unwrap();
    }
    let is_an_end = |input: &str| ["1", "99"].contains(&input.trim());
    Stress::new(is_an_end).reference(|_: &str| true).examples(folder.path()).assert_passes();
}

#[test]
#[ignore = "needs Landlock and Python"]
fn a_program_is_confined_unless_it_is_let_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let program = format!("open({:?}, 'w')\nprint(3)", path("log"));
    for (name, text) in [("1.in", ""), ("1.ans", "3"), ("log", ""), ("noting.py", &program)] {
        std::fs::write(path(name), text).unwrap();
    }
    let judge = solverlab::Judge::new(path("1.in")).solver(path("noting.py"));
    assert!(!judge.run().unwrap().has_passed());
    judge.clone().allow(path("log")).assert_passes();
    judge.no_sandbox().assert_passes();
}

#[test]
fn advice_names_methods_and_not_flags() {
    let report = Stress::new(brute).shape(LIST).count(5).without_reference().run().unwrap().to_string();
    assert!(report.contains("With no `.reference(…)`") && !report.contains("--"), "{report}");
}

#[test]
fn a_tolerance_is_applied_and_a_counterexample_is_saved_where_asked() {
    let folder = tempfile::tempdir().unwrap();
    let off = |input: &str| format!("{}.001", brute(input));
    let stress = Stress::new(off).reference(brute).shape(LIST).count(20);
    assert_eq!(stress.clone().tolerance(0.01).run().unwrap().passed(), 20);
    assert!(!stress.tolerance(1e-9).save_in(folder.path()).run().unwrap().has_passed());
    assert_eq!(std::fs::read_to_string(folder.path().join("counterexample.in")).unwrap(), "1\n1\n");
}

#[test]
fn a_shape_is_learned_from_examples() {
    let shape = Shape::learn(&["2\n5 9\n", "3\n1 4 2\n", "4\n7 7 3 1\n"]).unwrap();
    assert!(shape.validate("3\n2 2 2\n").is_ok() && shape.validate("3\n2 2\n").is_err());
}

#[test]
#[cfg(unix)]
fn helpers_may_be_programs() {
    let stress = Stress::new(forgets_the_last).reference(brute).count(3);
    let stress = stress.generator_program(r#"sh -c 'printf "2\n1 $(($1 % 50 + 2))\n"' gen"#);
    assert_eq!(stress.run().unwrap().failure().unwrap().verdict(), Verdict::WrongAnswer);
    let takes_one = r#"sh -c 'grep -qx 1 "$2" || cmp -s "$2" "$3"' check"#;
    stress.clone().checker_program(takes_one).assert_passes();
    assert_eq!(stress.validator_program("false").run().unwrap_err().kind(), ErrorKind::Helper);
}

#[test]
#[cfg(feature = "formats")]
fn a_suite_is_written_from_a_statement_with_subtasks_and_rated() {
    use solverlab::{Layout, Suite};

    let folder = tempfile::tempdir().unwrap();
    let (statement, tests) = (folder.path().join("statement.md"), folder.path().join("tests"));
    let text = "# Input\nThe first line has an integer $n$ ($1 \\le n \\le 99$).\n# Output\nPrint it.\n";
    std::fs::write(&statement, format!("{text}# Sample Input 1\n7\n# Sample Output 1\n7\n")).unwrap();
    let one_digit = |input: &str| input[..1].to_owned();
    let suite = Suite::new().reference(|input: &str| input.to_owned()).mutants(0).count(8);

    let written = suite.clone().statement(&statement).layout(Layout::Oj).write(&tests).unwrap();
    assert!(written.cases() > 1 && tests.join("about/manifest.csv").exists());
    assert_eq!(suite.clone().wrong(one_digit).score(&tests).unwrap().caught(), 1);

    let with_subtasks = suite.shape("n: 1..99\nsubtask 30: n <= 9\nsubtask 70");
    let outcome = |due| with_subtasks.clone().partial(one_digit, due).write(&tests).unwrap().outcome();
    assert_eq!([outcome(30), outcome(20)], [solverlab::Outcome::Passed, solverlab::Outcome::Failed]);
}

#[test]
fn a_function_that_gives_no_score_is_not_the_best() {
    let mut bench = Bench::new();
    let group = bench.scores("", solverlab::bench::Goal::Minimize, &[1.0, 2.0, 3.0]);
    let scores =
        group.function("sound", |&x: &f64| x).function("cheat", |&x| (x > 1.0).then_some(0.1)).run().unwrap();
    assert_eq!((scores.all_scored(), scores.best()), (false, Some("sound")));
}
