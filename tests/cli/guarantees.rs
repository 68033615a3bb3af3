//! What the docs promise with "never", "always" or "only", where no test of the feature holds it.

use std::collections::{BTreeMap, HashSet};
use std::process::Command;

use crate::support::{Desk, Ran, project, records};

/// The problem is to repeat a number. `wrong` fails from 3 on.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("t/1.in", "4\n");
    desk.write("t/1.ans", "4\n");
    desk.write("n.shape", "n: 1..9\n");
    desk.script("gen", "echo $1");
    desk.script("right", "cat");
    desk.script("wrong", "read -r n; echo $((n < 3 ? n : 0))");
    desk
}

/// A statement of that problem with no time limit, and with `more` at the end of its input section.
fn statement(more: &str) -> String {
    format!(
        "Echo\n\nInput\nThe first line contains an integer n (1 <= n <= 9). {more}\n\nOutput\nPrint n.\n\n\
         Sample Input 1\n1\n\nSample Output 1\n1\n"
    )
}

#[test]
fn a_record_has_rules_only_if_they_differ_and_names_only_from_a_match() {
    let desk = Desk::new();
    let more_columns = |line: &str| {
        desk.run(&format!("bingo {line} games.csv")).ok();
        desk.read("games.csv").lines().next().unwrap().split_once(",winner").unwrap().1.to_owned()
    };
    assert_eq!(more_columns("gen --lines 5 --cards hidden --out"), "");
    assert_eq!(more_columns("gen --ties draw --out"), ",lines,check,ties");
    assert_eq!(more_columns("sim scan random --games 2 --record"), "");
    assert_eq!(more_columns("match scan random --games 2 --record"), ",first_player,second_player,format");
    assert_eq!(records(&desk.read("games.csv"))[0]["format"], "2");
}

#[test]
fn a_table_of_a_files_deals_has_only_the_rules_that_flags_gave() {
    let desk = Desk::new();
    desk.run("bingo gen --lines 1 --out games.csv").ok();
    let row = &desk.run("bingo deals games.csv --ties draw --csv -").table()[0];
    assert_eq!(["lines", "check", "ties"].map(|column| &*row[column]), ["", "", "draw"]);
}

#[test]
fn a_review_needs_only_the_cards_and_some_calls() {
    let desk = Desk::new();
    let card = (1..=25).map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
    desk.write("games.csv", format!("first_card,second_card,calls\n{card},{card},7 20 13\n"));
    let calls = desk.run("bingo review games.csv --csv -").table();
    assert_eq!(calls.iter().map(|call| &call["number"]).collect::<Vec<_>>(), ["7", "20", "13"]);
}

#[test]
fn only_play_draws_its_seed_unasked() {
    let desk = Desk::new();
    desk.feed("bingo play", "0\n").exits(0).says("seed: ");
    for line in ["coins gen", "bingo gen", "bingo match scan random --games 20 --csv -"] {
        assert_eq!(desk.run(line).ok(), desk.run(&format!("{line} --seed 1")).ok(), "{line}");
    }
}

#[test]
fn resuming_a_complete_run_only_prints_it() {
    let desk = desk();
    desk.write("log", "");
    desk.script("noting", &format!("echo ran >> '{}'; echo Score = 57", desk.path("log").display()));
    for _ in 0..2 {
        desk.run("bench noting --gen gen --maximize --count 3 --allow log --csv t.csv --resume")
            .exits(0)
            .says("57");
        assert_eq!(desk.read("log"), "ran\n".repeat(3));
    }
}

#[test]
fn no_suite_replaces_a_folder_that_holds_other_files() {
    let desk = desk();
    desk.write("out/notes.txt", "mine");
    for line in ["suite --ref right --gen gen --count 2 --out out", "coins suite --count 2 --out out"] {
        desk.run(line).exits(2).says("notes.txt");
        assert_eq!((desk.list("out").len(), &*desk.read("out/notes.txt")), (1, "mine"), "{line}");
    }
}

#[test]
fn a_learned_shape_never_replaces_a_file_that_differs() {
    for (line, code) in [
        ("stress wrong --ref right --shape t --count 5", 1),
        ("shrink wrong t/1.in --ref right", 1),
        ("bench right --shape t --count 1 --time 0.01", 0),
    ] {
        let desk = desk();
        desk.write("learned.shape", "n: 1..77\n");
        desk.run(line).exits(code).says("learned.1.shape");
        assert_eq!(desk.read("learned.shape"), "n: 1..77\n", "{line}");
    }
}

