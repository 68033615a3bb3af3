use std::time::Duration;

use super::*;
use crate::problem::writer::Layout;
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
fn a_slow_reference_cuts_the_work_short_and_still_gives_a_suite() {
    let [quick, slow] = [1, 1500].map(written);
    assert_eq!((quick.is_cut_short, quick.cases(), quick.missed()), (false, 5, 0));
    assert_eq!((slow.is_cut_short, slow.cases(), slow.missed()), (true, 5, 0));
}
