use std::time::Duration;

use super::*;
use crate::problem::writer::Layout;
use crate::workflow::judge;
use crate::workflow::suite::{self, FaultOptions, SuiteReport, WriteOptions};

/// The reference takes so long for each case. The wrong solution stops adding at 1,000.
fn written(reference_ms: u64) -> SuiteReport {
    let folder = tempfile::tempdir().unwrap();
    let reference = program("right", move |input| sum(input).after_ms(reference_ms));
    let capped = program("capped", |input| prints(numbers(input).iter().sum::<u64>().min(1000)));
    let faults = FaultOptions {
        wrong: vec![capped],
        partial: Vec::new(),
        mutants: 0,
        time: Some(Duration::from_secs(100)),
    };
    let options = WriteOptions { out: folder.path().join("tests"), layout: Layout::Plain, count: 5 };
    let spec = Spec {
        reference: Some(reference),
        shape: Some("n: 1..20\na[n]: 1..1000".parse().unwrap()),
        ..Spec::default()
    };
    run(&spec, |task, events| suite::write(task, &faults, &options, events)).0.unwrap()
}

#[test]
fn a_reference_passes_its_own_suite_when_it_runs_a_little_slower() {
    let folder = tempfile::tempdir().unwrap();
    let taking = |long_ms| {
        program("right", move |input| {
            sum(input).after_ms(if numbers(input).len() > 10 { long_ms } else { 1 })
        })
    };
    let faults = FaultOptions { wrong: Vec::new(), partial: Vec::new(), mutants: 0, time: None };
    let options = WriteOptions { out: folder.path().join("tests"), layout: Layout::Plain, count: 9 };
    let shape = Some("n: 1..20\na[n]: 1..1000".parse().unwrap());
    let spec = Spec { reference: Some(taking(1900)), shape, ..Spec::default() };
    let report = run(&spec, |task, events| suite::write(task, &faults, &options, events)).0.unwrap();
    assert!(report.to_string().contains("The reference was given 1.5s for each input."), "{report}");

    let spec = Spec { suite: Some(options.out), ..Spec::default() };
    let judged = run(&spec, |task, events| judge::run(task, &[taking(2100)], events)).0.unwrap();
    assert!(judged.has_passed(), "{judged}");
}

#[test]
fn a_slow_reference_cuts_the_work_short_and_still_gives_a_suite() {
    let [quick, slow] = [1, 1500].map(written);
    assert_eq!((quick.is_cut_short, quick.cases(), quick.missed()), (false, 5, 0));
    assert_eq!((slow.is_cut_short, slow.cases(), slow.missed()), (true, 5, 0));
}
