//! Running other people's programs. These use only `sh`; those that need a toolchain are in `toolchains`.

use std::os::unix::fs::PermissionsExt;

use crate::support::{BINARY, Desk, Ran, number, records};

impl Desk {
    /// Writes an executable shell script, in which `$SOLVERLAB` is the binary under test.
    pub(crate) fn script(&self, name: &str, body: &str) {
        // Copied into place by `cp`: a file that we held open while another test forked would be busy.
        self.write("draft", format!("#!/bin/sh\nSOLVERLAB='{BINARY}'\n{body}\n"));
        std::fs::set_permissions(self.path("draft"), PermissionsExt::from_mode(0o755)).unwrap();
        assert!(
            std::process::Command::new("cp")
                .args([self.path("draft"), self.path(name)])
                .status()
                .unwrap()
                .success()
        );
        std::fs::remove_file(self.path("draft")).unwrap();
    }

    /// A desk with a suite of one case, whose answer is `3`.
    pub(crate) fn with_case() -> Self {
        let desk = Self::new();
        desk.write("suite/sum.in", "1 2\n");
        desk.write("suite/sum.out", "3\n");
        desk
    }
}

fn judged(body: &str, flags: &str) -> Ran {
    let desk = Desk::with_case();
    desk.script("program", body);
    desk.run(&format!("judge program --suite suite {flags}"))
}

/// Waits for the process whose number is in a file to be gone.
pub(crate) fn assert_ends(desk: &Desk, pid_file: &str) {
    let is_alive = || {
        let state = std::process::Command::new("ps")
            .args(["-o", "stat=", "-p", desk.read(pid_file).trim()])
            .output()
            .unwrap()
            .stdout;
        !state.is_empty() && !state.contains(&b'Z')
    };
    crate::support::wait_until(|| !is_alive());
}

#[test]
fn harmless_habits_are_accepted() {
    for body in [
        "read a b; echo $((a + b))",
        r"printf ' 3 \r\n\r\n'",
        "printf 3",
        "echo debugging >&2; echo 3",
        "head -c 3000000 /dev/zero >&2; echo 3",
        "head -c 3000000 /dev/zero | tr '\\0' ' '; echo 3",
        "test -z \"$(ls)\" && touch litter && echo 3",
        "test \"$(ulimit -s)\" -ge 65000 && echo 3",
    ] {
        judged(body, "--time-limit 20").exits(0).says("AC program: 1 of 1");
    }
}

#[test]
fn each_failure_gets_its_verdict() {
    for (body, flags, said) in [
        ("echo why >&2; echo 4", "", "WA (wrong answer)"),
        ("echo why >&2; echo 4", "", "Stderr:\n  why"),
        ("echo 3 3", "", "WA"),
        (r"printf '\377\033[2J'", "", r"\xff\u{1b}[2J"),
        ("echo 3; exit 7", "", "RE (runtime error: exit code 7)"),
        ("kill -SEGV $$", "", "SIGSEGV"),
        ("echo 3; sleep 60", "--time-limit 200ms", "TLE"),
        ("exec >&- 2>&-; while :; do :; done", "--time-limit 0.2", "TLE"),
        ("yes", "--time-limit 60", "OLE"),
        ("yes >&2", "--time-limit 60", "OLE"),
        // It ends by itself, for where memory is known only then.
        ("head -c 300000000 /dev/zero | tail -n 1 >/dev/null", "--memory-limit 64 --time-limit 60", "MLE"),
    ] {
        judged(body, flags).exits(1).says(said);
    }
}

#[test]
fn each_run_has_the_stack_of_its_own_limits() {
    let desk = Desk::new();
    desk.script("gen", "echo $(ulimit -s) $1");
    desk.script("small", "read stack seed; echo $(($(ulimit -s) < stack))");
    desk.script("yes", "echo 1");
    desk.run("stress small --gen gen --ref yes --memory-limit 64 --count 20").exits(0);
}

