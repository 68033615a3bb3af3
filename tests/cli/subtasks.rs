//! Suites for problems with subtasks.

use crate::support::{Desk, project, records};

/// The answer is the input. `small` is right up to 9, and `lucky` everywhere but at 777, which only its source tells.
fn echo_problem() -> Desk {
    let desk = Desk::new();
    desk.write("p.shape", "x: 1..1_000_000\nsubtask 35: x <= 9\nsubtask 65");
    desk.write("right.py", "print(input())");
    desk.write("small.py", "print(input()[0])");
    desk.write("lucky.py", "x = int(input())\nprint(0 if x == 777 else x)");
    desk
}

const SUITE: &str = "suite --ref right.py --shape p.shape --mutants 0 --count 8 --time 1000";

#[test]
#[ignore = "needs Python"]
fn each_subtask_gets_its_own_extremes_and_a_search_finds_what_they_miss() {
    let desk = echo_problem();
    let text =
        desk.run(&format!("{SUITE} --out t --partial small.py=35 lucky.py=35 right.py=35")).exits(1).stdout;
    assert_eq!(text.matches("as meant").count(), 2, "{text}");
    assert!(text.contains("100  should get 35"), "{text}");
    let inputs = |folder: &str| -> Vec<u32> {
        let files = desk.list(folder).into_iter().filter(|name| name.ends_with(".in"));
        files.map(|name| desk.read(&format!("{folder}/{name}")).trim().parse().unwrap()).collect()
    };
    assert_eq!(inputs("t/subtask1").iter().max(), Some(&9));
    assert!(inputs("t/subtask2").contains(&777));
}

#[test]
#[ignore = "needs Python and gcc"]
fn a_scored_package_brings_its_checker_and_gives_the_same_points() {
    for (checker, source) in [
        ("check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"),
        (
            "check.c",
            "#include <same.h>\nint main(int count, char **files) { return read(files[2]) != read(files[3]); }",
        ),
    ] {
        let desk = echo_problem();
        desk.write(checker, source);
        desk.write("same.h", "#include <stdio.h>\nstatic int read(char *file) { int x; fscanf(fopen(file, \"r\"), \"%d\", &x); return x; }");
        desk.run(&format!("{SUITE} --out p --format kattis --checker {checker} --partial small.py=35"))
            .exits(0);
        assert_eq!(desk.list("p/submissions"), ["accepted", "partially_accepted"]);
        desk.run("judge --suite p --summary points.csv").exits(0);
        let points: Vec<String> =
            records(&desk.read("points.csv")).iter().map(|row| row["points"].clone()).collect();
        assert_eq!(points, ["100", "35"], "{checker}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_subtask_with_no_input_is_refused() {
    let desk = echo_problem();
    desk.write("p.shape", "x: 1..9\nsubtask 35: x > 9\nsubtask 65");
    desk.run(&format!("{SUITE} --out t")).exits(2).says("subtask1");
}

#[test]
fn a_stored_shape_with_subtasks_still_opens() {
    let desk = Desk::new();
    desk.write("1.in", "2 3\n1 2\n");
    desk.run_with("shape check", &[&project("tests/stored/0.3/subtasks.shape"), "1.in"]).exits(0);
}
