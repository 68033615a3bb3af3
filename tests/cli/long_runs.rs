//! Shards, merging, spreadsheets and Ctrl-C.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::programs::assert_ends;
use crate::signals::{interrupted, is_busy, ticks};
use crate::support::{Desk, Ran, project, records, wait_until};

fn sharded(line: &str) -> Desk {
    let desk = Desk::new();
    desk.write("boards.in", desk.run("coins gen --family mixed --count 50").ok());
    (1..=3).for_each(|shard| drop(desk.run(&format!("{line} --shard {shard}/3 --csv {shard}.csv")).ok()));
    desk
}

/// A table as a European spreadsheet might save it, with columns reversed and added.
fn through_a_spreadsheet(csv: &str, delimiter: &str) -> Vec<u8> {
    let line = |(at, line): (usize, &str)| {
        let cells = line.split(',').rev().chain([if at == 0 { "Note" } else { "a; b" }]);
        let cell = |cell: &str| {
            if at == 0 {
                cell.to_uppercase()
            } else if cell.parse::<f64>().is_ok() {
                cell.replace('.', ",")
            } else {
                cell.to_owned()
            }
        };
        cells.map(|text| format!("\"{}\"", cell(text))).collect::<Vec<_>>().join(delimiter)
            + "\r\n"
            + delimiter
            + "\r\n"
    };
    let text = format!(
        "\u{feff}My results{delimiter}\r\n\r\n{}",
        csv.lines().enumerate().map(line).collect::<String>()
    );
    if delimiter == "\t" {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else {
        text.into_bytes()
    }
}

#[test]
#[ignore = "a slow sweep"]
fn merged_shards_are_the_unsharded_run_also_after_a_spreadsheet() {
    for line in [
        "bingo sim greedy random --games 100001 --verify",
        "bingo sim peek scan --games 2 --ties draw --seed 18446744073709551615",
        "coins stats --walls 0.25,0.6 --count 5000",
        "coins stats --count 1 --limit none",
        "coins stats boards.in",
        "coins check --family exhaustive --size 2x4",
        "bingo match scan greedy scan --games 1001",
    ] {
        let desk = sharded(line);
        desk.write("1.csv", through_a_spreadsheet(&desk.read("1.csv"), ";"));
        desk.write("3.csv", through_a_spreadsheet(&desk.read("3.csv"), "\t"));
        let [merged, whole] =
            ["merge 3.csv 1.csv 2.csv", line].map(|line| desk.run(&format!("{line} --csv -")).ok());
        assert_eq!(merged.lines().next(), whole.lines().next());
        let untimed = |csv: &str| {
            records(csv)
                .into_iter()
                .map(|mut row| (row.remove("ns_per_board").is_some(), row))
                .collect::<Vec<_>>()
        };
        assert_eq!(untimed(&merged), untimed(&whole), "{line}");
    }
}

#[test]
fn merge_names_what_does_not_fit() {
    let desk = sharded("coins stats --count 3000");
    desk.run("coins stats --count 3000 --shard 3/3 --seed 2 --csv seed.csv").exits(0);
    desk.run("coins stats --count 3000 --shard 3/4 --csv four.csv").exits(0);
    desk.run("coins check --count 3000 --shard 3/3 --csv check.csv").exits(0);
    desk.write("partial.csv", desk.read("3.csv").replace("complete", "partial"));
    desk.write("short.csv", desk.read("3.csv").trim_end().rsplit_once('\n').unwrap().0);
    for (last, cause) in [
        ("", "missing: 3/3"),
        ("3.csv 2.csv", "2.csv:2: shard 2/3 is repeated"),
        ("seed.csv", "seed.csv:2: seed is '2', but in 1.csv it is '1'"),
        ("four.csv", "one of 4 shards"),
        ("check.csv", "comes from `coins check`"),
        ("partial.csv", "partial.csv:2: shard 3/3 was interrupted"),
        ("short.csv", "but shard 3/3 has 1,000"),
        ("boards.in", "no header"),
    ] {
        desk.run(&format!("merge 1.csv 2.csv {last}")).exits(2).says(cause);
    }
}

#[test]
#[ignore = "waits for real processes"]
fn records_survive_a_spreadsheet() {
    let (desk, games) = (Desk::new(), std::fs::read_to_string(project("tests/data/games.csv")).unwrap());
    for delimiter in [";", "\t", ","] {
        desk.write("saved.csv", through_a_spreadsheet(&games, delimiter));
        assert_eq!(
            desk.run("bingo replay saved.csv --csv -").ok(),
            desk.run("bingo replay @tests/data/games.csv --csv -").ok()
        );
    }
}

#[test]
#[ignore = "a slow sweep"]
fn no_damage_to_a_table_makes_a_reader_panic() {
    let desk = Desk::new();
    let mut rng = solverlab::harness::Seed(1).rng(0);
    let pieces = [
        "",
        ",",
        "\"",
        "\n",
        "-1",
        "0",
        "1e308",
        "999999999999999",
        "18446744073709551615",
        "NaN",
        "\u{a0}",
        "%",
        "동",
        "\x1b",
    ];
    for (writer, reader) in [
        ("bingo sim scan scan --games 2 --lines 3 --record -", "bingo replay -"),
        ("bingo sim scan scan --games 9 --csv -", "merge -"),
        ("coins stats --count 9 --csv -", "merge -"),
        ("coins check --count 9 --csv -", "merge -"),
    ] {
        let table = desk.run(writer).ok();
        for _ in 0..150 {
            let mut cells: Vec<&str> = table
                .split_inclusive([',', ' ', '\n'])
                .flat_map(|cell| <[&str; 2]>::from(cell.split_at(cell.len() - 1)))
                .collect();
            for _ in 0..=rng.below(3) {
                let at = rng.below(cells.len());
                cells[at] = pieces[rng.below(pieces.len())];
            }
            let ran = desk.feed(reader, cells.concat());
            assert!(
                matches!(ran.code, Some(0..=2)) && !(ran.stdout + &ran.stderr).contains('\x1b'),
                "{}\n{}",
                cells.concat(),
                ran.stderr
            );
        }
    }
}

#[test]
fn endless_and_binary_input_is_refused() {
    for line in ["coins solve", "coins check", "coins score", "bingo replay", "merge"] {
        Desk::new().run(&format!("{line} /dev/zero")).exits(2).says("/dev/zero:1: this is a binary file");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "waits for real processes"]
fn ctrl_c_saves_what_is_finished_as_partial() {
    for line in [
        "bingo sim scan greedy --games 1e14",
        "bingo match scan greedy --games 1e14",
        "coins stats --count 1e14",
        "coins check --count 1e14",
    ] {
        let desk = Desk::new();
        interrupted(&desk, &format!("{line} --csv t.csv"), is_busy).exits(130).says("partial");
        let rows = records(&desk.read("t.csv"));
        assert!(
            rows.iter()
                .all(|row| row["status"] == "partial"
                    && row.get("games").or(row.get("boards")).unwrap() != "0")
        );
        assert_eq!((rows.is_empty(), desk.list("")), (false, vec!["t.csv".to_owned()]));
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "waits for real processes"]
fn a_hangup_ends_a_run_unless_it_is_under_nohup() {
    let start = |launcher: &str| {
        let mut command = std::process::Command::new("env");
        // Long enough to be signalled, yet it ends by itself if this test fails.
        command
            .args(["--default-signal=HUP", launcher, crate::support::BINARY])
            .args("coins stats --count 100M".split(' '));
        let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| is_busy(child.id()));
        kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
        child
    };
    assert_eq!(start("env").wait().unwrap().code(), Some(130));

    let mut survivor = start("nohup");
    let so_far = ticks(survivor.id());
    wait_until(|| ticks(survivor.id()) > so_far + 50 || survivor.try_wait().unwrap().is_some());
    survivor.kill().unwrap();
    assert_eq!(survivor.wait().unwrap().code(), None);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "a slow sweep"]
fn an_interrupted_suite_leaves_the_earlier_one_whole() {
    let desk = Desk::new();
    desk.run("coins suite --out suite --count 3").exits(0);
    let before = (desk.list("suite"), desk.read("suite/manifest.csv"));
    interrupted(&desk, "coins suite --out suite --count 1000", is_busy).exits(130);
    assert_eq!((desk.list("suite"), desk.read("suite/manifest.csv")), before);
}

#[test]
fn ctrl_c_ends_the_programs_and_keeps_the_verdicts_so_far() {
    let desk = Desk::with_case();
    desk.write("suite/z.in", "hang\n");
    desk.write("suite/z.ans", "3\n");
    desk.script(
        "program",
        &format!("grep -q hang || exec echo 3; sleep 600 & echo $! > '{}'; wait", desk.path("pid").display()),
    );
    let has_hung = |_| desk.path("pid").metadata().is_ok_and(|file| file.len() > 0);
    interrupted(&desk, "judge program --suite suite --time-limit 600 --csv t.csv -j 1 --allow .", has_hung)
        .exits(130);
    assert_ends(&desk, "pid");
    let rows = records(&desk.read("t.csv"));
    assert_eq!((rows.len(), &*rows[0]["verdict"], &*rows[0]["status"]), (1, "AC", "partial"));
}

#[test]
fn shards_of_files_merge_only_if_whole_and_of_the_same_boards() {
    let desk = Desk::new();
    let shard = |number: u32, seed: u32| {
        desk.write("boards", desk.run(&format!("coins gen --count 101 --seed {seed}")).ok());
        desk.run(&format!("coins stats boards --shard {number}/2 --csv {number}.csv")).exits(0);
    };
    shard(1, 1);
    shard(2, 2);
    desk.run("merge 1.csv 2.csv").exits(2).says("digest is");
    shard(2, 1);
    assert_eq!(desk.run("merge 1.csv 2.csv --csv -").ok(), desk.run("coins stats boards --csv -").ok());
    let rows: Vec<_> =
        desk.read("2.csv").lines().filter(|row| !row.starts_with("1,")).map(str::to_owned).collect();
    desk.write("2.csv", rows.join("\n"));
    desk.run("merge 1.csv 2.csv").exits(2).says("but shard 2/2 has 50");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_a_wait_for_input() {
    let desk = Desk::new();
    let (reader, mut kept_open) = std::io::pipe().unwrap();
    let mut child = desk.command("coins stats -", &[]).stdin(reader).stdout(Stdio::piped()).spawn().unwrap();
    // This is more than a pipe holds, so the command is reading by the time it is written.
    std::io::Write::write_all(&mut kept_open, "1 2\noo\n".repeat(50_000).as_bytes()).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    wait_until(|| child.try_wait().unwrap().is_some());
    Ran::from(child.wait_with_output().unwrap()).exits(130).says("[partial");
}

#[test]
fn ctrl_c_ends_a_compiler() {
    let desk = Desk::new();
    desk.write("a.c", "");
    desk.script("cc", "sleep 600 & echo $! > pid; wait");
    let has_hung = |_| desk.path("pid").metadata().is_ok_and(|file| file.len() > 0);
    interrupted(&desk, "judge --problem coins a.c --compiler ./cc", has_hung).exits(130);
    assert_ends(&desk, "pid");
}
