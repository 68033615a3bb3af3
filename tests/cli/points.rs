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
}

#[test]
fn a_packages_own_grader_is_run_with_its_flags() {
    let desk = legacy_subtasks();
    desk.write("p/data/secret/b/testdata.yaml", "grading: custom\ngrader_flags: 20");
    desk.script("program", "echo yes");
    desk.run("judge program --suite p").exits(2).says("no program in `graders`");
    script(&desk, "p/graders/each/run", "echo AC $(($(grep -c AC) * $1))");
    assert_eq!([points_without(&desk, "none"), points_without(&desk, "b/1")], ["75", "55"]);
    script(&desk, "p/graders/each/run", "echo fine");
    desk.run("judge program --suite p").exits(2).says("gave no verdict");
}

#[test]
fn points_that_the_format_forbids_are_a_judge_error() {
    for (file, score, code) in [
        ("score_multiplier.txt", "1", 0),
        ("score_multiplier.txt", "1.01", 2),
        ("score_multiplier.txt", "-0.01", 2),
        ("score.txt", "35", 0),
        ("score.txt", "35.01", 2),
        ("score.txt", "0", 0),
        ("score.txt", "-1", 2),
    ] {
        let desk = current_subtasks();
        script(
            &desk,
            "p/output_validator/run",
            &format!(r#"cmp -s - "$2" || exit 43; grep -q b/1 "$1" && echo {score} > "$3"{file}; exit 42"#),
        );
        desk.script("program", "echo yes");
        desk.run("judge program --suite p").exits(code);
    }
    let desk = legacy_subtasks();
    desk.script("program", "echo yes");
    desk.write("p/data/secret/b/testdata.yaml", "accept_score: 66\ngrader_flags: min");
    desk.run("judge program --suite p").exits(2).says("101 points are outside its range");
}

#[test]
fn an_expected_result_that_could_not_be_checked_is_no_pass() {
    let desk = package("");
    desk.write("p/.timelimit", "5");
    script(&desk, "p/submissions/accepted/right", "echo yes");
    script(&desk, "p/submissions/other/unasked", "echo no");
    desk.run("judge --suite p").exits(0);
    desk.write("p/submissions/submissions.yaml", "accepted/right:\n  score: 100");
    script(&desk, "p/submissions/accepted/plain", "echo yes");
    desk.run("judge --suite p").exits(3).says("gives no points");
}

#[test]
fn a_legacy_solution_may_be_filed_by_its_first_failure() {
    for (folder, code) in [("wrong_answer", 0), ("run_time_error", 0), ("accepted", 1)] {
        let desk = package("");
        desk.write("p/.timelimit", "5");
        script(&desk, &format!("p/submissions/{folder}/mixed"), "grep -q b/2 && exit 1; echo no");
        desk.run("judge --suite p").exits(code);
    }
}

#[test]
fn a_plain_ok_is_worth_the_most() {
    let desk = Desk::new();
    desk.write("t/1.in", "1\n");
    desk.write("t/1.ans", "yes\n");
    desk.script("full", "echo yes");
    desk.script("part", "echo half");
    for (points, full) in [("0.4", "1"), ("1", "1"), ("10", "100"), ("40", "100")] {
        let partly = format!("grep -q half $2 && echo 'points {points}' >&2 && exit 7");
        desk.script("check", &format!("{partly}; cmp -s $2 $3"));
        desk.run("judge full part --suite t --checker check --summary s.csv");
        let rows = records(&desk.read("s.csv"));
        assert_eq!([&rows[0]["points"], &rows[1]["points"]], [full, points]);
    }
}

#[test]
fn constants_are_filled_in_before_the_settings_are_read() {
    let desk = package("problem_format_version: 2025-09\nlimits: {time_limit: 5}\nconstants: {word: 'yes'}");
    desk.write("p/data/test_group.yaml", "args: [{{word}}]");
    desk.script("program", "echo $1");
    desk.run("judge program --suite p").exits(0);
}

/// The answer is the input, and the first subtask is of 1 to 10.
fn setter() -> Desk {
    let desk = Desk::new();
    desk.write("p.shape", "n: 1..1000\n\nsubtask 30: n <= 10\nsubtask 70\n");
    desk.script("right", "cat");
    desk
}

const WRITE: &str = "suite --ref right --shape p.shape --mutants 0 --count 12 --out pk";

#[test]
fn a_case_counts_in_every_subtask_whose_rules_it_keeps_and_is_stored_once() {
    let desk = setter();
    desk.script("odd", "read n; [ $n = 10 ] && echo 0 || echo $n");
    // The second run must know the links for its own.
    for _ in 0..2 {
        desk.run(&format!("{WRITE} --format kattis")).exits(0);
    }
    desk.run("judge odd --suite pk").exits(1).says("; 0 of 100 points");
    for name in desk.list("pk/data/secret/subtask1").iter().filter(|name| name.ends_with(".in")) {
        let [first, second] =
            [1, 2].map(|number| desk.path(&format!("pk/data/secret/subtask{number}/{name}")));
        assert_eq!(first.canonicalize().unwrap(), second.canonicalize().unwrap());
    }
}

#[test]
fn a_partial_solution_may_get_its_due_and_no_more() {
    let desk = setter();
    desk.script("small", "read n; [ $n -le 10 ] && echo $n || echo 0");
    desk.run(&format!("{WRITE} --partial small=30")).exits(0);
    desk.run(&format!("{WRITE} --time 2 --partial small=29")).exits(1).says("should get 29");
}

#[test]
#[ignore = "needs Python and C"]
fn a_written_package_carries_its_checkers_partial_credit() {
    let python = "import sys\nout, ans = (open(sys.argv[at]).read() for at in (2, 3))\n";
    let c = "#include <stdio.h>\nint main(int argc, char **argv) { int out = -1, ans = 0;\n\
        fscanf(fopen(argv[2], \"r\"), \"%d\", &out); fscanf(fopen(argv[3], \"r\"), \"%d\", &ans);\n";
    for (checker, convention, rest) in [
        (
            "check.py",
            "testlib",
            "if out != ans: print('points 40', file=sys.stderr); sys.exit(7 if out == '0\\n' else 1)",
        ),
        ("check.py", "cms", "print(1 if out == ans else 0.4 if ans == '0\\n' else 0)"),
        (
            "check.py",
            "cms",
            "sys.stdout.buffer.write(b'1' if out == ans else b'0.4' if ans == '0\\n' else b'0')",
        ),
        ("check.c", "testlib", r#"fprintf(stderr, "points %d", out == ans ? 5 : out ? 0 : 2); return 7; }"#),
        ("check.c", "cms", r#"printf("%f", out == ans ? 1 : ans ? 0 : 0.4); }"#),
    ] {
        let desk = setter();
        desk.write(checker, [if checker == "check.py" { python } else { c }, rest].concat());
        desk.write("part.py", "n = int(input())\nprint(n if n <= 10 else 0)\n");
        let flags =
            format!("--format kattis --checker {checker} --convention {convention} --partial part.py=58");
        desk.run(&format!("{WRITE} {flags}")).exits(0).says("as meant");
        desk.run("judge part.py --suite pk").says("; 58 of 100 points");
        assert_eq!(desk.list("pk/submissions/partially_accepted"), ["part.py"]);
    }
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

#[test]
fn an_unbounded_case_must_get_a_score_from_the_packages_validator() {
    let desk = package("problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}");
    script(&desk, "p/output_validator/run", "exit 42");
    assert_eq!(points_without(&desk, "none"), "100");
    desk.write("p/data/secret/test_group.yaml", "max_score: unbounded");
    desk.run("judge program --suite p").exits(2).says("left no score.txt");
}

#[test]
#[ignore = "needs Python"]
fn each_case_of_a_written_package_is_held_to_its_own_full_credit() {
    let desk = setter();
    desk.write(
        "check.py",
        "import sys\nprint('points', open(sys.argv[2]).read(), file=sys.stderr)\nsys.exit(7)\n",
    );
    desk.script("half", "read n; echo $((n <= 10 ? n : n / 2)).$((n <= 10 ? 0 : n % 2 * 5))");
    desk.script("better", "read n; echo $((n + 1))");
    let write = format!("{WRITE} --format kattis --checker check.py");
    desk.run(&format!("{write} --partial half=65")).exits(0).says("as meant");
    desk.run("judge half --suite pk").says("; 65 of 100 points");

    desk.write("p.shape", "n: 1..1000\n");
    desk.run(&write).exits(0);
    desk.run("judge right better --suite pk --summary s.csv").exits(0);
    let rows = records(&desk.read("s.csv"));
    assert_eq!(rows[0]["points"], rows[1]["points"]);
}
