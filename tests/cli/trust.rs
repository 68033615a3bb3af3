//! A pass is a pass: helpers are tried, nothing is skipped in silence, and no file is lost.

use crate::support::Desk;

/// The problem is to repeat a number. `wrong` fails from 3 on.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("t/1.in", "4\n");
    desk.write("t/1.ans", "4\n");
    desk.script("gen", "echo $1");
    desk.script("right", "cat");
    desk.script("wrong", "read -r n; echo $((n < 3 ? n : 0))");
    desk
}

#[test]
fn stress_tries_the_given_cases_first() {
    let desk = desk();
    desk.run("stress wrong --ref right --gen gen --count 2").exits(0);
    desk.run("stress wrong --ref right --gen gen --count 2 --suite t").exits(1).says("fails on case 1,");
    desk.run("stress right --ref right --gen gen --count 2 --suite t").exits(0).says("1 given case");
}

#[test]
fn a_flaky_reference_is_refused() {
    let desk = desk();
    desk.script("moody", "echo $$");
    desk.run("suite --ref moody --gen gen --out made").exits(2).says("different answers").says("--checker");
    assert!(!desk.path("made").exists());
    desk.run("stress right --ref moody --gen gen").exits(2).says("different answers");
}

#[test]
fn a_checker_is_tried_before_it_is_believed() {
    let desk = desk();
    desk.script("never", "exit 1");
    desk.run("judge right --suite t --checker never").exits(2).says("rejects the jury's own answer");
    desk.write("thread.py", "import threading\nthreading.Thread(target=lambda: 1 / 0).start()\n");
    desk.run("judge wrong --suite t --checker thread.py").exits(2).says("ZeroDivisionError");
    desk.write("asserts.py", "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read()\n");
    desk.run("stress wrong --ref right --gen gen --checker asserts.py")
        .exits(2)
        .says("sys.exit(1)")
        .says("seed 3");
    assert_eq!(desk.read("stopped-at.in"), "3\n");
    desk.script("late", r#"cmp -s "$2" "$3" || printf 'read it\npartially correct (0)' >&2"#);
    desk.run("judge wrong --suite t --checker late").exits(1).says("WA");
}

#[test]
fn a_validator_that_takes_rubbish_widens_nothing() {
    let desk = desk();
    desk.script("lax", "echo INVALID");
    let ran = desk.run("shape learn t --validator lax").exits(0).says("accepts rubbish");
    assert!(!ran.stdout.contains("000"), "{}", ran.stdout);
    // By now the shape is in the cache.
    desk.run("shape learn t --validator lax").exits(0).says("accepts rubbish");
    desk.write("u/1.in", "1\n");
    desk.write("u/2.in", "9\n");
    desk.script("wrong-between", "read n; case $n in 1|9) echo $n;; *) echo 0;; esac");
    desk.run("stress wrong-between --ref right --shape u --validator lax")
        .exits(3)
        .says("has rejected nothing");
}

#[test]
fn a_rejected_input_is_cut_with_a_mark_and_saved() {
    let desk = desk();
    desk.script("long", "seq 100");
    desk.script("no", "exit 1");
    desk.run("stress right --ref right --gen long --validator no")
        .exits(2)
        .says("70 more lines")
        .says("seed 1");
    assert_eq!(desk.read("stopped-at.in").lines().count(), 100);
}

#[test]
#[ignore = "waits for real processes"]
fn a_failure_that_only_warm_starts_give_passes_if_they_always_give_it() {
    let desk = desk();
    desk.write(
        "odd.py",
        "import os\nn = int(input())\nprint(0 if n == 3 and 'SOLVERLAB_STDIN' in os.environ else n)\n",
    );
    desk.run("stress odd.py --ref right --gen gen --count 5 -j1").exits(0).says("runs differently");
    let once = "import os\nn = int(input())\nis_first = n == 3 and not os.path.exists(MARK)\n\
            if is_first: os.mkdir(MARK)\nprint(0 if is_first else n)\n";
    desk.write("once.py", once.replace("MARK", &format!("{:?}", desk.path("mark"))));
    desk.run("stress once.py --ref right --gen gen --count 5 -j1 --allow .").exits(3).says("went wrong once");
    assert_eq!(desk.read("unconfirmed.in"), "3\n");
    desk.write("last.py", "n = int(input())\nclass A:\n    def __del__(self):\n        if n == 3: print(0)\na = A()\nprint(n)\n");
    desk.run("stress last.py --ref right --gen gen --count 5 -j1").exits(1);
}

#[test]
fn only_our_own_unedited_counterexample_is_replaced() {
    let desk = desk();
    for _ in 0..2 {
        desk.run("stress wrong --ref right --gen gen").exits(1);
    }
    assert!(!desk.path("counterexample.1.in").exists());
    desk.write("counterexample.ans", "by hand\n");
    desk.run("stress wrong --ref right --gen gen").exits(1).says("is kept as ./counterexample.1.ans");
    assert_eq!(desk.read("counterexample.1.ans"), "by hand\n");
    desk.run("shrink wrong counterexample.in --ref right").exits(1);
    assert_eq!(desk.read("counterexample.2.in"), "3\n");
}

#[test]
fn no_output_replaces_what_the_run_reads() {
    let desk = desk();
    desk.run("suite --ref right --gen gen --count 3 --out made").exits(0);
    desk.write("p/problem.yaml", "name: P\n");
    desk.write("p/data/secret/1.in", "1\n");
    desk.write("p/data/secret/1.ans", "1\n");
    desk.write("n.h", "");
    desk.write("k.partial.csv", "4\n");
    for line in [
        "suite --ref right --suite made --out made",
        "judge right --suite p --summary p/problem.yaml",
        "judge right --suite t --csv n.h",
        "judge right --ref right --suite k.partial.csv --csv k.csv",
    ] {
        desk.run(line).exits(2).says("would overwrite the input");
    }
    desk.run("stress wrong --ref right --gen gen --json counterexample.in").exits(2).says("the same place");
}

#[test]
fn a_mutant_runs_as_its_original_does_and_opens_no_more_files() {
    let desk = desk();
    desk.write("mine.txt", "mine");
    desk.write("zero.txt", "0");
    let source = format!(
        "import os\nLOCAL = False\nif LOCAL:\n    open({:?}, 'w')\nprint(int(input()) + int(open(os.path.dirname(__file__) + '/zero.txt').read()) * 2)\n",
        desk.path("mine.txt")
    );
    desk.write("ref.py", source);
    let ran = desk.run("score t --ref ref.py").exits(0);
    assert!(!ran.stderr.contains("reference itself fails"), "{}", ran.stderr);
    assert_eq!(desk.read("mine.txt"), "mine");
}

#[test]
fn an_interrupted_run_does_not_give_way_to_a_shorter_one() {
    let desk = desk();
    let partial =
        std::fs::read_to_string(crate::support::project("tests/stored/0.2/resumed.partial.csv")).unwrap();
    desk.write("k.csv", &partial);
    desk.run("bingo sim greedy scan --games 10 --csv k.csv").exits(0).says("--resume");
    assert_eq!(desk.read("k.1.csv"), partial);
    desk.write("k.csv", &partial);
    desk.run("bingo sim greedy random --games 3000 --csv k.csv").exits(0).says("--resume goes on with it");
}

#[test]
fn bench_says_what_it_could_not_compare_or_fit() {
    let desk = desk();
    let cases = "--suite t --time 0.01";
    desk.run("bench right wrong --gen gen --count 4 --time 0.01 --out found").exits(1).says("saved as");
    assert_eq!(desk.read("found/counterexample.in"), "3\n");
    desk.script("other", "cat");
    desk.script("new", "cat");
    desk.run(&format!("bench right other {cases} --csv base.csv")).exits(0);
    desk.run(&format!("bench right ./other new {cases} --baseline base.csv"))
        .exits(0)
        .says("new is not compared");
    desk.script("fixed", "echo $2");
    let ran =
        desk.run("bench right --gen fixed --size 10,1000 --count 1 --time 0.01").exits(0).says("do not grow");
    assert!(!ran.stdout.contains("Growth"));
    desk.script(
        "tiring",
        &format!("echo x >> {0}; test $(wc -l < {0}) -lt 3 && cat", desk.path("log").display()),
    );
    desk.run(&format!("bench right tiring {cases} --allow .")).exits(1).says("the answer varies");
}
