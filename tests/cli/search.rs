//! The search for wrong answers and for slow inputs, with real programs.

use crate::support::Desk;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("list.shape", "n: 1..2000\na[n]: 1..1000\n");
    desk
}

#[test]
#[ignore = "needs Python and gcc"]
fn a_pass_names_its_sizes_and_the_lines_that_no_input_reached() {
    let desk = desk();
    desk.write(
        "sum.py",
        "n = int(input())\nif n > 5000:\n    print('never')\nprint(sum(map(int, input().split())))\n",
    );
    desk.write(
        "sum.c",
        "#include <stdio.h>\nint main() {\n  int n, x, s = 0; scanf(\"%d\", &n);\n  while (n--) if (scanf(\"%d\", &x), x < 0)\n    return 1;\n  else s += x;\n  printf(\"%d\\n\", s);\n}\n",
    );
    for (solution, reference, line) in [("sum.py", "sum.c", 3), ("sum.c", "sum.py", 5)] {
        desk.run(&format!("stress {solution} --ref {reference} --shape list.shape --count 400"))
            .exits(0)
            .says("The largest input compared: n = 2000")
            .says(&format!("reached line {line}."));
    }
}

#[test]
fn worst_accuses_no_quick_program_and_keeps_to_a_validator() {
    let desk = desk();
    desk.script("quick", "wc -c");
    desk.script("odd", "awk 'NR == 2 { exit !($1 % 2 && $NF <= 1000) } NR > 2 { exit 1 }'");
    let report = desk.run("worst quick --shape list.shape --validator odd --time 1 --json -").ok();
    assert!(report.contains(r#""slowest""#), "{report}");
    let first: u32 = desk.read("worst.in").split_whitespace().nth(1).unwrap().parse().unwrap();
    assert_eq!(first % 2, 1);
}

#[test]
fn worst_reports_a_crash_and_searches_boards_by_default() {
    let desk = desk();
    desk.script("crashes", "exit 3");
    desk.run("worst crashes --shape list.shape --time 0.1").exits(1).says("crash.in");
    desk.run("worst bfs --time 0.2").exits(0).says("a 20x20 board");
    desk.run("coins validate worst.in").ok();
}

#[test]
#[ignore = "waits for real processes"]
fn a_suite_of_two_cases_has_a_greatest_one() {
    let desk = desk();
    desk.script("count", "head -1");
    desk.run("suite --ref count --shape list.shape --count 2 --out tests").ok();
    let inputs = desk.list("tests").into_iter().filter(|name| name.ends_with(".in"));
    assert!(inputs.map(|name| desk.read(&format!("tests/{name}"))).any(|input| input.starts_with("2000\n")));
}