#[test]
fn zero_is_always_a_normal_end() {
    desk().run("judge right --suite t --exit-codes 10,20").exits(0);
}

#[test]
fn only_the_output_file_counts() {
    let desk = desk();
    let line = "judge program --suite t --output-file a.out";
    desk.script("program", "echo 9; cat > a.out");
    desk.run(line).exits(0);
    desk.script("program", "cat; echo 9 > a.out");
    desk.run(line).exits(1).says("WA");
}

#[test]
fn a_word_is_empty_only_where_its_length_must_be_0() {
    let desk = Desk::new();
    desk.write("may.shape", "s: word 0..3 of \"ab\"\n");
    assert!(desk.run("shape gen may.shape --count 30").ok().lines().all(|word| !word.is_empty()));
    desk.write("must.shape", "n: 0..2\ns: word n of \"ab\"\n");
    assert_eq!(desk.run("shape gen must.shape --set n=0").ok(), "0\n\n");
}

#[test]
fn subtasks_narrow_nothing_outside_a_suite() {
    let desk = desk();
    desk.write("parts.shape", "n: 1..9\nsubtask 40: n <= 1\nsubtask 60: n <= 2\n");
    desk.run("shape check parts.shape t").exits(0);
    desk.run("stress wrong --ref right --shape parts.shape --count 20").exits(1);
}

#[test]
fn the_first_size_goes_below_2_only_if_an_example_does() {
    let desk = Desk::new();
    desk.write("examples/1.in", "5\n11 12 13 19 15\n");
    desk.write("examples/2.in", "4\n17 12 13 14\n");
    desk.run("shape learn examples").exits(0).says("n: 2..5\n");
    desk.write("examples/3.in", "1\n17\n");
    desk.run("shape learn examples").exits(0).says("n: 1..5\n");
}

#[test]
fn a_sentence_after_the_80th_is_only_listed() {
    let desk = Desk::new();
    let shape_after = |count: usize| {
        let more = "It is guaranteed that n <= 8. ".repeat(count) + "It is guaranteed that n <= 5.";
        desk.write("p.txt", statement(&more));
        desk.run("shape learn --statement p.txt").exits(0)
    };
    shape_after(70).says("n: 1..5\n");
    shape_after(80).says("n: 1..8\n").says("- It is guaranteed that n <= 5.");
}

#[test]
fn after_an_edit_of_the_statement_the_last_counterexample_must_fit_it() {
    let desk = desk();
    let line = "stress wrong --ref right --statement p.txt --time 60";
    desk.write("p.txt", statement(""));
    desk.run(line).exits(1);
    assert_eq!(desk.read("counterexample.in"), "3\n");
    desk.write("p.txt", statement("").replace("<= 9", "<= 8"));
    desk.run(line).exits(1).says("fails on the last counterexample");

    desk.write("p.txt", statement("").replace("1 <= n", "5 <= n").replace("\n1\n", "\n5\n"));
    desk.script("wrong", "read -r n; echo $((n == 3 || n == 9 ? 0 : n))");
    desk.run(line).exits(1);
    assert_eq!(desk.read("counterexample.in"), "9\n");
}

#[test]
fn wrong_solutions_are_rated_in_full_however_short_the_time() {
    let desk = desk();
    desk.run("suite --ref right --shape n.shape --wrong wrong --count 5 --time 1ms --out out").exits(0);
    let verdicts = desk.run("judge wrong --suite out --csv -").exits(1).stdout;
    let failures = records(&verdicts).iter().filter(|row| row["verdict"] == "WA").count();
    assert_eq!(records(&desk.read("out/mutants.csv"))[0]["cases"], failures.to_string());
}

#[test]
fn each_exit_case_lets_only_its_own_coin_fall_first() {
    for (way, (down, right)) in [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))] {
        for (coin, order) in ["first", "second"].into_iter().enumerate() {
            let ending = format!("-exit-{way}-{order}-coin.in");
            let mut files =
                std::fs::read_dir(project("fixtures/suite")).unwrap().map(|entry| entry.unwrap().path());
            let file = files.find(|file| file.to_str().unwrap().ends_with(&ending)).unwrap();
            let board = std::fs::read_to_string(file).unwrap();
            assert_eq!(soonest_falls(&board), HashSet::from([(coin, (down, right))]), "{ending}");
        }
    }
}

