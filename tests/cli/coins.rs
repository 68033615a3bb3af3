use std::io::Read;
use std::process::Stdio;

use crate::support::{Desk, expected, number, project};

const SOLVERS: [&str; 4] = ["bfs", "bidirectional", "bitset", "idastar"];

#[test]
fn every_solver_answers_the_fault_boards_and_the_deep_one() {
    let desk = Desk::new();
    let paths = std::fs::read_dir(project("tests/data/faults")).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "in").collect();
    let answers: String =
        inputs.iter().map(|path| std::fs::read_to_string(path.with_extension("ans")).unwrap()).collect();
    let inputs: Vec<&str> = inputs.iter().map(|path| path.to_str().unwrap()).collect();
    assert_eq!(inputs.len(), 8);
    for solver in SOLVERS {
        assert_eq!(desk.run_with(&format!("coins solve --solver {solver}"), &inputs).ok(), answers);
        for (limit, answer) in [("none", "161\n"), ("161", "161\n"), ("160", "-1\n"), ("0", "-1\n")] {
            let line = format!("coins solve @fixtures/deep/20x20-161.in --solver {solver} --limit {limit}");
            assert_eq!(desk.run(&line).ok(), answer);
        }
    }
}

#[test]
fn moves_and_steps_are_shown() {
    let shown = Desk::new().feed("coins solve --moves --show", "1 4\n.oo#\n").ok();
    assert_eq!(
        shown,
        "2 LL\nstart\n.oo#\n\npress 1: left\noo.#\n\npress 2: left, and a coin falls\no..#\n\n"
    );
}

#[test]
#[ignore = "a slow sweep"]
fn exhaustive_counts_match_and_all_solvers_agree_on_them() {
    let (desk, rows) = (Desk::new(), expected("exhaustive.csv"));
    for rows in rows.chunk_by(|a, b| (&a["rows"], &a["cols"]) == (&b["rows"], &b["cols"])) {
        let flags = format!("--family exhaustive --size {}x{} --csv -", rows[0]["rows"], rows[0]["cols"]);
        let counts = |rows: &[crate::support::Record]| {
            rows.iter().map(|row| (row["answer"].clone(), row["boards"].clone())).collect::<Vec<_>>()
        };
        assert_eq!(counts(&desk.run(&format!("coins stats {flags}")).table()), counts(rows));
        assert!(desk.run(&format!("coins check {flags}")).table().iter().all(|row| row["mismatches"] == "0"));
    }
}

#[test]
#[ignore = "a slow sweep"]
fn uniform_shares_match() {
    // Four standard errors of a million boards, plus the expected values' own error.
    let tolerance = 4.0 * 0.0005 + 0.0003;
    let (measured, wanted) =
        (Desk::new().run("coins stats --count 1M --csv -").table(), expected("uniform.csv"));
    assert_eq!(measured.len(), wanted.len());
    for (measured, wanted) in measured.iter().zip(&wanted) {
        assert_eq!(measured["answer"], wanted["answer"]);
        assert!((number(measured, "share") - number(wanted, "share")).abs() < tolerance, "{measured:?}");
    }
}

#[test]
#[ignore = "a slow sweep"]
fn solvers_agree_on_every_family_at_any_limit() {
    solvers_agree("150");
}

#[test]
#[ignore = "a slow sweep"]
fn solvers_agree_on_many_boards() {
    solvers_agree("1,500");
}

fn solvers_agree(count: &str) {
    for family in ["uniform", "rim", "maze", "thin", "unsolvable", "mixed"] {
        for limit in ["3", "10", "none"] {
            Desk::new()
                .run(&format!("coins check --family {family} --limit {limit} --count {count}"))
                .exits(0)
                .says(&format!("{count} boards"));
        }
    }
}

#[test]
fn uniform_boards_for_a_seed_never_change() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("coins gen --size 4x7 --seed 1 --count 2").ok(),
        "4 7\n..#....\n#o...o.\n....##.\n..#.#.#\n4 7\n.#.o.#.\n#.###.o\n.....#.\n#.#..#.\n"
    );
    assert_eq!(
        desk.run("coins gen --seed 7 --count 1000")
            .ok()
            .bytes()
            .fold(0u32, |hash, byte| hash.wrapping_mul(31) ^ u32::from(byte)),
        761_634_394
    );
}

#[test]
#[ignore = "a slow sweep"]
fn boards_have_exactly_the_depth_asked_for() {
    let desk = Desk::new();
    for (flags, depth) in [
        ("--size 4x4", 5),
        ("--size 7x7 --family rim", 11),
        ("", 10),
        ("--family thin", 9),
        ("--family maze", 60),
    ] {
        let boards = desk.run(&format!("coins gen {flags} --answer {depth} --count 20")).ok();
        assert_eq!(
            desk.feed("coins solve --solver bfs --limit none", boards).ok(),
            format!("{depth}\n").repeat(20)
        );
    }
}

#[test]
fn unsolvable_boards_are_unsolvable_at_every_size() {
    let desk = Desk::new();
    for size in ["1x4", "4x1", "2x4", "3x4", "4x4", "1x5", "5x3", "9x9", "20x2"] {
        let boards = desk.run(&format!("coins gen --family unsolvable --size {size} --count 300")).ok();
        assert_eq!(desk.feed("coins solve --solver bfs --limit none", boards).ok(), "-1\n".repeat(300));
    }
}

#[test]
#[ignore = "a slow sweep"]
fn counts_do_not_depend_on_the_workers() {
    let desk = Desk::new();
    for line in [
        "coins stats --walls 0.2,0.6 --count 20k --csv -",
        "coins stats --per-board --count 3k",
        "coins gen --family mixed --count 3k",
        "bingo sim greedy peek --games 20k --csv -",
        "bingo sim scan random --games 3k --record -",
    ] {
        assert_eq!(desk.run(&format!("{line} -j 1")).ok(), desk.run(&format!("{line} -j 5")).ok());
    }
}

#[test]
fn per_board_rows_agree_with_solve() {
    let desk = Desk::new();
    let answers: String = desk
        .run("coins stats --per-board --count 700")
        .table()
        .iter()
        .map(|row| row["answer"].clone() + "\n")
        .collect();
    assert_eq!(desk.feed("coins solve", desk.run("coins gen --count 700").ok()).ok(), answers);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let desk = Desk::new();
    let mut child = desk
        .command("coins gen --count 1e12", &[])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
