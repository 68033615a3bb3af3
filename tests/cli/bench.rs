//! `bench`. No test here depends on how fast the machine is: the differences are many times over.

use crate::support::{Desk, Record, number, records};

fn column<'a>(rows: &'a [Record], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

/// A desk where `quick` and `slow` print 3, and `slow` first counts to its input's first number times 5,000.
fn with_programs() -> Desk {
    let desk = Desk::with_case();
    desk.script("quick", "echo 3");
    desk.script("slow", "read -r n rest; i=$((n * 5000)); while [ $i -gt 0 ]; do i=$((i - 1)); done; echo 3");
    desk.write("suite/sum.in", "4\n");
    desk
}

#[test]
fn each_combination_of_board_flags_is_a_group() {
    let desk = Desk::new();
    let line = "bench bfs idastar --family rim,maze --size 12x12,20 --count 50 --time 0.05";
    let rows = desk.run(&format!("{line} --csv - --per-case cases.csv --html page.html")).table();
    assert_eq!(
        column(&rows, "group")[..6],
        ["rim 12x12", "rim 12x12", "rim 20x20", "rim 20x20", "maze 12x12", "maze 12x12"]
    );
    assert_eq!(column(&rows, "verdict"), ["baseline", "faster"].repeat(4));
    let cases = records(&desk.read("cases.csv"));
    assert_eq!(cases.len(), 4 * 2 * 50);
    let mean = cases[..50].iter().map(|case| number(case, "ns")).sum::<f64>() / 50.0;
    assert!((mean / number(&rows[0], "ns_per_case") - 1.0).abs() < 0.001);
    let page = desk.read("page.html");
    assert!(
        ["Growth", "Cactus plot", "Case by case"].iter().all(|title| page.contains(title))
            && !page.contains("NaN")
    );
}

#[test]
fn a_wrong_contestant_gets_no_ratio_anywhere() {
    let desk = with_programs();
    desk.script("gen", "echo $1");
    desk.script("wrong-when-large", "read -r n; echo $((3 + n / 10))");
    let line = "--gen gen --size 1,10 --count 1 --time 0.01 --csv t.csv";
    desk.run(&format!("bench quick wrong-when-large {line}"))
        .exits(1)
        .says("fails on case 1 of n=10")
        .says("--ref");
    let rows = records(&desk.read("t.csv"));
    assert_eq!((column(&rows, "verdict"), &*rows[1]["ratio"]), (["baseline", "wrong"].repeat(2), ""));

    desk.run(&format!("bench wrong-when-large quick --ref quick {line}")).exits(1);
    assert_eq!(column(&records(&desk.read("t.csv")), "verdict"), ["wrong", "unclear"].repeat(2));
    desk.write("boards/1.in", "1 2\noo\n");
    desk.write("boards/1.ans", "2\n");
    desk.run("bench bfs bitset --suite boards --time 0.01").exits(1).says("1, where 2 is right");
}

#[test]
fn a_gate_decides_the_exit_code() {
    let desk = with_programs();
    desk.run("bench quick slow --suite suite --time 0.1 --max-slowdown 5%")
        .exits(1)
        .says("Too slow")
        .says("start-up");
    desk.run("bench quick slow --suite suite --max-slowdown 5").exits(2).says("such as 5%");
    desk.write("old.csv", "group,solver,ratio,ratio_low,ratio_high,verdict\nsuite,slow,1,1,1,baseline\n");
    desk.run("bench bfs bitset --time 0.01 --baseline old.csv").exits(2).says("nothing could be compared");
    desk.run("bench bfs --time 1000 --baseline old.csv").exits(2).says("need two contestants");
}

#[test]
fn waiting_is_pointed_out_and_can_be_counted() {
    let desk = with_programs();
    desk.script("sleepy", "sleep 0.1; echo 3");
    desk.run("bench quick sleepy --suite suite --time 0.01").exits(0).says("--clock wall");
    assert!(
        number(
            &desk.run("bench quick sleepy --suite suite --time 0.01 --clock wall --csv -").table()[1],
            "ns_per_case"
        ) >= 30e6
    );
}

#[test]
#[ignore = "needs git and gcc"]
fn a_revision_has_the_headers_of_its_day() {
    let desk = Desk::with_case();
    desk.write("src/a.c", "#include <stdio.h>\n#include \"../n.h\"\nint main(){printf(\"%d\",N);}");
    desk.write("n.h", "#define N 3");
    for line in ["init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm first"] {
        assert!(
            std::process::Command::new("git")
                .args(line.split(' '))
                .current_dir(desk.path(""))
                .status()
                .unwrap()
                .success()
        );
    }
    desk.write("n.h", "#define N 4");
    let ran = desk.run("bench src/a.c@HEAD src/a.c --suite suite --time 0.01 --csv -").exits(1);
    assert_eq!(column(&records(&ran.stdout), "verdict"), ["baseline", "wrong"]);
    desk.run("bench src/a.c@nowhere src/a.c --suite suite").exits(2).says("git has no src/a.c@nowhere");
}

#[test]
fn a_bad_request_is_explained() {
    let desk = with_programs();
    for (line, cause) in [
        ("bench bfs dfs", "bfs, bidirectional"),
        ("bench bfs quick --suite suite", "suite/sum.in:1: expected a size"),
        ("bench bfs bitset --size 30", "from 1 to 20"),
        ("bench quick slow --gen quick --size 5x5", "not a count"),
        ("bench quick slow --suite suite --csv quick", "would overwrite the input"),
    ] {
        desk.run(line).exits(2).says(cause);
    }
}

#[test]
fn no_case_is_lost_when_a_folder_lies_between_loose_ones() {
    let desk = Desk::new();
    for (case, answer) in [("a", "1"), ("b/1", "1"), ("c", "2")] {
        desk.write(&format!("t/{case}.in"), "0\n");
        desk.write(&format!("t/{case}.ans"), answer);
    }
    desk.script("one", "echo 1");
    desk.run("bench ./one --suite t --time 0.01").exits(1).says("fails on case c");
}
