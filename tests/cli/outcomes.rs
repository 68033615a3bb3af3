//! The exit code 3, the commands that go on from it, and helpers that must earn belief.

use crate::support::{Desk, Ran, records};

/// X + Y is at most 150, in words that are not understood. `capped` relies on that.
fn capped_sum(output: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "p.md",
        format!(
            "## Constraints\n- $1 \\le X, Y \\le 100$\n- Both fit in the bag.\n## Input\n```\nX Y\n```\n\
             ## Output\nPrint the sum. {output}\n```input1\n1 2\n```\n```output1\n3\n```\n"
        ),
    );
    desk.script("add", "read x y; echo $((x + y))");
    desk.script("capped", "read x y; echo $((x + y > 150 ? 150 : x + y))");
    desk
}

/// Runs the command of this index under a heading of the screen.
fn follow(desk: &Desk, screen: &str, heading: &str, index: usize) -> Ran {
    let command = screen.split_once(heading).unwrap().1.lines().nth(index + 1).unwrap();
    std::process::Command::new("sh").args(["-c", command]).current_dir(desk.path("")).output().unwrap().into()
}

/// Puts a check in the place of an exported program's mark.
fn finish(desk: &Desk, name: &str, check: &str) {
    let program = desk.read(name);
    let mark = program.lines().find(|line| line.starts_with("    unfinished(")).unwrap();
    desk.write(name, program.replace(mark, &format!("    {check}")));
}

#[test]
fn an_undecided_result_says_so_everywhere_and_names_its_doubt_once() {
    let desk = capped_sum("");
    let ran = desk.run("stress capped --ref add --statement p.md --count 99 --json r.json").exits(3);
    let said = ran.stdout.clone() + &ran.stderr;
    assert!(!said.contains("WA") && !said.contains("fail "), "{said}");
    assert_eq!(said.matches("Both fit in the bag").count(), 1, "{said}");
    let report: serde_json::Value = serde_json::from_str(&desk.read("r.json")).unwrap();
    assert_eq!((&report["outcome"], &report["has_passed"]), (&"undecided".into(), &false.into()));
    follow(&desk, &ran.stdout, "If so", 0).exits(1).says("WA");

    let table = desk.run("bench add capped --statement p.md --count 30 --time 0.01 --csv -").exits(3).stdout;
    assert_eq!(records(&table)[1]["verdict"], "undecided");
    desk.run("suite --ref add --statement p.md --mutants 0 --count 5 --out tests")
        .exits(3)
        .says("Does every case keep");
}

#[test]
#[ignore = "needs Python"]
fn an_exported_validator_settles_whether_an_input_is_legal() {
    let desk = capped_sum("");
    let screen = desk.run("stress capped --ref add --statement p.md --count 99").exits(3).stdout;
    follow(&desk, &screen, "If not", 0).exits(0).says("1 place marked TODO");
    follow(&desk, &screen, "If not", 1).exits(2).says("is unfinished");
    finish(&desk, "validator.py", "given.require(X + Y <= 150, 'they fit')");
    follow(&desk, &screen, "If not", 1).exits(0);

    follow(&desk, &screen, "If not", 0).exits(2).says("is there already");
    desk.write("validator.py", desk.read("validator.py").replace("<= 150", "<= 200"));
    follow(&desk, &screen, "If not", 1).exits(1);
}

#[test]
#[ignore = "needs Python"]
fn an_exported_checker_settles_whether_an_output_is_right() {
    let desk = capped_sum("Or print any greater number.");
    desk.write(
        "p.md",
        desk.read("p.md").replace("- Both fit in the bag.\n", "").replace("Or print", "You may print"),
    );
    desk.script("generous", "echo 200");
    let screen = desk
        .run("stress generous --ref add --statement p.md --count 40")
        .exits(3)
        .says("Several answers")
        .stdout;
    follow(&desk, &screen, "If not", 0).exits(0);
    follow(&desk, &screen, "If not", 1).exits(2).says("is unfinished");
    finish(&desk, "checker.py", "output.integer('the number', X + Y, 999)");
    follow(&desk, &screen, "If not", 1).exits(0);
    desk.run("stress capped --ref add --statement p.md --checker checker.py").exits(1);
}

