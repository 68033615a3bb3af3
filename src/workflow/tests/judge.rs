use super::*;
use crate::problem::Convention;
use crate::program::fake::{crashes, hangs};
use crate::program::sys;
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

#[test]
fn a_tester_is_run_again_only_to_explain_a_failure() {
    if !sys::CAN_FORK {
        return;
    }
    for (allows_zero, runs) in [(true, 1), (false, 2)] {
        let log = tempfile::NamedTempFile::new().unwrap();
        let script = "echo run >>\"$0\"; echo 'Score = 0' >&2";
        let tester = vec!["sh".into(), "-c".into(), script.into(), log.path().into()];
        let mut spec = Spec { cases: cases(1), ..Spec::default() };
        spec.sandbox.is_off = true;
        spec.checking.interactor = Some(Runnable::command(tester));
        spec.checking.convention = Some(Convention::Atcoder);
        spec.checking.is_by_score = true;
        spec.checking.allows_zero = allows_zero;
        let solver = [Runnable::program(sys::IDLE_COMMAND)];
        let report = run(&spec, |task, events| judge::run(task, &solver, events)).0.unwrap();
        assert_eq!(report.has_passed(), allows_zero);
        assert_eq!(std::fs::read_to_string(log.path()).unwrap().lines().count(), runs);
    }
}

#[cfg(feature = "formats")]
#[test]
fn a_judge_error_is_called_one_and_names_the_solution_that_met_it() {
    use crate::base::io::plain_file::write_with_folders;
    use crate::base::render::screen::Look;

    let package = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("problem.yaml", "type: scoring"),
        (".timelimit", "2"),
        ("data/testdata.yaml", "accept_score: 150\nrange: 0 100"),
        ("data/secret/1.in", "1\n5\n"),
        ("data/secret/1.ans", "5\n"),
    ] {
        write_with_folders(&package.path().join(name), text).unwrap();
    }
    let spec = Spec { suite: Some(package.path().to_owned()), ..Spec::default() };
    let ended =
        run(&spec, |task, events| judge::run(task, &[right()], events).map(Ended::complete)).0.unwrap();
    let screen = judge::screen::screen(&ended.done, ended.completion(), Look::PLAIN).to_string();
    assert!(screen.contains("1 of 1 accepted [partial: a judge error]"), "{screen}");
    let error = ended.ending.unwrap_err().to_string();
    assert!(error.ends_with("That was for right, which is not blamed."), "{error}");
}
