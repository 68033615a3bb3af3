//! Problem packages.

use crate::support::{Desk, records};

/// A package of `1 2` in a sample and two groups, whose answer is `Sum 3.0`.
fn package(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", settings);
    for case in ["sample/1", "secret/easy/1", "secret/hard/1", "invalid_input/1"] {
        desk.write(&format!("p/data/{case}.in"), format!("1 2 {case}\n"));
        desk.write(&format!("p/data/{case}.ans"), "Sum 3.0\n");
    }
    desk
}

fn submit(desk: &Desk, name: &str, body: &str) {
    std::fs::create_dir_all(desk.path(&format!("p/submissions/{name}")).parent().unwrap()).unwrap();
    desk.script(&format!("p/submissions/{name}"), body);
}

fn verdicts(desk: &Desk, line: &str) -> Vec<String> {
    records(&desk.run(&format!("{line} --csv -")).stdout)
        .iter()
        .map(|row| format!("{} {}", row["group"], row["verdict"]))
        .collect()
}

#[test]
fn legacy_flags_are_inherited_and_each_group_gets_a_verdict() {
    let desk = package("validator_flags: float_tolerance 0.1\nlimits:\n  memory: 100\n");
    desk.write("p/.timelimit", "3\n");
    desk.write("p/data/secret/testdata.yaml", "output_validator_flags: case_sensitive");
    desk.write("p/data/secret/hard/testdata.yaml", "output_validator_flags: ''");
    desk.script("program", "echo sum 3.01");
    assert_eq!(verdicts(&desk, "judge program --suite p"), ["sample AC", "secret/easy WA", "secret/hard AC"]);
    assert_eq!(verdicts(&desk, "judge program --suite p/data/secret/hard"), ["secret/hard AC"]);
    let row = &records(&desk.run("judge program --suite p --csv -").stdout)[0];
    assert_eq!([&row["time_limit_ms"], &row["memory_limit_kb"]], ["3000", "102400"]);
    desk.run("judge program --suite p").exits(1).says("by group  sample  easy  hard");
}

#[test]
fn a_2025_package_has_its_validator_arguments_files_and_constants() {
    let desk = package("problem_format_version: 2025-09\nlimits: {time_limit: 5}\nconstants: {OK: 42}\n");
    desk.write("p/output_validator/run", "#!/bin/sh\ntest \"$(cat)\" = \"$4\" && exit {{OK}}; exit 43\n");
    desk.write("p/data/secret/test_group.yaml", "output_validator_args: [group]");
    desk.write("p/data/secret/hard/1.yaml", "output_validator_args: [own words]\nargs: [own]");
    desk.write("p/data/secret/hard/1.files/more", "words");
    desk.write("p/data/sample/1.ans.statement", "");
    desk.script("program", "echo ${1:-group} $(cat more)");
    assert_eq!(verdicts(&desk, "judge program --suite p"), ["sample WA", "secret/easy AC", "secret/hard AC"]);
}

#[test]
fn a_time_out_that_the_output_limit_cuts_short_breaks_no_promise() {
    let desk = package("limits: {time_limit: 20, output: 1}");
    submit(&desk, "accepted/right", "echo sum 3.0");
    submit(&desk, "time_limit_exceeded/flood", "exec yes");
    desk.run("judge --suite p")
        .exits(3)
        .says("met the output limit")
        .says("1 met, 0 not met and 1 unchecked");
}

#[test]
#[ignore = "waits for real processes"]
fn submissions_are_held_to_their_folders_under_a_derived_limit() {
    let desk = package("limits: {time_multiplier: 2}");
    submit(&desk, "accepted/right", "echo sum 3.0");
    submit(&desk, "wrong_answer/late", "grep -q hard && echo 0 || echo sum 3.0");
    submit(&desk, "run_time_error/crash", "exit 1");
    submit(&desk, "time_limit_exceeded/slow", "grep -q hard || exec echo 0; while :; do :; done");
    desk.write("p/submissions/accepted/unknown.hs", "");
    desk.run("judge --suite p")
        .exits(3)
        .says("The time limit is 1s")
        .says("4 met, 0 not met and 1 unchecked");

    std::fs::remove_dir_all(desk.path("p/submissions/time_limit_exceeded")).unwrap();
    submit(&desk, "wrong_answer/late", "echo sum 3.0");
    desk.run("judge --suite p").exits(1).says("wrong_answer/late should get WA");
    desk.write(
        "p/submissions/submissions.yaml",
        "wrong_answer: {required: [AC]}\n'*/cr{a,u}*': {permitted: [WA]}",
    );
    desk.run("judge --suite p").exits(1).says("run_time_error/crash should get").says("2 met, 1 not met");
}