#[test]
#[ignore = "needs Python"]
fn a_package_with_no_validator_gets_the_shapes() {
    let desk = capped_sum("");
    desk.write("pair.shape", "X: 1..100  Y: 1..100");
    desk.run("suite --ref add --shape pair.shape --mutants 0 --count 5 --format kattis --out pair").exits(0);
    desk.write("too-large.in", "101 1\n");
    let shrink = "shrink capped too-large.in --ref add --validator pair/input_validators/validate.py";
    desk.run(shrink).exits(2).says("X is '101'");
}

#[test]
fn a_checker_is_believed_only_once_it_has_rejected_something() {
    let desk = capped_sum("");
    desk.write("t/1.in", "100 100\n");
    desk.write("t/1.ans", "200\n");
    desk.script("cms", r#"cmp -s "$2" "$3" && echo 1.0 || echo 0.0"#);
    desk.run("judge capped --suite t --checker cms").exits(2).says("not believed").says("--convention cms");
    desk.run("judge capped --suite t --checker cms --convention cms").exits(1).says("WA");
    desk.run("judge add --suite t --checker cms --convention cms").exits(0);
    for verb in [
        "stress capped --statement p.md",
        "shrink capped t/1.in",
        "bench capped --suite t",
        "score t --mutants 0",
    ] {
        desk.run(&format!("{verb} --ref add --checker true")).exits(2).says("not believed");
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_suite_takes_no_answer_from_undefined_behaviour() {
    let desk = Desk::new();
    desk.write("sum.c", "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n");
    let suite = "suite --ref sum.c --shape s.shape --mutants 0 --count 8 --out tests";
    desk.write("s.shape", "a: 1..2*10^9  b: 1..2*10^9");
    desk.run(suite).exits(2).says("undefined behaviour").says("signed integer overflow");
    assert_eq!(desk.list(""), ["s.shape", "stopped-at.in", "sum.c"]);
    desk.write("s.shape", "a: 1..10^9  b: 1..10^9");
    desk.run(suite).exits(0);
}

#[test]
#[ignore = "needs Python"]
fn a_failure_that_only_warm_starts_give_is_no_failure() {
    let desk = capped_sum("");
    desk.write("rewinds.py", "import sys\nsys.stdin.seek(0)\nprint(sum(map(int, input().split())))\n");
    desk.write("pair.shape", "X: 1..100  Y: 1..100");
    desk.run("stress rewinds.py --ref add --shape pair.shape --count 3").exits(0).says("No failure");
}

#[test]
fn the_last_counterexample_is_tried_first_whatever_was_edited() {
    let desk = capped_sum("");
    desk.script("gen", "echo 100 $(($1 == 777 ? 100 : $1 % 50))");
    desk.run("stress capped --ref add --gen gen --seed 777 --count 1").exits(1);
    desk.run("stress capped --ref add --gen gen --time 0.1").exits(1).says("the last counterexample");
    desk.script("add", "read x y; echo $((y + x))");
    desk.run("stress capped --ref add --gen gen --time 0.1").exits(1).says("the last counterexample");
    desk.run("stress capped --ref add --gen gen --count 9").exits(0);
}

#[test]
fn an_input_that_is_not_utf_8_is_shrunk_in_its_own_bytes() {
    let desk = Desk::new();
    desk.write("big.in", b"3\nab cd\xe9 zz\n");
    desk.script("counts-bytes", "tr -d '\\000-\\177' | wc -c");
    desk.script("zero", "echo 0");
    desk.run("shrink counts-bytes big.in --ref zero").exits(1).says("Shrunk to");
    assert!(std::fs::read(desk.path("counterexample.in")).unwrap().contains(&0xe9));
}

#[test]
#[ignore = "needs Python"]
fn a_source_that_declares_its_encoding_gets_mutants() {
    let desk = Desk::new();
    desk.write("sum.py", b"# coding: cp949\n# \xc7\xd5\xb0\xe8\nprint(int(input()) + 1)\n");
    desk.write("t/1.in", "4\n");
    desk.write("t/1.ans", "5\n");
    desk.run("score t --ref sum.py").exits(0).says("mutants exposed");
}
