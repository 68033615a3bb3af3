//! `coins gen --out`, `coins suite --size` and `bingo gen`.

use crate::support::{Desk, records};

#[test]
fn case_files_hold_the_generated_boards_and_their_answers() {
    let desk = Desk::new();
    let flags = "--family rim --size 6x7 --count 12 --seed 5";
    desk.run(&format!("coins gen {flags} --limit 3 --out boards")).exits(0).says("All 4 solvers agree");
    let joined = |extension: &str| -> String {
        (1..=12).map(|number| desk.read(&format!("boards/board-{number:03}.{extension}"))).collect()
    };
    assert_eq!(joined("in"), desk.run(&format!("coins gen {flags}")).ok());
    assert_eq!(joined("ans"), desk.feed("coins solve --solver bfs --limit 3", joined("in")).ok());
    assert_ne!(joined("ans"), desk.feed("coins solve", joined("in")).ok());
}

#[test]
fn case_files_replace_only_an_earlier_runs() {
    let desk = Desk::new();
    desk.run("coins gen --count 3 --out boards").ok();
    desk.run("coins gen --out boards").ok();
    assert_eq!(desk.list("boards"), ["board-001.ans", "board-001.in", "solverlab-receipt"]);
    desk.write("boards/board-001.in", "mine");
    desk.run("coins gen --out boards").exits(2).says("will not replace");
    assert_eq!(desk.read("boards/board-001.in"), "mine");
    for count in ["0", "100001"] {
        desk.run(&format!("coins gen --count {count} --out other")).exits(2).says("from 1 to 100000");
    }
}

#[test]
fn a_suite_of_one_size_has_only_that_size_and_says_what_it_misses() {
    let desk = Desk::new();
    desk.run("coins suite --size 3x4 --count 20 --out small")
        .exits(0)
        .says("uniform 3x4")
        .says("limit-eleven");
    let cases = records(&desk.read("small/manifest.csv"));
    assert_eq!(cases.len(), 20);
    for case in cases {
        assert!(desk.read(&format!("small/{}.in", case["case"])).starts_with("3 4\n"));
    }
}

#[test]
fn generated_games_replay_and_follow_from_the_seed() {
    let desk = Desk::new();
    let line = "bingo gen greedy peek --count 50 --lines 3";
    desk.run(&format!("{line} --out games.csv")).exits(0).says("Wrote 50 games");
    desk.run("bingo replay games.csv").exits(0).says("50 games: all legal");
    assert_eq!(desk.run(line).ok(), desk.read("games.csv"));
    assert_ne!(desk.run(&format!("{line} --seed 2")).ok(), desk.read("games.csv"));
    assert_eq!(desk.run("bingo gen").table().len(), 1);
}
