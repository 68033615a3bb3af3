//! Making, validating and scoring suites.

use std::collections::HashSet;

use crate::support::{BINARY, Desk, number, project, records};

#[test]
#[ignore = "a slow sweep"]
fn a_suite_for_any_seed_covers_what_it_must() {
    let desk = Desk::new();
    desk.run("coins suite --out suite --seed 42").exits(0).says("uniform 20x20");
    let cases = records(&desk.read("suite/manifest.csv"));
    let boards: Vec<String> =
        cases.iter().map(|case| desk.read(&format!("suite/{}.in", case["case"]))).collect();
    assert_eq!((cases.len(), boards.iter().collect::<HashSet<_>>().len()), (100, 100));
    assert!(boards.is_sorted_by_key(|board| board.matches(['.', '#', 'o']).count()));

    let answers: String =
        cases.iter().map(|case| desk.read(&format!("suite/{}.ans", case["case"]))).collect();
    assert_eq!(desk.feed("coins solve --solver bfs", boards.concat()).ok(), answers);
    desk.feed("coins validate -", boards.concat()).exits(0).says("100 boards");
    for depth in (1..=12).chain([-1, 30, 100]) {
        assert!(cases.iter().any(|case| case["depth"] == depth.to_string()), "depth {depth}");
    }
    for (topic, count) in [("-size-", 7), ("-exit-", 8), ("-unsolvable-", 4), ("-slowest-", 2)] {
        assert_eq!(cases.iter().filter(|case| case["case"].contains(topic)).count(), count, "{topic}");
    }
    let faults = desk.run("coins score suite --csv -").table();
    assert!(faults.len() >= 25 && faults.iter().all(|fault| number(fault, "boards") >= 3.0), "{faults:?}");
}

#[test]
#[ignore = "a slow sweep"]
fn the_default_suite_is_the_committed_one_and_the_built_in_one() {
    let desk = Desk::new();
    desk.run("coins suite --out suite -j 3").exits(0);
    // The receipt holds every file's hash.
    assert_eq!(
        desk.read("suite/solverlab-receipt"),
        std::fs::read_to_string(project("fixtures/suite/solverlab-receipt")).unwrap()
    );
    let names =
        |rows: Vec<crate::support::Record>| rows.iter().map(|row| row["case"].clone()).collect::<Vec<_>>();
    assert_eq!(
        names(desk.run_with("judge --problem coins --csv - --", &[BINARY, "coins", "solve"]).table()),
        names(records(&desk.read("suite/manifest.csv")))
    );
}

#[test]
#[ignore = "a slow sweep"]
fn one_format_replaces_another_whole() {
    let desk = Desk::new();
    desk.run("coins suite --out Two-Coins --format kattis").exits(2).says("a-z and 0-9");
    desk.run("coins suite --out coins --format kattis --count 12").exits(0);
    assert!(desk.read("coins/problem.yaml").contains("uuid: "));
    assert_eq!(desk.list("coins/data/sample").len() + desk.list("coins/data/secret").len(), 24);
    desk.run("coins suite --out coins --format oj --count 12").exits(0);
    let others: Vec<String> = desk
        .list("coins")
        .into_iter()
        .filter(|name| !name.ends_with(".in") && !name.ends_with(".out"))
        .collect();
    assert_eq!(others, ["about", "solverlab-receipt"]);
}

#[test]
fn a_weak_suite_is_told_what_it_misses() {
    let desk = Desk::new();
    desk.write("weak/a.in", "1 2\r\noo\r\n");
    desk.run("coins score weak").exits(0).says("limit-nine").says("allows nine presses");
    desk.run("coins validate weak/a.in").exits(1).says("weak/a.in:1: column 4").says("carriage return");
}

#[test]
fn hardest_prints_a_board_of_the_depth_that_it_claims() {
    let desk = Desk::new();
    let ran = desk.run("coins hardest --size 7x9 --time 0.3").exits(0);
    assert!(ran.stdout.starts_with("7 9\n"));
    assert_eq!(
        format!("depth {}", desk.feed("coins solve --solver bfs --limit none", ran.stdout).ok()),
        ran.stderr
    );
}

#[test]
fn the_deep_fixtures_are_as_deep_as_their_names_say() {
    for entry in std::fs::read_dir(project("fixtures/deep")).unwrap() {
        let path = entry.unwrap().path().to_str().unwrap().to_owned();
        let depth = Desk::new().run_with("coins solve --solver bfs --limit none", &[&path]).ok();
        assert!(path.ends_with(&format!("-{}.in", depth.trim())), "{path}: {depth}");
    }
}