#[test]
fn an_interactive_package_needs_no_answers() {
    let desk = package("validation: custom interactive");
    std::fs::remove_file(desk.path("p/data/sample/1.ans")).unwrap();
    desk.write(
        "p/output_validators/talk/run",
        "#!/bin/sh\ncat \"$1\"; read -r sum; test \"$sum\" = 3 && exit 42; exit 43\n",
    );
    submit(&desk, "accepted/add", "read -r a b rest; echo $((a + b))");
    submit(&desk, "wrong_answer/stuck", "echo 4; sleep 600");
    desk.run("judge --suite p").exits(0).says("2 met");
}

#[test]
#[ignore = "needs gcc"]
fn included_files_are_built_with_the_solution() {
    let desk = package("");
    desk.write(
        "p/include/c/driver.c",
        "#include <stdio.h>\nint sum();\nint main(){printf(\"Sum %d.0\", sum());}",
    );
    desk.write("a.c", "int sum(){return 3;}");
    desk.run("judge a.c --suite p").exits(0);
    desk.write("p/submissions/accepted/a.c", desk.read("a.c"));
    desk.run("bench a.c p/submissions/accepted/a.c --suite p --time 0.01").exits(0);
    desk.run("stress a.c --suite p --count 5").exits(0).says("The reference is accepted/a.c");
    desk.run("score p").exits(0).says("mutants are made only of one");
}

#[test]
fn what_is_unsupported_or_malformed_gives_no_verdict() {
    for (settings, said) in [
        ("problem_format_version: 2031", "the format '2031' is not supported"),
        ("validation: custom", "needs an output validator"),
        (
            "\nvalidator_flags: float_tolerance",
            "problem.yaml:2: float_tolerance must be followed by a number",
        ),
        ("limits:\n  memory: lots", "problem.yaml:2: limits.memory must be a number"),
        ("a: b\nlimits: [1", "problem.yaml:"),
    ] {
        let desk = package(settings);
        desk.script("program", "echo Sum 3.0");
        assert_eq!(desk.run("judge program --suite p").exits(2).says(said).stdout, "");
    }
    let desk = package("type: scoring");
    submit(&desk, "accepted/right", "echo Sum 3.0");
    submit(&desk, "partially_accepted/fewer-points", "echo Sum 3.0");
    desk.run("judge --suite p").exits(3).says("only its score could fall short");
}

#[test]
fn a_package_made_from_another_compares_as_that_one_does() {
    let desk = package("validator_flags: float_absolute_tolerance 0.1\n");
    submit(&desk, "accepted/right", "echo Sum 3.0");
    desk.script("near", "echo sum 3.05");
    desk.script("far", "echo sum 3.2");
    desk.run("suite --suite p --format kattis --count 2 --out made").exits(3);
    desk.run("judge near --suite made").exits(0);
    desk.run("judge far --suite made").exits(1);
}

#[test]
fn a_promise_that_a_skipped_case_might_keep_is_not_called_broken() {
    let desk = package("");
    desk.write("p/data/secret/hard/2.in", "crash\n");
    desk.write("p/data/secret/hard/2.ans", "Sum 3.0\n");
    submit(&desk, "accepted/right", "echo sum 3.0");
    submit(
        &desk,
        "run_time_error/late",
        "case $(cat) in *hard*) while :; do :; done;; crash) exit 1;; esac; echo sum 3.0",
    );
    desk.run("judge --suite p --time-limit 0.2").exits(3).says("skipped cases after a time-out");
}

#[test]
fn a_limit_too_small_to_count_with_is_refused() {
    let desk = package("problem_format_version: 2025-09\nlimits: {time_resolution: 1e-320}\n");
    submit(&desk, "accepted/right", "echo sum 3.0");
    desk.run("judge --suite p").exits(2).says("time_resolution");
}
