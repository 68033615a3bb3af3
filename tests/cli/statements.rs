//! A statement in place of a shape.

use crate::support::{Desk, project};

const STATEMENT: &str = "Input
The first line contains n (3≤n≤2⋅105). The second line contains n integers a1,a2,…,an (5≤ai≤109).
It is guaranteed that no three of them make a triangle.
Output
Print the greatest.
Example
Input
3
70 9 8
Output
70
";

/// `wrong` never looks at the last number.
fn desk() -> Desk {
    let desk = Desk::new();
    let greatest =
        |end| format!("awk 'NR == 2 {{ m = $1; for (i = 1; i {end} NF; i++) if ($i > m) m = $i; print m }}'");
    desk.script("right", &greatest("<="));
    desk.script("wrong", &greatest("<"));
    desk.write("problem.txt", STATEMENT);
    desk
}

#[test]
fn a_counterexample_keeps_the_statement_and_comes_with_what_was_not_understood() {
    let desk = desk();
    let ran = desk.run("stress wrong --ref right --statement problem.txt").exits(3).says("n: 3..200_000");
    assert!(
        ran.stdout.contains("keep: It is guaranteed that no three of them make a triangle?"),
        "{}",
        ran.stdout
    );
    assert!(ran.stdout.contains("109 was read as 10^9"));
    assert_eq!(desk.read("counterexample.in"), "3\n5 5 6\n");
    desk.run("shape check statement.shape counterexample.in").ok();
    desk.run("stress wrong --ref right --statement problem.txt --json -").exits(3).says(r#""unread""#);
}

#[test]
fn a_corrected_shape_wins_and_is_not_replaced() {
    let desk = desk();
    desk.write("statement.shape", "n: 4..9\na[n]: 7..9\n");
    desk.run("stress wrong --ref right --statement problem.txt --shape statement.shape").exits(1);
    assert_eq!(desk.read("counterexample.in"), "4\n7 7 7 8\n");
    desk.run("stress wrong --ref right --statement problem.txt").exits(3).says("statement.1.shape");
}

#[test]
fn samples_beside_a_statement_must_fit_too() {
    let desk = desk();
    desk.write("samples/1.in", "2\n5 5\n");
    let shape = desk.run("shape learn --statement problem.txt samples").ok();
    assert!(shape.contains("n: 1..200_000") && shape.contains("#   - The first line contains n"), "{shape}");
}

#[test]
fn the_other_verbs_take_a_statement() {
    let desk = desk();
    assert!(desk.run("shape gen --statement problem.txt --set n=4").ok().starts_with("4\n"));
    desk.feed("shape check --statement problem.txt", "2\n5 5\n").exits(1).says("from 3 to 200000");
    desk.run("bench right --statement problem.txt --size 10 --count 1 --time 0.01").exits(0).says("n=10");
    desk.write("small.txt", STATEMENT.replace("2⋅105", "9"));
    desk.run("suite --ref right --statement small.txt --count 3 --out tests").exits(3).says("triangle");
    desk.run("shape check tests/statement.shape tests").ok();
}

#[test]
fn a_file_that_is_no_statement_is_refused() {
    let desk = desk();
    desk.write("story.txt", "Once there was a pear.");
    desk.run("shape learn --statement story.txt")
        .exits(2)
        .says("story.txt: the format of the input could not be read");
    desk.write("huge.txt", "x".repeat(2 << 20));
    desk.run("shape learn --statement huge.txt").exits(2).says("at most 1 MB");
    desk.run("shape learn --statement problem.txt --out problem.txt").exits(2);
    assert_eq!(desk.read("problem.txt"), STATEMENT);
}

fn baekjoon_page() -> String {
    std::fs::read_to_string(project("tests/statements/korean/page.html")).unwrap()
}

#[test]
fn judge_runs_the_samples_from_a_file_or_a_pipe_under_the_stated_limits() {
    let desk = desk();
    desk.run("judge right wrong --statement problem.txt").exits(0).says("1 of 1 accepted");
    desk.script("sum", "awk 'NR == 2 { print $1 + $2 + $3 }'");
    let rows = desk.feed("judge sum --statement - --csv -", baekjoon_page()).table();
    let row = ["case", "verdict", "time_limit_ms", "memory_limit_kb"].map(|column| &*rows[0][column]);
    assert_eq!(row, ["sample 1", "AC", "1000", "131072"]);
    desk.feed("judge right --statement -", baekjoon_page()).exits(1).says("first fails on sample 1");

    desk.write("bare.txt", STATEMENT.split("Example").next().unwrap());
    desk.run("judge right --statement bare.txt").exits(2).says("bare.txt: no sample with its answer");
}

#[test]
fn judge_does_not_accuse_what_the_statement_may_allow() {
    let desk = desk();
    desk.script("other", "echo 9");
    desk.run("judge other --statement problem.txt").exits(1).says("WA");
    desk.write("any.txt", STATEMENT.replace("Print the greatest.", "Print any of them."));
    let ran = desk.run("judge other --statement any.txt").exits(3).says("Undecided other");
    assert!(!ran.stdout.contains("WA") && !ran.stdout.contains("fails"), "{}", ran.stdout);

    desk.write("explained.txt", format!("{STATEMENT}70 = max(70, 9, 8)\n"));
    desk.run("judge right --statement explained.txt").exits(3).says("where this answer ends");
    desk.run("judge other --statement explained.txt").exits(1);
}

#[test]
fn a_parsed_page_is_a_suite_with_its_limits_and_files() {
    let desk = Desk::new();
    let page = r#"{"timeLimit": 1500, "memoryLimit": 64, "tests": [{"input": "4\n", "output": "4\n"}]}"#;
    desk.script("streams", "cat");
    desk.script("files", "cat in.txt > out.txt");
    for name in ["page.json", ".cph/.sol.cpp_12ab.prob"] {
        desk.write(name, page);
        let rows = desk.run(&format!("judge streams --suite {name} --csv -")).table();
        let row = ["verdict", "time_limit_ms", "memory_limit_kb"].map(|column| &*rows[0][column]);
        assert_eq!(row, ["AC", "1500", "65536"]);
    }
    let named = r#"{"input": {"type": "file", "fileName": "in.txt"}, "output": {"type": "file", "fileName": "out.txt"},"#;
    desk.write("files.json", page.replacen('{', named, 1));
    desk.run("judge files --suite files.json").exits(0);
    desk.run("judge streams --suite files.json").exits(1);

    for (broken, cause) in [
        (page.replace("]}", "]"), "bad.json:1:"),
        (page.replace("1500", "-1"), "timeLimit is no positive number"),
        (page.replacen('{', &named.replace("in.txt", "../in.txt"), 1), "a name with no folder"),
        (page.replacen('{', r#"{"interactive": true,"#, 1), "give --interactor"),
    ] {
        desk.write("bad.json", broken);
        desk.run("judge streams --suite bad.json").exits(2).says(cause);
    }
}

#[test]
fn a_package_has_the_statement_s_samples_and_subtasks() {
    let desk = Desk::new();
    desk.script("sum", "awk 'NR == 2 { for (i = 1; i <= NF; i++) s += $i; print s }'");
    let statement = std::fs::read_to_string(project("tests/statements/prose/subtasks.txt")).unwrap();
    desk.write("problem.txt", statement.replace("200000", "2000"));
    desk.run("suite --ref sum --statement problem.txt --count 6 --time 0.1 --format kattis --out package")
        .exits(0);
    let samples = desk.list("package/data/sample");
    let inputs: Vec<_> = samples.iter().filter(|name| name.ends_with(".in")).collect();
    assert_eq!(
        (inputs.len(), desk.read(&format!("package/data/sample/{}", inputs[0]))),
        (1, "3\n1 2 2\n".to_owned())
    );
    assert!(desk.read("package/statement.shape").contains("subtask 25: a <= 2, n <= 1000"));
}

#[test]
#[ignore = "needs Python"]
fn a_slower_language_is_not_held_to_baekjoon_s_own_limit() {
    let desk = Desk::new();
    desk.write("slow.py", "while True: pass\n");
    let strict = baekjoon_page().replace("1 초", "0.1 초");
    desk.write("strict.html", &strict);
    desk.write("usual.html", strict.replace("(추가 시간 없음)", ""));
    desk.run("judge slow.py --statement strict.html").exits(1).says("TLE");
    desk.run("judge slow.py --statement usual.html").exits(3).says("more time than the statement says");
}

#[test]
fn a_korean_statement_of_two_coins_takes_just_the_boards_that_the_game_does() {
    let desk = Desk::new();
    let marbles = std::fs::read_to_string(project("tests/statements/korean/two-marbles.txt")).unwrap();
    desk.write("coins.txt", marbles.replace("≤ 15", "≤ 20"));
    desk.run("shape gen --statement coins.txt --count 60 --out made").exits(0);
    desk.run("coins validate made").exits(0);
    desk.run("coins gen --count 60 --out boards").exits(0);
    desk.run("shape check --statement coins.txt boards").exits(0);
    for board in ["1 3\no..\n", "1 3\nooo\n", "1 3\noox\n", &format!("1 21\noo{}\n", ".".repeat(19))] {
        desk.feed("shape check --statement coins.txt", board).exits(1);
    }
}
