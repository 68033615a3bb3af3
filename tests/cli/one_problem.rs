//! A flag that describes a problem means the same to every verb, and every verb gives its report as JSON.

use serde_json::Value;

use crate::support::Desk;

/// The problem is to halve a number. `rounded` is right within the package's tolerance.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("half/problem.yaml", "name: Half\nvalidator_flags: float_tolerance 0.01\n");
    desk.write("half/.timelimit", "5\n");
    for (name, input, answer) in [("1", "3", "1.5"), ("2", "8", "4")] {
        desk.write(&format!("half/data/secret/{name}.in"), format!("{input}\n"));
        desk.write(&format!("half/data/secret/{name}.ans"), format!("{answer}\n"));
    }
    desk.script("exact", "awk '{ print $1 / 2 }'");
    desk.script("rounded", "awk '{ print $1 / 2 + 0.001 }'");
    desk.script("whole", "awk '{ print int($1 / 2) }'");
    desk.script("gen", "echo $1");
    desk.script("below-five", "read -r n; test \"$n\" -lt 5");
    desk
}

fn json(desk: &Desk, line: &str, code: i32) -> Value {
    let report: Value =
        serde_json::from_str(&desk.run(&format!("{line} --json -")).exits(code).stdout).unwrap();
    assert_eq!([&report["command"], &report["status"]], [line.split(' ').next().unwrap(), "complete"]);
    assert_eq!((&report["format"], &report["has_passed"]), (&1.into(), &(code == 0).into()));
    report
}

#[test]
#[ignore = "waits for real processes"]
fn every_verb_takes_a_packages_tolerance() {
    let desk = desk();
    for line in [
        "judge PROGRAM --suite half",
        "stress PROGRAM --ref exact --shape half --count 20",
        "shrink PROGRAM half/data/secret/1.in --ref exact --shape half",
        "bench exact PROGRAM --suite half --time 0.01",
    ] {
        desk.run(&line.replace("PROGRAM", "rounded")).exits(0);
        desk.run(&line.replace("PROGRAM", "whole")).exits(1);
    }
    desk.run("bench exact rounded --shape half --time 0.01 --count 5").exits(0);
    desk.run("bench exact whole --shape half --time 0.01 --count 20")
        .exits(3)
        .says("only learned from examples");
}

#[test]
#[ignore = "waits for real processes"]
fn no_verb_judges_on_an_input_that_the_validator_rejects() {
    let desk = desk();
    for line in [
        "judge exact --suite half",
        "bench exact rounded --suite half --time 0.01",
        "bench exact exact --gen gen --time 0.01 --count 9",
        "stress exact --ref exact --gen gen --count 9",
        "shrink exact half/data/secret/2.in --ref exact",
    ] {
        desk.run(line).exits(0);
        desk.run(&format!("{line} --validator below-five")).exits(2).says("rejects the input");
    }
}

#[test]
#[ignore = "waits for real processes"]
fn reports_come_as_json() {
    let desk = desk();
    let report = json(&desk, "judge exact whole --suite half", 1);
    assert_eq!(report["solutions"][0]["verdict"], "AC");
    assert_eq!(report["solutions"][1]["first_failure"]["expected"], "1.5\n");
    assert_eq!(report["cases"][0]["group"], "secret");

    let report = json(&desk, "stress whole --ref exact --gen gen", 1);
    let failure = &report["counterexample"]["failure"];
    assert_eq!([&failure["verdict"], &failure["input"], &failure["output"]], ["WA", "1\n", "0\n"]);
    assert_eq!(json(&desk, "stress exact --ref exact --gen gen --count 7", 0)["passed"], 7);

    let report = json(&desk, "shrink whole half/data/secret/1.in --ref exact", 1);
    assert_eq!(report["counterexample"]["files"]["input"], "./counterexample.in");

    let report = json(&desk, "bench exact whole --suite half --time 0.01", 1);
    assert_eq!([&report["standings"][1]["verdict"], &report["wrong"][0]["solver"]], ["wrong", "whole"]);

    let report = json(&desk, "suite --ref exact --gen gen --wrong whole --count 3 --out tests", 0);
    assert_eq!(
        (&report["written"]["cases"], &report["suite"]["wrong_solutions_caught"]),
        (&3.into(), &1.into())
    );
    assert!(report["notices"].to_string().contains("mutants are made only of"));
    assert_eq!(json(&desk, "score half --ref exact --wrong whole", 0)["faults"][0]["cases"], 1);
}

#[test]
fn json_shares_no_place_with_another_file() {
    let desk = desk();
    desk.run("judge exact --suite half --json - --csv -").exits(2).says("cannot go to the same place");
    desk.run("stress exact --ref exact --gen gen --json gen").exits(2).says("would overwrite the input");
    desk.run("judge exact --suite half --json report.json").exits(0).says("2 of 2 accepted");
    assert!(desk.read("report.json").contains("\"format\": 1"));
}
