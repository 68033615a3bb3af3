//! Tolerances, checkers and interactors.

use crate::support::Desk;

#[test]
#[ignore = "waits for real processes"]
fn a_near_miss_suggests_the_flag_that_then_accepts_it() {
    for (output, flags) in [("Yes 0.33333333", "--tolerance 1e-6"), ("YES 0.333333", "--ignore-case")] {
        let desk = Desk::with_case();
        desk.write("suite/sum.out", "Yes 0.333333\n");
        desk.script("program", &format!("echo {output}"));
        desk.script("right", "echo Yes 0.333333");
        for line in ["judge program --suite suite", "stress program --gen right --ref right --count 1"] {
            desk.run(line).exits(1).says(&format!("give {flags}."));
            desk.run(&format!("{line} {flags}")).exits(0);
        }
    }
}

#[test]
fn a_difference_is_shown_where_it_is() {
    let desk = Desk::with_case();
    desk.write("suite/sum.out", (1..=5000).map(|number| format!("{number} ")).collect::<String>());
    for (body, said) in [
        ("seq 5000 | sed s/^3777/-3777/ | tr '\\n' ' '", "3776 -3777 3778"),
        ("seq 4999", "ends too soon: token 5000 should be '5000'"),
        ("seq 5001", "token 5001, on line 5001, is '5001'"),
        (r"printf '1\302\2402'", r"not '1\u{a0}2'"),
    ] {
        desk.script("program", body);
        desk.run("judge program --suite suite").exits(1).says(said);
    }
}

fn checked(checker: &str, flags: &str) -> crate::support::Ran {
    let desk = Desk::with_case();
    desk.script("program", "echo 7");
    // Any checker takes the jury's own answer, and then does as it is told.
    let (is_answer, code) = if flags.contains("kattis") {
        (r#"cat >out; exec <out; cmp -s out "$2""#, 42)
    } else {
        (r#"cmp -s "$2" "$3""#, 0)
    };
    desk.script("check", &format!("{is_answer} && exit {code}\n{checker}"));
    desk.run(&format!("judge program --suite suite --checker check {flags}"))
}

#[test]
fn a_testlib_checker_is_understood() {
    checked(r#"test "$(cat "$1" "$2" "$3" | xargs)" = '1 2 7 3'"#, "").exits(0);
    checked("echo 'wrong answer too big' >&2; exit 1", "").exits(1).says("WA").says("wrong answer too big");
    checked("exit 2", "").exits(1).says("WA");
    checked("echo 'partially correct (0)' >&2", "").exits(1).says("WA");
}

#[test]
fn a_kattis_checker_is_understood() {
    let flags = "--convention kattis";
    checked(r#"test "$(cat "$1" - "$2" | xargs)" = '1 2 7 3' && exit 42"#, flags).exits(0);
    checked(r#"echo too big > "$3"judgemessage.txt; exit 43"#, flags).exits(1).says("WA").says("too big");
}

#[test]
fn a_checker_that_goes_wrong_blames_nobody() {
    for (checker, flags, said) in [
        ("echo 'FAIL jury is worse' >&2; exit 3", "", "FAIL jury is worse"),
        ("kill -SEGV $$", "", "SIGSEGV"),
        ("echo 'Traceback (most recent call last):' >&2; exit 1", "", "Traceback"),
        ("echo 'points many' >&2; exit 7", "", "gives points, and named none"),
        ("exit 42", "", "--convention"),
        ("exit 0", "--convention kattis", "--convention"),
    ] {
        let ran = checked(checker, flags).exits(2).says("the checker check failed").says(said);
        assert!(!ran.stdout.contains("WA"), "{}", ran.stdout);
    }
}

#[test]
fn stress_uses_a_checker_with_arguments_and_repeats_it_in_the_command_to_reproduce() {
    let desk = Desk::new();
    desk.script("gen", r#"echo $(($1 + $2))"#);
    desk.script("echo", "cat");
    desk.script("at-most", r#"test "$(cat "$3")" -le "$1""#);
    let stress = |most: &str| desk.run_with("stress echo --count 5", &["--gen", "gen 10", "--checker", most]);
    stress("at-most 15").exits(0).says("5 distinct inputs");
    stress("at-most 14").exits(1).says("Input:    15").says("'--checker=at-most 14'");
}

#[test]
#[ignore = "waits for real processes"]
fn a_checker_that_compares_blames_nobody_for_a_missing_answer() {
    let desk = Desk::with_case();
    desk.write("suite/lone.in", "2 1\n");
    desk.script("gen", "echo 2 1");
    desk.script("right", "echo 3");
    desk.script("wrong", "echo 4");
    desk.script("compare", r#"cmp -s "$2" "$3""#);
    desk.script("verify", r#"grep -q 3 "$2""#);
    for command in ["judge PROGRAM --suite suite", "stress PROGRAM --gen gen --count 1"] {
        let run = |program, flags| desk.run(&format!("{} {flags}", command.replace("PROGRAM", program)));
        run("right", "--checker compare").exits(2).says("compares with an answer").says("with --ref");
        run("right", "--checker compare --ref right").exits(0);
        run("wrong", "--checker compare --ref right").exits(1).says("WA");
        run("right", "--checker verify").exits(0);
        run("wrong", "--checker verify").exits(1).says("WA");
    }
}

/// A desk whose interactor sends the input, and wants `3`.
fn interactive(program: &str) -> Desk {
    let desk = Desk::with_case();
    desk.script("program", program);
    desk.script("talk", r#"cat "$1"; read -r sum; test "$sum" = 3 && exit 42; echo "not '$sum'" > "$3"judgemessage.txt; exit 43"#);
    desk
}

#[test]
#[ignore = "waits for real processes"]
fn a_dialogue_gets_the_verdict_of_whoever_failed_first() {
    for (program, code, said) in [
        ("read -r a b; echo $((a + b))", 0, "AC program"),
        ("read -r a b; echo 4; sleep 600", 1, "WA (wrong answer)"),
        ("read -r a b; echo 4; cat; exit 9", 1, "> 1 2\n  < 4\nThe jury says: not '4'"),
        ("exit 9", 1, "RE (runtime error: exit code 9)"),
        ("echo 3; cat; exit 9", 1, "RE (runtime error"),
        ("exit 0", 1, "WA (wrong answer)"),
        ("read -r a b; read -r more", 1, "flush the output"),
        ("echo 3; while :; do :; done", 1, "TLE"),
    ] {
        let line = "judge program --suite suite --interactor talk --convention kattis --time-limit 0.3";
        interactive(program).run(line).exits(code).says(said);
    }
}

#[test]
#[ignore = "waits for real processes"]
fn a_solution_that_floods_a_slow_interactor_runs_out_of_time() {
    let desk = interactive("yes");
    desk.script("talk", "while read -r line; do sleep 0.1; done");
    desk.run("judge program --suite suite --interactor talk --time-limit 0.1").exits(1).says("TLE program");
}

#[test]
#[ignore = "waits for real processes"]
fn neither_side_of_a_dialogue_can_block_the_other() {
    let desk = interactive("seq 200000; wc -l >&2");
    desk.script("talk", r#"seq 200000; head -n 200000 | tail -n 1 > "$2""#);
    desk.script("check", r#"test "$(cat "$2")" = 200000"#);
    let line = "judge program --suite suite --interactor talk --checker check --time-limit 20";
    desk.run(line).exits(0);
    desk.script("program", "seq 199999");
    desk.run(line).exits(1).says("WA").says("more lines");
    desk.script("talk", "kill -SEGV $$");
    desk.run(line).exits(2).says("the interactor talk failed");
}