#[test]
fn a_large_input_need_not_be_read() {
    let desk = Desk::with_case();
    desk.write("suite/sum.in", "1 2\n".repeat(1 << 20));
    desk.script("program", "echo 3");
    desk.run("judge program --suite suite").exits(0);
}

#[test]
#[ignore = "waits for real processes"]
fn children_end_with_the_program() {
    for (rest, code) in [("echo 3", 0), ("wait", 1)] {
        let desk = Desk::with_case();
        desk.script("program", &format!("sleep 600 & echo $! > '{}'; {rest}", desk.path("pid").display()));
        desk.run("judge program --suite suite --time-limit 1 --allow .").exits(code);
        assert_ends(&desk, "pid");
    }
}

#[test]
#[ignore = "waits for real processes"]
fn memory_is_the_programs_own() {
    // The harness holds this input, and so is far larger than the shell that it starts.
    let desk = Desk::with_case();
    desk.write("suite/sum.in", vec![b'1'; 60 << 20]);
    desk.script("program", "echo 3");
    let memory_kb = number(&desk.run("judge program --suite suite --csv -").table()[0], "memory_kb");
    assert!((100.0..10_000.0).contains(&memory_kb), "{memory_kb}");
}

#[test]
fn odd_names_work_and_stay_text() {
    let desk = Desk::with_case();
    for (name, cell) in
        [("-it's a \"두 동전\" $x", "'-it's a \"두 동전\" $x"), ("=cmd()\x1b[2J", r"'=cmd()\u{1b}[2J")]
    {
        desk.script(name, "echo 3");
        assert_eq!(desk.run_with("judge --suite suite --csv - --", &[name]).table()[0]["solution"], cell);
        assert!(!desk.run_with("judge --suite suite --", &[name]).ok().contains('\x1b'));
    }
}

#[test]
fn several_programs_stand_side_by_side() {
    let desk = Desk::with_case();
    desk.write("suite/more/10.in", "\u{feff}2 2\r\n");
    desk.write("suite/more/10.ans", "\u{feff}4\r\n");
    desk.script("right", "read a b; echo $((a + b))");
    desk.write("three.sh", "echo 3");
    desk.run("judge right --suite suite --csv t.csv -- sh three.sh")
        .exits(1)
        .says("AC right: 2 of 2")
        .says("WA sh three.sh: 1 of 2");
    let verdicts: Vec<_> = crate::support::records(&desk.read("t.csv"))
        .iter()
        .map(|row| format!("{} {}", row["case"], row["verdict"]))
        .collect();
    assert_eq!(verdicts, ["more/10 AC", "sum AC", "more/10 WA", "sum AC"]);
}