/// Which coin falls, and by which step, in each of the shortest solutions.
fn soonest_falls(board: &str) -> HashSet<(usize, (i32, i32))> {
    let rows = board.lines().skip(1).zip(0..);
    let cells: BTreeMap<(i32, i32), char> = rows
        .flat_map(|(line, row)| line.chars().zip(0..).map(move |(cell, col)| ((row, col), cell)))
        .collect();
    let coins: Vec<_> = cells.keys().copied().filter(|at| cells[at] == 'o').collect();
    let (mut positions, mut falls) = (HashSet::from([[coins[0], coins[1]]]), HashSet::new());
    for _ in 0..10 {
        for coins in std::mem::take(&mut positions) {
            for step in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                let moved = |at: (i32, i32)| {
                    let to = (at.0 + step.0, at.1 + step.1);
                    cells.get(&to).map(|&cell| if cell == '#' { at } else { to })
                };
                match coins.map(moved) {
                    [Some(first), Some(second)] => positions.insert([first, second]),
                    [None, None] => continue,
                    [first, _] => falls.insert((usize::from(first.is_some()), step)),
                };
            }
        }
        if !falls.is_empty() {
            break;
        }
    }
    falls
}

#[test]
fn only_sys_is_let_off_the_ban_on_unsafe_code() {
    for entry in walkdir::WalkDir::new(project("src")) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|ending| ending == "rs")
            && !path.starts_with(project("src/program/sys"))
        {
            assert!(!std::fs::read_to_string(&path).unwrap().contains("unsafe_code"), "{}", path.display());
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn an_exported_program_needs_only_the_standard_library() {
    let desk = desk();
    desk.write("p.shape", "n: 2..9  x: 0.0..1.0\nrepeat n-1 where acyclic(u, v):\n    u: 1..n  v: 1..n\n");
    desk.write("case.in", "2 0.5\n1 2\n");
    // A checker's one mark is still unfinished.
    for (kind, arguments, code) in
        [("validator", &[][..], 42), ("checker", &["case.in", "t/1.ans", "t/1.ans"], 3)]
    {
        let program = format!("{kind}.py");
        desk.run(&format!("shape export p.shape --as {kind} --out {program}")).exits(0);
        let mut python = Command::new("python3");
        python.args(["-I", "-S", &program]).args(arguments).current_dir(desk.path(""));
        Ran::from(python.stdin(std::fs::File::open(desk.path("case.in")).unwrap()).output().unwrap())
            .exits(code);
    }
}

#[test]
#[ignore = "waits for real processes"]
fn a_time_out_on_a_large_input_is_reported_only_if_no_wrong_answer_turns_up() {
    let desk = desk();
    let hung = desk.path("hung");
    desk.write("list.shape", "n: 1..2000\na[n]: 1..9\n");
    desk.script("length", "head -n 1");
    let stress = |answer: &str| {
        desk.write("hung", "");
        let hang = format!("[ $n -gt 1500 ] && echo yes > '{}' && while :; do :; done", hung.display());
        desk.script("program", &format!("read -r n; {hang}\necho {answer}"));
        desk.run(
            "stress program --ref length --shape list.shape --count 150 --time-limit 0.1 --allow hung -j1",
        )
        .exits(1)
    };
    stress("$n").says("TLE");
    // This one goes wrong only once it has timed out.
    stress(&format!("$n $(cat '{}')", hung.display())).says("WA (wrong answer)");
}

#[test]
#[ignore = "needs Python"]
fn with_no_mutants_only_the_wrong_solutions_count() {
    let desk = desk();
    desk.write("ref.py", "print(int(input()) + 0)\n");
    let faults =
        |flags: &str| desk.run(&format!("score t --ref ref.py --wrong wrong --csv - {flags}")).table();
    assert!(faults("").len() > 1);
    assert_eq!(faults("--mutants 0").iter().map(|row| &row["fault"]).collect::<Vec<_>>(), ["wrong"]);
}

#[test]
#[ignore = "needs Python"]
fn judge_and_bench_never_start_warm() {
    let desk = desk();
    for case in 2..=9 {
        desk.write(&format!("t/{case}.in"), "4\n");
        desk.write(&format!("t/{case}.ans"), "4\n");
    }
    let log = desk.path("log");
    desk.write(
        "a.py",
        format!(
            "import os\nprint('SOLVERLAB_STDIN' in os.environ, file=open({log:?}, 'a'))\nprint(input())\n"
        ),
    );
    let starts_warm = |line: &str| {
        desk.write("log", "");
        desk.run(&format!("{line} --allow log")).exits(0);
        desk.read("log").contains("True")
    };
    assert!(starts_warm("stress a.py --ref right --gen gen --count 9"));
    assert!(!starts_warm("judge a.py --suite t"));
    assert!(!starts_warm("bench a.py --gen gen --count 2 --time 0.01"));
}

#[test]
#[ignore = "needs Python"]
fn a_reference_that_runs_out_of_stack_or_memory_on_a_shapes_input_is_only_counted() {
    let desk = desk();
    let stress = |error: &str| {
        desk.write("ref.py", format!("n = int(input())\nif n == 9: raise {error}\nprint(n)\n"));
        desk.run("stress right --ref ref.py --shape n.shape --count 9")
    };
    stress("RecursionError('maximum recursion depth exceeded')").exits(0).says("was spared");
    stress("MemoryError").exits(0).says("was spared");
    stress("ValueError").exits(2);
}

#[test]
#[ignore = "needs Python"]
fn a_time_out_of_python_under_an_assumed_limit_is_never_certain() {
    let desk = desk();
    desk.write("p.txt", statement(""));
    desk.write("hangs.py", "n = int(input())\nwhile n > 1: pass\nprint(n)\n");
    desk.run("stress hangs.py --ref right --statement p.txt --count 3").exits(3).says("gives no time limit");
}

#[test]
#[ignore = "waits for real processes"]
fn an_interactor_sees_the_end_only_once_the_solution_has_ended() {
    let desk = desk();
    let log = desk.path("log");
    desk.write("log", "");
    desk.script("lingers", &format!("exec >&-; sleep 0.3; echo ended > '{}'", log.display()));
    desk.script("talk", &format!("cat > /dev/null; test -s '{}'", log.display()));
    desk.run("judge lingers --suite t --interactor talk --time-limit 60 --allow log").exits(0);
}

#[test]
#[ignore = "waits for real processes"]
fn an_interactors_work_is_never_charged_to_the_solution() {
    let desk = desk();
    desk.script("once", "read -r n; echo $n");
    // The subshell spins until it has had a second of CPU time, however busy the machine is.
    desk.script(
        "talk",
        r#"(ulimit -t 1; while :; do :; done) 2> /dev/null; cat "$1"; read -r n; test "$n" = 4"#,
    );
    desk.run("judge once --suite t --interactor talk --time-limit 0.2").exits(0);
}

#[test]
#[ignore = "needs Landlock"]
#[cfg(all(target_os = "linux", not(feature = "portable")))]
fn a_packages_submission_gets_neither_our_files_nor_our_environment() {
    let desk = Desk::new();
    desk.write("notes", "mine");
    desk.write("p/problem.yaml", "name: P\n");
    desk.write("p/data/secret/1.in", "4\n");
    desk.write("p/data/secret/1.ans", "4\n");
    std::fs::create_dir_all(desk.path("p/submissions/accepted")).unwrap();
    let exit_code = |flags: &[&str]| {
        let mut command = desk.command("judge --suite p --time-limit 60", flags);
        command.env("SETTING", "1").output().unwrap().status.code()
    };
    for (attempt, code) in [
        ("true".to_owned(), 0),
        (format!("grep -q mine '{}'", desk.path("notes").display()), 1),
        (r#"test -n "$SETTING""#.to_owned(), 1),
    ] {
        desk.script("p/submissions/accepted/tries", &format!("{attempt} && cat"));
        assert_eq!([exit_code(&[]), exit_code(&["--no-sandbox"])], [Some(code), Some(0)], "{attempt}");
    }
}

#[test]
fn a_function_is_never_confined() {
    let desk = desk();
    let log = desk.path("log");
    let noting = move |input: &str| {
        std::fs::write(&log, input).unwrap();
        input.to_owned()
    };
    solverlab::Judge::new(desk.path("t")).solver(noting).assert_passes();
    assert_eq!(desk.read("log"), "4\n");
}

#[test]
fn an_input_whose_answer_is_misnamed_is_never_passed_over() {
    let desk = Desk::new();
    desk.script("one", "echo 1");
    for (name, text) in [("input1.txt", ""), ("output1.txt", "1"), ("input.txt", "")] {
        desk.write(&format!("t/{name}"), text);
    }
    desk.run("judge one --suite t").exits(0).says("input.txt");
    desk.write("t/input2.txt", "");
    desk.write("t/ouput2.txt", "2");
    desk.run("judge one --suite t").exits(2).says("input2.txt has no answer");
}
