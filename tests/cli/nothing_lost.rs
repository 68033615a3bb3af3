//! What has been found or finished outlives whatever happens next.

use rustix::process::Signal;

use crate::signals::{interrupted, is_busy, signalled};
use crate::support::{Desk, records};

/// A desk where `wrong` fails on the generator's first input, and `right` runs `later` on any shorter one.
fn failing_at_once(later: &str) -> Desk {
    let desk = Desk::new();
    desk.script("gen", r#"if [ "$1" = 1 ]; then echo long input; else echo x; fi"#);
    desk.script("wrong", "echo 0");
    desk.script(
        "right",
        &format!(
            "read -r line; if [ \"$line\" != 'long input' ]; then cd '{}'; {later}; fi; echo 1",
            desk.path("").display()
        ),
    );
    desk
}

#[test]
fn a_counterexample_outlives_a_reference_that_crashes_later() {
    let desk = failing_at_once("exit 3");
    desk.run("stress wrong --gen gen --ref right --count 9")
        .exits(1)
        .says("Saved")
        .says("the reference right failed (exit code 3)");
    assert_eq!([desk.read("counterexample.in"), desk.read("counterexample.ans")], ["long input\n", "1\n"]);
}

#[test]
fn a_counterexample_is_on_disk_before_shrinking_starts() {
    let desk = failing_at_once("sleep 5");
    signalled(&desk, "stress wrong --gen gen --ref right -j 1", Signal::KILL, |_| {
        desk.path("counterexample.ans").exists()
    });
    assert_eq!(desk.read("counterexample.in"), "long input\n");
}

#[test]
fn a_case_that_cannot_be_read_is_found_before_the_run() {
    let desk = Desk::with_case();
    desk.script("program", "echo 3");
    desk.write("suite/z.ans", "3");
    std::os::unix::fs::symlink("nowhere", desk.path("suite/z.in")).unwrap();
    assert_eq!(desk.run("judge program --suite suite").exits(2).says("cannot read suite/z.in").stdout, "");
}

#[test]
fn verdicts_are_printed_before_a_later_error() {
    let desk = Desk::with_case();
    desk.write("suite/z.in", "1 2");
    desk.write("suite/z.ans", "3");
    desk.write("t.csv", "earlier");
    desk.script("program", &format!("rm '{}'; echo 3", desk.path("suite/z.in").display()));
    desk.run("judge program --suite suite -j 1 --csv t.csv --allow .")
        .exits(2)
        .says("1 of 1 accepted [partial: stopped early]")
        .says("cannot read suite/z.in");
    assert_eq!((desk.read("t.csv"), records(&desk.read("t.partial.csv")).len()), ("earlier".to_owned(), 1));

    desk.write("boards", "1 2\noo\n".repeat(300) + "1 2\nox\n");
    desk.run("coins stats boards").exits(2).says("256 boards").says("boards:602: stray");
}

#[test]
#[cfg(target_os = "linux")]
fn results_are_printed_although_the_disk_is_full() {
    let desk = Desk::with_case();
    desk.script("program", "echo 3");
    desk.write("board", "1 2\noo\n");
    desk.run("coins stats --count 9 --csv shard.csv").exits(0);
    for (line, result) in [
        ("bingo sim scan scan --games 9 --csv", "first (scan) wins"),
        ("bingo sim scan scan --games 9 --record", "first (scan) wins"),
        ("bingo match scan scan --games 8 --csv", "Elo of a"),
        ("bingo replay @fixtures/games/random.csv --csv", "100 games"),
        ("coins check --count 9 --csv", "All solvers agree"),
        ("coins stats --count 9 --csv", "9 boards"),
        ("coins score board --csv", "faults exposed"),
        ("judge program --suite suite --csv", "1 of 1 accepted"),
        ("merge shard.csv --csv", "1 shard"),
    ] {
        desk.run(&format!("{line} /dev/full")).exits(2).says(result).says("No space left");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "waits for real processes"]
fn a_partial_result_goes_beside_a_complete_one() {
    let desk = Desk::with_case();
    desk.run("bingo sim scan scan --games 9 --csv t.csv --record games.csv").exits(0);
    let before = [desk.read("t.csv"), desk.read("games.csv")];
    interrupted(&desk, "bingo sim scan scan --games 1e14 --csv t.csv --record games.csv", is_busy)
        .exits(130)
        .says("is in t.partial.csv")
        .says("is in games.partial.csv");
    assert_eq!(records(&desk.read("t.partial.csv"))[0]["status"], "partial");
    desk.run("bingo replay games.partial.csv").exits(0);

    desk.script("slow", &format!("touch '{}'; sleep 600", desk.path("started").display()));
    interrupted(&desk, "judge slow --suite suite --time-limit 600 --csv t.csv --allow .", |_| {
        desk.path("started").exists()
    })
    .exits(130);
    assert_eq!([desk.read("t.csv"), desk.read("games.csv")], before);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "a slow sweep"]
fn a_partial_report_goes_beside_a_complete_one() {
    let desk = Desk::new();
    desk.run("report --count 100 --games 100 --out out").exits(0);
    let before = desk.read("out/solverlab-receipt");
    interrupted(&desk, "report --count 1e12 --out out", |pid| crate::signals::ticks(pid) > 500)
        .exits(130)
        .says("out.partial");
    assert_eq!(desk.read("out/solverlab-receipt"), before);
    assert!(desk.read("out.partial/solvers.csv").contains("partial"));
}

#[test]
#[cfg(target_os = "linux")]
fn the_drafts_of_a_killed_run_are_cleared_by_the_next() {
    let desk = Desk::new();
    let line = "bingo sim scan scan --csv t.csv --record games.csv --games";
    signalled(&desk, &format!("{line} 1e14"), Signal::KILL, is_busy);
    assert!(desk.list("").iter().any(|name| name.starts_with(".solverlab-")));
    desk.run(&format!("{line} 1")).exits(0);
    assert_eq!(desk.list(""), ["games.csv", "t.csv"]);
}
