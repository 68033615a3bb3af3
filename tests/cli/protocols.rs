//! Solvers as they come: with named files, placeholders, exit codes of their own, or a Cargo project.

use crate::support::{Desk, project};

/// The problem is to double a number.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("t/1.in", "4\n");
    desk.write("t/1.ans", "8\n");
    desk.script("gen", "echo $1");
    desk.script("right", "read -r n; echo $((2 * n))");
    desk
}

#[test]
#[ignore = "waits for real processes"]
fn solutions_may_use_named_files_with_every_verb() {
    let desk = desk();
    desk.script("filed", "read -r n < a.in; echo $((2 * n)) > a.out");
    desk.script("wrong", "read -r n < a.in; echo $((n < 3 ? 2 * n : 0)) > a.out");
    let files = "--input-file a.in --output-file a.out";
    desk.run(&format!("judge filed --suite t {files}")).exits(0);
    desk.run(&format!("judge right --suite t {files}")).exits(1).says("--output-file names");
    desk.run(&format!("stress wrong --ref right --gen gen {files}")).exits(1).says("--input-file=a.in");
    assert_eq!(desk.read("counterexample.ans"), "6\n");
    desk.run(&format!("bench filed wrong --gen gen --count 5 --time 0.01 {files}"))
        .exits(1)
        .says("wrong fails");
    desk.run(&format!("suite --ref filed --gen gen --count 1 --out made {files}")).exits(0);
    desk.run("judge right --suite made").exits(0);
    desk.run("judge filed --suite t --input-file ../a.in").exits(2).says("no folder");
}

#[test]
fn placeholders_say_where_files_and_numbers_go() {
    let desk = desk();
    desk.script("named", r#"read -r n < "${1#--in=}"; echo chatter; echo $((2 * n)) > "$2""#);
    desk.run_with("judge --suite t", &["./named --in={input} {output}"]).exits(0);
    desk.script("check", r#"cmp -s "$1" "$2""#);
    desk.run_with("judge right --suite t --checker", &["./check {answer} {output} {input}"]).exits(0);

    desk.write(
        "sized.py",
        "import sys\nprint(int(sys.argv[1]) * 1000 + int(sys.argv[3]))\nassert len(sys.argv) == 5\n",
    );
    desk.script("zero", "echo 0");
    desk.run_with("stress zero --ref right --seed 7 --gen", &["sized.py {seed} -n {size} last"]).exits(1);
    assert_eq!(desk.read("first-failure.in"), "7008\n");
    desk.script("strict", "test $# = 1 || exit 3; echo $1");
    desk.run_with("stress right --ref right --gen", &["./strict -sorted"]).exits(2).says("{seed}");
}

#[test]
fn generators_take_turns() {
    let desk = desk();
    desk.script("negative", "echo -$1");
    desk.script("positive", "read -r n; echo $((n < 0 ? 0 : 2 * n))");
    desk.run("stress positive --ref right --gen gen --count 6").exits(0);
    desk.run("stress positive --ref right --gen gen --gen negative --count 6").exits(1);
}

#[test]
fn other_exit_codes_can_be_a_normal_end() {
    let desk = desk();
    desk.script("ten", "echo 8; exit 10");
    desk.run("judge ten --suite t").exits(1).says("--exit-codes 0,10,20");
    desk.run("judge ten --suite t --exit-codes 0,10,20").exits(0);
    desk.run("judge ten --suite t --exit-codes 0,20").exits(1).says("RE");
}

#[test]
fn a_program_meets_a_judges_streams_and_text() {
    let desk = desk();
    desk.script("asks", "test -f /dev/stdout && echo 8");
    desk.run("judge asks --suite t").exits(0);
    desk.write("t/1.in", "ééééçççç\n");
    desk.write("length.py", "print(len(input()))\n");
    let ran =
        desk.command("judge length.py --suite t", &[]).env("PYTHONIOENCODING", "cp1252").output().unwrap();
    assert!(ran.status.success());
}

#[test]
fn added_flags_come_on_top_of_the_usual_ones() {
    let desk = desk();
    desk.write("a.c", "#include <stdio.h>\n#ifdef __OPTIMIZE__\nint main() { printf(\"%d\", N); }\n#endif\n");
    desk.run("judge a.c --suite t --add-flags -DN=8").exits(0);
    desk.run("judge a.c --suite t --add-flags -DN=9").exits(1).says("WA");
}

#[test]
#[ignore = "needs cargo at run time"]
fn a_cargo_project_is_built_with_its_dependencies() {
    let desk = desk();
    desk.write("lib/Cargo.toml", "[package]\nname = \"factor\"\nedition = \"2021\"\n");
    desk.write("lib/src/lib.rs", "pub const TWO: u32 = 2;");
    let manifest =
        "[package]\nname = \"p\"\nedition = \"2021\"\n[dependencies]\nfactor = { path = \"../lib\" }\n";
    desk.write("p/Cargo.toml", format!("{manifest}[[bin]]\nname = \"task-a\"\npath = \"src/bin/a.rs\"\n"));
    desk.write(
        "p/src/bin/a.rs",
        "fn main() { assert!(!cfg!(debug_assertions)); println!(\"{}\", 4 * factor::TWO); }",
    );
    for name in ["p", "p/Cargo.toml", "p/src/bin/a.rs"] {
        desk.run(&format!("judge {name} --suite t")).exits(0);
    }
    desk.commit_all();
    desk.write("lib/src/lib.rs", "pub const TWO: u32 = 3;");
    desk.write("p/src/bin/b.rs", "fn main() { broken }");
    desk.run("judge p/src/bin/a.rs --suite t").exits(1).says("WA");
    desk.run("judge p@HEAD p/src/bin/a.rs@HEAD --suite t").exits(0);
    desk.run("judge p/src/bin/b.rs --suite t").exits(1).says("cannot find value `broken`");
    desk.run("judge p --suite t").exits(2).says("[b, task-a]");
}

#[test]
fn bench_takes_one_contestant_and_counts_time_outs_twice() {
    let desk = desk();
    desk.run("bench right --gen gen --count 1 --time 0.01").exits(0).says("baseline");
    desk.write("t/2.in", "5\n");
    desk.write("t/2.ans", "10\n");
    desk.script("stuck", "read -r n; test $n = 4 && exec echo 8; while :; do :; done");
    let report = desk.run("bench right stuck --suite t --time 0.01 --time-limit 0.2 --json -").ok();
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    let stuck = &report["standings"][1];
    let [par2, solved] = ["par2_ns", "ns_per_case"].map(|field| stuck[field].as_f64().unwrap());
    assert!((par2 - (solved + 0.4e9) / 2.0).abs() < 1.0, "{stuck}");
}

#[test]
#[ignore = "waits for real processes"]
fn the_sat_checker_takes_only_a_true_assignment() {
    let desk = Desk::new();
    desk.write("cnf/a.in", "p cnf 2 2\n1 2 0\n-1 0\n");
    desk.write("cnf/a.ans", "s SATISFIABLE\nv -1 2 0\n");
    for (output, code) in
        [("SAT\\n-1 2 0", 0), ("s SATISFIABLE\\nv 1 2 0", 1), ("SAT\\n-1 1 0", 1), ("UNSAT", 1), ("", 1)]
    {
        desk.script("solver", &format!("printf '{output}'"));
        desk.run_with("judge solver --suite cnf --checker", &[&project("fixtures/sat/check.py")]).exits(code);
    }
}
