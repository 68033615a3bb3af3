//! The commands, flags and CSV columns of each release, kept in `tests/released`. Edit a list only for a break
//! that the changelog declares.

use std::fs;

use crate::support::{Desk, project};

/// The list of this name from every release.
fn lists(name: &str) -> Vec<String> {
    let releases = fs::read_dir(project("tests/released")).unwrap();
    let lists: Vec<String> =
        releases.map(|release| fs::read_to_string(release.unwrap().path().join(name)).unwrap()).collect();
    assert!(!lists.is_empty());
    lists
}

/// Those of `flags` that a command does not take.
fn lost_flags<'a>(command: &str, flags: &'a str) -> Vec<&'a str> {
    let help = Desk::new().run(&format!("{command} --help")).ok();
    let declarations = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
    let taken: Vec<&str> =
        declarations.filter_map(|line| line.split(' ').find(|word| word.starts_with("--"))).collect();
    flags.split_whitespace().filter(|flag| !taken.contains(flag)).collect()
}

/// Those of `columns` that a table does not have.
fn lost_columns<'a>(table: &str, columns: &'a str) -> Vec<&'a str> {
    let header: Vec<&str> = table.lines().next().unwrap().split(',').collect();
    columns.split(',').filter(|column| !header.contains(column)).collect()
}

#[test]
fn every_released_command_takes_its_flags() {
    for list in lists("flags.txt") {
        for line in list.lines() {
            let (command, flags) = line.split_once(':').unwrap();
            assert_eq!(lost_flags(command, flags), [""; 0], "{command}");
        }
    }
}

#[test]
#[ignore = "a slow sweep"]
fn every_released_call_gives_its_columns() {
    let desk = Desk::new();
    desk.write("board.in", "1 2\noo\n");
    desk.write("suite/1.in", "1 2\noo\n");
    desk.write("suite/1.ans", "1\n");
    desk.script("right", "echo 1");
    desk.script("wrong", "echo 2");
    desk.script("check", r#"cmp -s "$2" "$3""#);
    desk.run("coins stats --count 9 --csv shard.csv").exits(0);
    desk.run("bingo sim greedy random --games 1 --record one-game.csv").exits(0);
    for list in lists("tables.txt") {
        for entry in list.split("\n\n") {
            let (call, columns) = entry.trim_end().split_once('\n').unwrap();
            // A call that ends in a dash has chosen its own table.
            let table_flag = if call.ends_with(" -") { "" } else { "--csv -" };
            let table = desk.run(&format!("{call} {table_flag}")).ok();
            assert_eq!(lost_columns(&table, columns), [""; 0], "{call}");
        }
    }
}

#[test]
fn a_lost_flag_or_column_is_noticed() {
    assert_eq!(lost_flags("coins gen", "--size --siz --games"), ["--siz", "--games"]);
    assert_eq!(lost_columns("boards,share\n1,answer\n", "answer,boards,board"), ["answer", "board"]);
}
