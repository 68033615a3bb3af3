//! `--resume`.

use rustix::process::Signal;

use crate::signals::{interrupted, is_busy, signalled};
use crate::support::{Desk, Record, number, records};

fn untimed(table: &str) -> Vec<Record> {
    let mut rows = records(table);
    rows.iter_mut().for_each(|row| drop(row.remove("ns_per_board")));
    rows
}

/// Leaves `t.csv` as an interruption after the first third of a run would: that third is shard 1/3.
fn first_third(desk: &Desk, line: &str) {
    let shard = desk.run(&format!("{line} --shard 1/3 --csv -")).ok();
    desk.write("t.csv", shard.replace("1,3,complete", "1,1,partial").replace("complete,1,3", "partial,1,1"));
}

#[test]
#[ignore = "a slow sweep"]
fn a_resumed_run_ends_with_the_counts_of_an_unbroken_one() {
    for line in [
        "coins check --family mixed --count 1000",
        "coins stats --walls 0.2,0.6 --count 5000",
        "bingo sim greedy random --games 100001",
        "bingo match scan peek random --games 3001",
    ] {
        let desk = Desk::new();
        let whole = untimed(&desk.run(&format!("{line} --csv -")).ok());
        first_third(&desk, line);
        // The second time, there is nothing left to do.
        for _ in 0..2 {
            desk.run(&format!("{line} --csv t.csv --resume")).exits(0).says("Resuming from t.csv");
            assert_eq!(untimed(&desk.read("t.csv")), whole, "{line}");
        }
    }
}

#[test]
fn files_are_resumed_only_if_the_boards_counted_are_the_same() {
    let desk = Desk::new();
    let boards = desk.run("coins gen --size 5x5 --count 1500").ok();
    let line = "coins stats boards --shard 2/2 --csv t.csv";
    desk.write("boards", boards.clone() + "a slip");
    desk.run(line).exits(2).says("t.partial.csv");
    desk.write("boards", "1 2\noo\n".to_owned() + &boards);
    desk.run(&format!("{line} --resume")).exits(2).says("digest is").says("has changed");
    desk.write("boards", &boards);
    desk.run(&format!("{line} --resume")).exits(0).says("with 512 done");
    assert_eq!(desk.read("t.csv"), desk.run("coins stats boards --shard 2/2 --csv -").ok());
    assert_eq!(desk.list(""), ["boards", "t.csv"]);
}

#[test]
fn other_settings_are_refused_by_name() {
    let desk = Desk::new();
    first_third(&desk, "coins stats --walls 0.2,0.6 --count 900");
    let before = desk.read("t.csv");
    for (line, cause) in [
        (
            "coins stats --walls 0.2,0.6 --count 900 --seed 2",
            "t.csv:2: seed is '1', but in this run it is '2'",
        ),
        ("coins stats --walls 0.2,0.6 --count 901", "count is '900'"),
        ("coins stats --walls 0.2 --count 900", "walls is '0.6'"),
        ("coins stats --walls 0.2,0.6,0.7 --count 900", "it is '0.7'"),
        ("coins stats --walls 0.2,0.6 --count 900 --shard 1/2", "shard is '1/1'"),
        ("bingo sim scan scan", "not a table of `bingo sim`"),
    ] {
        desk.run(&format!("{line} --csv t.csv --resume")).exits(2).says(cause);
    }
    assert_eq!(desk.read("t.csv"), before);
    desk.run("coins stats --resume --csv -").exits(2).says("ordinary file");
    desk.run("coins stats --count 9 --resume --csv new.csv").exits(0).says("from the beginning");
}

#[test]
fn another_version_of_a_bot_is_refused() {
    let desk = crate::bots::bot("");
    first_third(&desk, "bingo match bot random --games 12");
    desk.write("bot", desk.read("bot") + "\n# improved\n");
    desk.run("bingo match bot random --games 12 --csv t.csv --resume")
        .exits(2)
        .says("a program or an input file has changed");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "waits for real processes"]
fn a_killed_run_goes_on_from_its_checkpoint() {
    let desk = Desk::new();
    let line = "bingo sim scan greedy --games 1e14 -j 1 --csv t.csv --resume";
    signalled(&desk, line, Signal::KILL, |_| desk.path("t.partial.csv").exists());
    let checkpoint = number(&records(&desk.read("t.partial.csv"))[0], "games");
    interrupted(&desk, line, is_busy).exits(130).says("Resuming from t.partial.csv");
    assert!(checkpoint > 0.0 && number(&records(&desk.read("t.csv"))[0], "games") > checkpoint);
    assert_eq!(desk.list(""), ["t.csv"]);
}