#[test]
fn boards_reach_a_solution_in_clean_judge_format() {
    let desk = Desk::new();
    desk.write("suite/a.in", "예제 입력 1\r\n1x2 \r\nO o");
    desk.write("suite/a.ans", "1");
    desk.script("program", r#"test "$(cat; echo .)" = "$(printf '1 2\noo\n.')" && echo 1"#);
    desk.run("judge program --problem coins --suite suite").exits(0);
}

#[test]
fn what_cannot_be_judged_is_an_error() {
    let desk = Desk::with_case();
    desk.script("program", "echo 3");
    desk.write("lonely/a.in", "1");
    desk.write("empty/notes.txt", "");
    desk.write("a.cpp", "");
    for (line, cause) in [
        ("judge program --suite lonely", "a.in has no answer file"),
        ("judge program --suite empty", "holds no cases"),
        ("judge missing.py --suite suite", "cannot read missing.py"),
        ("judge empty/notes.txt --suite suite", "neither executable nor a source file"),
        ("judge a.cpp --suite suite --compiler no-such-cc", "needs no-such-cc"),
        ("judge --suite suite -- no-such-command", "cannot find the command"),
        ("stress --problem coins program --sanitize", "needs C or C++ source"),
    ] {
        desk.run(line).exits(2).says(cause);
    }
}

#[test]
#[ignore = "a slow sweep"]
fn stress_shrinks_saves_and_can_be_reproduced_with_any_workers() {
    let desk = Desk::new();
    desk.script("nine", "exec \"$SOLVERLAB\" coins solve -j 1 --limit 9");
    let shown = desk
        .run("stress --problem coins nine --out one -j 1 --count 2000")
        .exits(1)
        .says("Expected: 10  (presses: ")
        .says("Got:      -1")
        .stdout;
    desk.run("stress --problem coins nine --out many -j 3 --count 2000").exits(1);
    assert_eq!(desk.read("one/counterexample.in"), desk.read("many/counterexample.in"));
    assert_eq!(desk.read("one/counterexample.in").matches(['.', '#', 'o']).count(), 12);
    assert_eq!(desk.read("one/counterexample.ans"), "10\n");

    desk.script("again", shown.split_once("To reproduce:\n").unwrap().1);
    let again = std::process::Command::new("sh").arg("again").current_dir(desk.path("")).output().unwrap();
    Ran::from(again).exits(1).says("WA nine: 0 of 1").says("Shrunk to");
}

#[test]
#[ignore = "waits for real processes"]
fn stress_passes_a_right_program_and_says_what_it_covered() {
    let desk = Desk::new();
    desk.run_with("stress --problem coins --count 100 --", &[BINARY, "coins", "solve"])
        .exits(0)
        .says("passed 100 cases")
        .says("unsolvable");
    assert_eq!(desk.list(""), [""; 0]);
}

#[test]
fn a_varying_answer_is_reported_as_such() {
    let desk = Desk::new();
    desk.script("varies", "echo $((100 + $$))");
    desk.run("stress --problem coins varies").exits(1).says("The answer varies between runs");
}

#[test]
#[ignore = "waits for real processes"]
fn any_problem_can_be_stressed_and_its_helpers_are_never_blamed_on_the_solution() {
    let desk = Desk::new();
    desk.script("gen", "seq $(($1 * 37 % 40 + 1))");
    desk.script("count", "wc -l");
    desk.script("first-five", "head -5 | wc -l");
    desk.script("crash", "echo oops >&2; exit 3");
    desk.run("stress count --gen gen --ref count --count 20").exits(0).says("passed 20 cases");
    desk.run("stress first-five --gen gen --ref count --count 50").exits(1);
    assert_eq!(
        (desk.read("counterexample.in"), desk.read("counterexample.ans").trim()),
        ("1\n2\n3\n4\n5\n6\n".into(), "6")
    );
    desk.run("stress count --gen gen --ref crash")
        .exits(2)
        .says("the reference crash failed (exit code 3)")
        .says("oops");
    desk.run("stress count --gen crash --ref count")
        .exits(2)
        .says("the generator crash failed")
        .says("the seed 1");
    desk.run("stress count --gen gen --count 3").exits(0).says("their outputs were not checked");
}

#[test]
fn a_failure_is_the_exit_code_even_if_nobody_reads_the_output() {
    let desk = Desk::with_case();
    desk.script("program", "echo 4");
    desk.write("loose.in", "1 2 \noo\n");
    for line in [
        "judge program --suite suite",
        "judge --problem coins program --csv -",
        "stress --problem coins program",
        "coins validate loose.in",
    ] {
        let (_, unread) = std::io::pipe().unwrap();
        assert_eq!(desk.command(line, &[]).stdout(unread).status().unwrap().code(), Some(1), "{line}");
    }
}

#[test]
fn every_case_is_found_once_however_deep_linked_or_saved() {
    let desk = Desk::with_case();
    desk.write("suite/1/2/3/4/5/6/7/8/9/B.IN", b"\xbf\xb9\r\n");
    desk.write("suite/1/2/3/4/5/6/7/8/9/B.ANS", "3");
    std::os::unix::fs::symlink(".", desk.path("suite/again")).unwrap();
    desk.script("program", "wc -c");
    desk.run("judge program --suite suite").exits(1).says("1 of 2 accepted");
}

#[test]
#[ignore = "waits for real processes"]
fn a_case_during_which_we_were_suspended_is_run_again() {
    let desk = Desk::new();
    let suspend_once =
        format!("mkdir '{}' && kill -STOP $PPID && sleep 3 && kill -CONT $PPID", desk.path("once").display());
    desk.script(
        "program",
        &format!("echo >> '{}'; {suspend_once}; exec $SOLVERLAB coins solve", desk.path("runs").display()),
    );
    desk.run("stress --problem coins program --count 1 --time-limit 2 --no-sandbox").exits(0);
    assert!(desk.read("runs").len() > 1);
}

#[test]
#[ignore = "waits for real processes"]
fn stress_says_when_passing_proves_little() {
    let desk = Desk::new();
    desk.script("same", "echo 1");
    desk.script("seed", r#"printf '%s\r\n' "$1""#);
    desk.script("length", "wc -c");
    desk.script("two", "echo 2");
    desk.script("silent", "");
    desk.run("stress same --gen same --ref same --count 3").exits(3).says("the same input for every seed");
    desk.run("stress silent --gen seed --ref silent --count 3")
        .exits(2)
        .says("the reference silent printed nothing");
    desk.run("stress same --gen seed --ref silent --count 3").exits(2).says("--input-file");
    desk.run("stress same --gen silent --ref same --count 3")
        .exits(2)
        .says("the generator silent prints nothing");
    desk.run("stress --problem coins same --count 0").exits(2).says("at least 1");
    // As in `judge`, carriage returns never reach a program.
    desk.run("stress two --gen seed --ref length --count 3").exits(0);
}

#[test]
fn a_generator_that_ignores_its_seed_is_named() {
    let desk = Desk::new();
    desk.script("seeded", r#"echo "$1""#);
    desk.script("unseeded", "echo $$");
    desk.script("echo", "cat");
    desk.script("zero", "echo 0");
    let stress =
        |generator| desk.run(&format!("stress zero --gen {generator} --ref echo --count 3")).exits(1);
    stress("unseeded").says("another input for the same seed");
    assert!(!stress("seeded").stderr.contains("warning"));
}

#[test]
fn one_wrong_answer_file_does_not_keep_the_other_boards_from_being_cleaned() {
    let desk = Desk::new();
    for (name, answer) in [("1", "1"), ("2", "7"), ("3", "1")] {
        desk.write(&format!("boards/{name}.in"), "Sample input\n 1x2\n O O\n");
        desk.write(&format!("boards/{name}.ans"), answer);
    }
    desk.script("strict", r#"read -r size; test "$size" = '1 2' && echo 1"#);
    let rows = records(&desk.run("judge strict --problem coins --suite boards --csv -").exits(1).stdout);
    assert_eq!(rows.iter().map(|row| &*row["verdict"]).collect::<Vec<_>>(), ["AC", "WA", "AC"]);
}

#[test]
fn slips_in_naming_a_program_or_an_answer_are_explained() {
    let desk = Desk::with_case();
    desk.write("boards/1.in", "1 2\noo\n");
    desk.write("boards/1.ans", "2\n");
    desk.script("right", "exec $SOLVERLAB coins solve");
    desk.script("windows", "");
    desk.write("windows", "#!/bin/sh\r\necho 3\r\n");
    desk.run("judge right suite").exits(2).says("--suite suite");
    desk.write("sol.rb", "");
    desk.run("judge --problem coins sol.rb").exits(2).says("name a command in quotes");
    desk.run("judge --problem coins windows")
        .exits(2)
        .says("windows:1: the #! line ends in a carriage return");
    desk.run("judge right --problem coins --suite boards").exits(1).says("the answer file may be wrong");
}
