use std::path::PathBuf;
use std::time::Duration;

use super::*;
use crate::base::parallel::Completion;
use crate::base::render::screen::Look;
use crate::bench::contestant::Clock;
use crate::program::fake::hangs;
use crate::workflow::bench::by_time::{self, Contender, Lineup, Times};
use crate::workflow::bench::{BenchReport, CaseOptions};

#[derive(Default)]
struct Flags {
    max_slowdown: Option<f64>,
    baseline: Option<PathBuf>,
    sizes: &'static [&'static str],
}

fn timed(spec: &Spec, programs: [Runnable; 2], flags: Flags) -> BenchReport<Times> {
    let folder = tempfile::tempdir().unwrap();
    let sizes = flags.sizes.iter().map(ToString::to_string).collect();
    let report = run(spec, |task, events| {
        let options = by_time::Options {
            lineup: Lineup::OnCases(programs.map(Contender::Program).into()),
            cases: CaseOptions {
                sizes,
                count: Some(3),
                out: folder.path().to_owned(),
                ..CaseOptions::default()
            },
            time: Duration::from_secs(2),
            clock: Clock::Cpu,
            wants_each_case: false,
            baseline: flags.baseline,
            max_slowdown: flags.max_slowdown,
        };
        by_time::run(task, &options, events)
    });
    report.0.unwrap()
}

fn screen(report: &BenchReport<Times>) -> String {
    report.screen(Completion::Complete, Look::PLAIN).to_string()
}

fn taking(name: &str, milliseconds: u64) -> Runnable {
    program(name, move |input| sum(input).after_ms(milliseconds))
}

#[test]
fn the_gate_fails_only_a_slowdown_beyond_its_allowance() {
    let gated = |new_ms| {
        let flags = Flags { max_slowdown: Some(0.05), ..Flags::default() };
        timed(&with_generator(), [taking("old", 100), taking("new", new_ms)], flags)
    };
    assert!([50, 104].into_iter().all(|new_ms| gated(new_ms).outcome() == Outcome::Passed));
    let report = gated(106);
    assert_eq!(report.outcome(), Outcome::Failed);
    let expected = "gen: 3 cases, each timed 4 times
  contestant  time a case  start-up  memory  ratio (95%)             verdict
  old              100 ms            0.0 MB                          baseline
  new              106 ms            0.0 MB  1.060 (1.055 to 1.065)  slower: 6.0% more time
Too slow: new shows a slowdown of more than 5% in gen.";
    assert_eq!(screen(&report), expected);
}

#[test]
fn a_time_out_is_unsolved_and_no_time() {
    let stuck =
        program("stuck", |input| if numbers(input) == [2] { hangs() } else { sum(input).after_ms(10) });
    let report = timed(&with_generator(), [taking("quick", 10), stuck], Flags::default());
    let stuck = report.findings.standings().last().unwrap();
    assert_eq!((stuck.solved, stuck.ns_per_case, stuck.verdict.name_by_time()), (2, Some(10e6), "slower"));
    assert!(screen(&report).contains("time-outs for stuck"));
}

#[test]
fn a_gate_that_compared_nothing_does_not_pass() {
    let endless = ["a", "b"].map(|name| program(name, |_| hangs()));
    let report = timed(&with_generator(), endless, Flags { max_slowdown: Some(0.05), ..Flags::default() });
    assert_eq!(report.outcome(), Outcome::Failed);
    assert!(report.check_gate().unwrap_err().to_string().starts_with("nothing could be compared in gen"));
}

#[test]
fn a_saved_run_is_compared_by_ratios_and_not_by_times() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.csv");
    let saved = "group,solver,ns_per_case,ratio,ratio_low,ratio_high,verdict\ngen,a,1,1,1,1,baseline\ngen,b,2,2,2,2,slower";
    std::fs::write(&path, saved).unwrap();
    let has_passed = |b_ms| {
        let flags = Flags { max_slowdown: Some(0.05), baseline: Some(path.clone()), ..Flags::default() };
        timed(&with_generator(), [taking("a", 100), taking("b", b_ms)], flags).outcome() == Outcome::Passed
    };
    assert_eq!([has_passed(208), has_passed(212)], [true, false]);
}

#[test]
fn growth_is_fitted_and_a_crossing_is_found() {
    let linear = program("linear", |input| sum(input).after_ms(10 * numbers(input).len() as u64));
    let square = program("square", |input| sum(input).after_ms(numbers(input).len().pow(2) as u64));
    let report =
        timed(&with_shape(), [linear, square], Flags { sizes: &["2", "5", "20"], ..Flags::default() });
    let screen = screen(&report);
    for line in [
        "linear grows as about n^1.0",
        "square grows as about n^2.0",
        "cross near n = 10.0 (between 5 and 20)",
    ] {
        assert!(screen.contains(line), "{screen}");
    }
}
