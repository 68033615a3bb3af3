//! What saves time in the commands that people repeat must not change their results.

use crate::support::Desk;

#[test]
fn a_second_stress_starts_with_the_last_counterexample_of_the_same_problem() {
    let desk = Desk::new();
    desk.script("gen", r#"echo "$1""#);
    desk.script("right", "cat");
    desk.script("solution", "read n; [ $n = 5 ] && echo 0 || echo $n");
    let command = "stress solution --ref right --gen gen --time 0.3";
    desk.run(command).exits(1).says("fails on case 5");
    desk.script("solution", "read n; [ $n = 5 ] && echo 1 || echo $n");
    desk.run(command).exits(1).says("fails on the last counterexample");

    // 5 is no input of this other problem.
    desk.script("gen", "echo 6$1");
    desk.run(command).exits(0);
    desk.script("gen", r#"echo "$1""#);
    desk.script("solution", "cat");
    desk.run(command).exits(0).says("The last counterexample now passes");
}

#[test]
#[ignore = "needs g++"]
fn a_macro_before_the_header_still_counts_once_that_is_precompiled() {
    let desk = Desk::new();
    desk.write("t/1.in", "\n");
    desk.write("t/1.ans", "\n");
    let source = "#include <bits/stdc++.h>\nint main() { assert(false); }";
    desk.write("p.cpp", source);
    desk.run("judge p.cpp --suite t").exits(1).says("RE");
    desk.write("p.cpp", format!("#define NDEBUG\n{source}"));
    desk.run("judge p.cpp --suite t").exits(0);
    desk.write("p.cpp", source.replace("false", "missing"));
    desk.run("judge p.cpp --suite t").exits(1).says("p.cpp:2:");
}

#[test]
#[ignore = "needs gcc"]
fn unreached_code_costs_no_mutants_and_the_score_is_a_gate() {
    let desk = Desk::new();
    desk.write(
        "ref.c",
        "#include <stdio.h>\n#define HALF(x) (x / 2)\nint unused(int a) { return HALF(a) + 1; }\nint main() {\n\
        int a; scanf(\"%d\", &a);\n#ifdef LOCAL\nfprintf(stderr, \"%d\", a + 1);\n#endif\nprintf(\"%d\", a > 5);\n}",
    );
    desk.write("t/1.in", "9\n");
    desk.write("t/1.ans", "1\n");
    let command = "score t --ref ref.c --min-score 100%";
    desk.run(command).exits(1).says("No case that was traced reaches lines 2-3, 7 ").says("is below");
    for (input, answer) in [(5, 0), (6, 1)] {
        desk.write(&format!("t/{input}.in"), format!("{input}\n"));
        desk.write(&format!("t/{input}.ans"), format!("{answer}\n"));
    }
    desk.run(command).exits(0).says("reaches the 100%");
}

#[test]
#[ignore = "needs Python"]
fn a_survivor_is_hunted_and_a_short_time_is_owned_up_to() {
    let desk = Desk::new();
    desk.write("p.shape", "x: 1..1_000_000_000");
    desk.write("ref.py", "print(int(input()) >= 123456789)");
    desk.run("suite --ref ref.py --shape p.shape --count 5 --out t").exits(0);
    desk.run("score t --ref ref.py --min-score 100%").exits(0);
    desk.run("suite --ref ref.py --shape p.shape --time 1ms --out u")
        .exits(0)
        .says("The time ran out")
        .says("could not be rated");
}

#[test]
#[ignore = "waits for real processes"]
fn a_suite_has_the_statements_samples() {
    let desk = Desk::new();
    desk.write(
        "p.md",
        "## Constraints\n\n- $1 \\le N \\le 10^9$\n\n## Input\n\n> $N$\n\n## Output\n\nPrint it.\n\n\
        ```input1\n314159\n```\n\n```output1\n314159\n```\n",
    );
    desk.script("right", "cat");
    desk.script("wrong", "read n; [ $n = 314159 ] && echo 0 || echo $n");
    desk.run("suite --ref right --statement p.md --out t").exits(0);
    desk.run("judge wrong --suite t").exits(1).says("first fails on 000-sample");
}
