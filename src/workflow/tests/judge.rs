use super::*;
use crate::program::fake::{crashes, hangs};
use crate::workflow::judge::{self, JudgeReport};

fn judged(solutions: &[Runnable]) -> JudgeReport {
    run(&Spec { cases: cases(3), ..Spec::default() }, |task, events| judge::run(task, solutions, events))
        .0
        .unwrap()
}

#[test]
fn a_program_gets_the_verdict_of_its_first_failure() {
    let report = judged(&[
        right(),
        program("at-the-limit", |input| sum(input).after_ms(2000)),
        program("just-over", |input| sum(input).after_ms(2001)),
        program("wrong-then-hangs", |input| if numbers(input) == [1] { prints(0) } else { hangs() }),
        program("crashes-last", |input| if numbers(input) == [3] { crashes() } else { sum(input) }),
    ]);
    let screen = "  program           verdict  accepted     time  memory  first failure
  right             AC            3/3     1 ms  0.0 MB
  at-the-limit      AC            3/3  2000 ms  0.0 MB
  just-over         TLE           0/3  2001 ms  0.0 MB  1
  wrong-then-hangs  WA            0/3  3000 ms  0.0 MB  1
  crashes-last      RE            2/3     1 ms  0.0 MB  3

2 of 5 programs accepted, on 3 distinct inputs.
Judge one by itself to see how it fails.";
    assert_eq!(report.to_string(), screen);
    assert!(!report.has_passed());
}

#[test]
fn a_time_out_that_does_not_recur_is_reported_and_not_held_against_it() {
    let report = judged(&[slow_once()]);
    assert!(report.has_passed());
    assert!(report.to_string().contains("The time varies between runs: on 1 case"), "{report}");
}
