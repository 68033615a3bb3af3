use crate::support::Desk;

#[test]
fn a_bad_request_is_explained() {
    let desk = Desk::new();
    for (line, cause) in [
        ("coins solve missing.in", "cannot read missing.in"),
        ("coins solve --solver dfs", "bfs, bidirectional, bitset, idastar"),
        ("coins gen --family cave", "uniform, rim, maze"),
        ("coins gen --walls 1.5", "from 0 to 1"),
        ("coins gen --walls -0.1", "from 0 to 1"),
        ("coins gen --walls nan", "from 0 to 1"),
        ("coins gen --size 21x3", "from 1 to 20"),
        ("coins gen --size 1x1", "no room for two coins"),
        ("coins gen --size 2x2 --answer 9", "the deepest has 1"),
        ("coins gen --size 3x3 --family unsolvable", "every 3x3 board can be solved"),
        ("coins gen --size 9x9 --family exhaustive", "at most 36 cells"),
        ("coins check --shard 3/2", "K from 1 to N"),
        ("coins stats --count 1e14 --csv no/such/folder.csv", "cannot write no/such/folder.csv"),
        ("bingo sim random random --games 1e14 --record .", "cannot write ."),
        ("bingo sim random clever", "random, scan, greedy, weighted, peek"),
        ("bingo sim random peek --cards hidden", "needs --cards open"),
        ("bingo sim random random --ties caller", "needs --check call"),
        ("bingo sim random random --games 0", "at least 1"),
        ("report --out /dev/null/report", "cannot write"),
    ] {
        desk.run(line).exits(2).says(cause);
    }
    assert_eq!(desk.list(""), [""; 0]);
}

#[test]
#[ignore = "a slow sweep"]
fn an_engine_refuses_a_strategy_that_it_cannot_play() {
    Desk::new().run("bingo sim random optimal --engine simd").exits(2).says("cannot play optimal");
}

#[test]
fn a_bad_board_is_named_by_file_and_line_and_leaves_no_table() {
    let desk = Desk::new();
    desk.write("b.in", "1 2\noo\n2 3\no.o\n.x.\n");
    desk.write("old.csv", "old");
    for line in ["coins solve b.in", "coins check b.in --csv old.csv", "coins stats b.in --csv new.csv"] {
        desk.run(line).exits(2).says("b.in:5: stray character 'x' in column 2");
    }
    desk.run("coins check b.in --csv b.in").exits(2).says("would overwrite the input");
    assert_eq!((desk.list(""), desk.read("old.csv")), (vec!["b.in".into(), "old.csv".into()], "old".into()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let desk = Desk::new();
    for line in ["coins stats --count 9 --csv /dev/full", "bingo sim scan scan --games 9 --record /dev/full"]
    {
        desk.run(line).exits(2).says("No space left");
    }
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    assert_eq!(desk.command("coins gen", &[]).stdout(full).output().unwrap().status.code(), Some(2));
}

#[test]
fn no_output_overwrites_an_input_or_another_output() {
    let desk = Desk::with_case();
    desk.script("bot", "exit 1");
    desk.write("suite/sum.ANS", "3\n");
    let before = (desk.read("bot"), desk.read("suite/sum.out"));
    for (line, cause) in [
        ("bingo sim bot random --record bot", "--record would overwrite the input bot"),
        ("bingo match bot random --csv ./bot", "--csv would overwrite the input bot"),
        ("bingo play --against bot --forfeits bot", "--forfeits would overwrite the input bot"),
        ("bingo sim scan random --record t.csv --csv suite/../t.csv", "--record and --csv cannot"),
        ("bingo sim bot random --csv forfeits.log", "--csv and --forfeits cannot"),
        ("coins score suite --csv suite/sum.ANS", "--csv would overwrite the input suite/sum.ANS"),
        ("judge --problem coins --csv bot -- sh bot", "--csv would overwrite the input bot"),
        ("coins score suite --csv suite/sum.out", "--csv would overwrite the input suite/sum.out"),
        ("judge bot --suite suite --csv suite/sum.out", "--csv would overwrite the input suite/sum.out"),
    ] {
        desk.run(line).exits(2).says(cause);
    }
    assert_eq!((desk.read("bot"), desk.read("suite/sum.out")), before);
    assert_eq!(desk.list(""), ["bot", "suite"]);
}

#[test]
fn a_code_fence_is_passed_over_and_other_text_after_the_boards_is_named() {
    let desk = Desk::new();
    assert_eq!(desk.feed("coins solve", "```text\n1 2\noo\n```\n").ok(), "1\n");
    assert_eq!(desk.feed("coins solve", "```###\n#o#\n#o#\n###```\n").ok(), "-1\n");
    desk.feed("coins solve", "1 2\noo\n\no.x.o\n").exits(2).says("'x'");
    desk.feed("coins solve", "1 2\noo\n\n예제 출력 1\n1\n")
        .exits(2)
        .says("<stdin>:4: this text follows the last board");
}
