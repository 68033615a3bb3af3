//! Points, passes and the margin of a package.

use crate::support::{Desk, records};

/// A package whose inputs are their cases' names, and whose answers are all `yes`.
fn package(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", settings);
    for case in ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"] {
        desk.write(&format!("p/data/{case}.in"), format!("{case}\n"));
        desk.write(&format!("p/data/{case}.ans"), "yes\n");
    }
    desk
}

fn script(desk: &Desk, path: &str, body: &str) {
    std::fs::create_dir_all(desk.path(path).parent().unwrap()).unwrap();
    desk.script(path, body);
}

fn failing(case: &str) -> String {
    format!("grep -q {case} && echo no || echo yes")
}

/// What a program gets that fails the cases with this in their names.
fn points_without(desk: &Desk, case: &str) -> String {
    desk.script("program", &failing(case));
    desk.run("judge program --suite p --summary points.csv");
    records(&desk.read("points.csv"))[0]["points"].clone()
}

fn legacy_subtasks() -> Desk {
    let desk = package("type: scoring");
    desk.write("p/.timelimit", "5");
    desk.write("p/data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample");
    desk.write("p/data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted");
    for (group, points) in [("a", 35), ("b", 65)] {
        let settings = format!("on_reject: break\naccept_score: {points}\ngrader_flags: min");
        desk.write(&format!("p/data/secret/{group}/testdata.yaml"), settings);
    }
    desk
}

#[test]
fn the_default_grader_gives_each_group_that_is_passed_its_points() {
    let desk = legacy_subtasks();
    for (case, points) in [("none", "100"), ("sample", "100"), ("a/2", "65"), ("b/1", "35"), ("secret", "0")]
    {
        assert_eq!(points_without(&desk, case), points, "{case}");
    }
    desk.write("p/data/secret/b/testdata.yaml", "grading: custom");
    assert_eq!(points_without(&desk, "none"), "");
    desk.run("judge program --suite p").exits(0).says("there are only verdicts");
}

#[test]
fn a_partial_solution_must_get_some_points_and_not_all() {
    for (case, code) in [("b/1", 0), ("none", 1), ("secret", 1)] {
        let desk = legacy_subtasks();
        script(&desk, "p/submissions/partially_accepted/part", &failing(case));
        desk.run("judge --suite p").exits(code).says("some points");
    }
}

fn current_subtasks() -> Desk {
    let desk = package("problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}");
    desk.write("p/data/secret/a/test_group.yaml", "max_score: 30");
    desk.write("p/data/secret/b/test_group.yaml", "max_score: 70\nscore_aggregation: sum");
    desk
}

#[test]
fn groups_are_aggregated_and_may_need_each_other() {
    let desk = current_subtasks();
    for (case, points) in [("none", "100"), ("a/2", "70"), ("b/1", "65")] {
        assert_eq!(points_without(&desk, case), points, "{case}");
    }
    desk.write("p/data/secret/b/test_group.yaml", "max_score: 70\nrequire_pass: secret/a");
    assert_eq!(points_without(&desk, "a/2"), "0");
}

#[test]
fn a_validator_gives_partial_credit() {
    let desk = current_subtasks();
    let validator =
        r#"cmp -s - "$2" || exit 43; grep -q b/1 "$1" && echo 0.2 > "$3"score_multiplier.txt; exit 42"#;
    script(&desk, "p/output_validator/run", validator);
    assert_eq!(points_without(&desk, "none"), "72");
}

#[test]
fn a_promised_score_is_checked() {
    for (score, code) in [("65", 0), ("[60, 70]", 0), ("35", 1)] {
        let desk = current_subtasks();
        script(&desk, "p/submissions/wrong_answer/part", &failing("b/1"));
        desk.write("p/submissions/submissions.yaml", format!("wrong_answer/part:\n  score: {score}"));
        desk.run("judge --suite p").exits(code);
    }
}

#[test]
fn a_plain_suite_has_a_verdict_for_each_subfolder_and_the_points_of_its_checker() {
    let desk = package("");
    desk.script("program", &failing("b/1"));
    desk.script("check", r#"cmp -s "$2" "$3" || exit 1; echo 'points 2.5' >&2; exit 7"#);
    std::fs::rename(desk.path("p/data/secret"), desk.path("plain")).unwrap();
    desk.run("judge program --suite plain --checker check").exits(1).says("by group").says("7.5 points");
}

#[test]
fn a_validator_may_ask_for_as_many_passes_as_the_problem_allows() {
    let desk = package("problem_format_version: 2025-09\ntype: multi-pass\nlimits: {time_limit: 5}");
    let validator = r#"read said
if grep -q again "$1"; then test "$said" = again && exit 42; exit 43; fi
echo again > "$3"nextpass.in; exit 42"#;
    script(&desk, "p/output_validator/run", validator);
    desk.script("echoes", "cat");
    desk.script("deaf", "echo yes");
    desk.run("judge echoes --suite p").exits(0);
    desk.run("judge deaf --suite p").exits(1).says("WA");
    script(&desk, "p/output_validator/run", r#"echo again > "$3"nextpass.in; exit 42"#);
    desk.run("judge echoes --suite p").exits(2).says("more passes than the problem allows");
}

#[test]
#[ignore = "waits for real processes"]
fn a_run_ends_with_the_margin_between_the_accepted_and_the_too_slow() {
    let desk = package("");
    desk.write("p/.timelimit", "1");
    script(&desk, "p/submissions/accepted/quick", "echo yes");
    script(&desk, "p/submissions/time_limit_exceeded/slow", "grep -q b/2 && while :; do :; done; echo yes");
    desk.run("judge --suite p").exits(0).says("accepted/quick, takes").says("slow, takes at least");
}
