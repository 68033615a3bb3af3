//! Outside bots.

use crate::support::{Desk, Record, expected, number, records};

/// A bot that calls the lowest free number, after running `on_turn`. `$turns` counts this process's turns.
pub(crate) fn bot(on_turn: &str) -> Desk {
    let desk = Desk::new();
    desk.script(
        "bot",
        &format!(
            r#"turns=0
            while read -r kind last rest; do case $kind in
                bingo) echo ready;;
                game) called=' '; seed=$last;;
                other) saw_other=yes;;
                turn) turns=$((turns + 1)); called="$called$last "; n=1
                    while case $called in *" $n "*) true;; *) false;; esac; do n=$((n + 1)); done
                    {on_turn}
                    called="$called$n "; echo $n;;
            esac; done"#
        ),
    );
    desk
}

fn played(desk: &Desk, flags: &str) -> Record {
    desk.run(&format!("bingo match bot random --csv - {flags}")).table().remove(0)
}

#[test]
fn a_bot_plays_whole_legal_games_alike_for_any_workers() {
    let desk = bot("");
    assert_eq!(played(&desk, "--games 200 -j 1"), played(&desk, "--games 200 -j 3"));
    assert_eq!(
        desk.run("bingo sim bot bot --games 70 --record games.csv --csv -").table()[0]["second_forfeits"],
        "0"
    );
    desk.run("bingo replay games.csv").exits(0).says("70 games");
    assert_eq!(desk.list(""), ["bot", "games.csv"]);
}

#[test]
fn with_hidden_cards_a_bot_is_never_told_the_other() {
    let desk = bot(r#"test -z "$saw_other" || exit 1"#);
    assert_eq!(played(&desk, "--games 10 --cards hidden")["a_forfeits"], "0");
    assert_eq!(played(&desk, "--games 10 --cards open")["a_forfeits"], "10");
}

#[test]
#[ignore = "waits for real processes"]
fn a_bot_that_cannot_start_scores_nothing() {
    let desk = Desk::new();
    desk.script("silent", "cat > /dev/null");
    desk.script("broken", "echo no such module >&2; exit 1");
    desk.run("bingo match missing.py random --csv t.csv").exits(2).says("no such file");
    desk.run("bingo match silent random --time-limit 0.1 --csv t.csv")
        .exits(2)
        .says("no reply to 'bingo 1'")
        .says("flush");
    desk.run("bingo match broken random --csv t.csv")
        .exits(2)
        .says("exit code 1")
        .says("stderr: no such module");
    assert_eq!(desk.list(""), ["broken", "silent"]);
}

#[test]
#[ignore = "waits for real processes"]
fn a_fault_forfeits_that_game_alone_and_is_logged() {
    for (fault, reason) in [
        ("exit 9", "it stopped (exit code 9)"),
        ("n=26", "'26', not a number from 1 to 25"),
        ("n=1", "1 has already been called"),
        ("sleep 3", "and flush its output"),
        ("printf '%s\\n%s\\n' thinking $n | cat; continue", "more than one line"),
        ("yes | tr -d '\\n'", "over the output limit"),
    ] {
        // Turn 17 falls in each process's second game, so restarts make every other game a forfeit.
        let desk = bot(&format!("if [ $turns = 17 ]; then echo last words >&2; {fault}; fi"));
        let row = played(&desk, "--games 4 --lines 12 --time-limit 1 -j 1");
        assert_eq!((&*row["a_forfeits"], &*row["b_forfeits"]), ("2", "0"), "{fault}");
        assert_eq!(number(&row, "a_wins") + number(&row, "b_wins"), 2.0);
        let log = desk.read("forfeits.log");
        assert!(
            [reason, "> card ", "\n  < ", "stderr: last words"].iter().all(|text| log.contains(text)),
            "{log}"
        );
    }
}

#[test]
fn a_clean_sweep_has_a_bound_and_forfeits_have_their_own_column() {
    let desk = bot("exit 1");
    desk.run("bingo match random bot --games 20 --csv t.csv").exits(0).says("b forfeits").says("over +");
    let row = &records(&desk.read("t.csv"))[0];
    assert_eq!((&*row["a_wins"], &*row["b_forfeits"]), ("0", "20"));
    assert!(
        ["elo", "elo_low", "elo_high"]
            .iter()
            .all(|column| number(row, column).is_finite() && number(row, column) > 0.0)
    );
}

#[test]
#[ignore = "needs g++ and Python"]
fn the_shipped_bots_win_as_often_as_greedy() {
    let exact = expected("exact.csv").into_iter().find(|row| {
        [&row["lines"], &row["check"], &row["first"], &row["second"]] == ["5", "round", "greedy", "weighted"]
    });
    let chance = 1.0 - number(&exact.unwrap(), "second_alone");
    for bot in ["greedy.py", "greedy.cpp"] {
        let row = &Desk::new()
            .run(&format!("bingo sim @fixtures/bots/{bot} weighted --games 20k --csv -"))
            .table()[0];
        assert!(
            (number(row, "first_win_rate") - chance).abs() < 4.0 * (0.25f64 / 20_000.0).sqrt(),
            "{row:?}"
        );
    }
}

#[test]
fn only_the_forfeits_of_counted_games_are_logged() {
    let desk = bot("exit 1");
    let row = played(&desk, "--sprt 0,400 -j 4");
    assert_eq!(desk.read("forfeits.log").matches("forfeits deal").count() as f64, number(&row, "a_forfeits"));
}

#[test]
fn shards_with_other_limits_or_another_version_of_the_bot_do_not_merge() {
    let desk = bot("");
    desk.run("bingo sim bot random --games 4 --shard 1/2 --csv 1.csv").exits(0);
    desk.run("bingo sim bot random --games 4 --shard 2/2 --csv 2.csv --time-limit 9").exits(0);
    desk.run("merge 1.csv 2.csv").exits(2).says("time_limit_ms is '9000'");
    desk.run("bingo sim bot random --games 4 --shard 2/2 --csv 2.csv").exits(0);
    desk.run("merge 1.csv 2.csv").exits(0);
    desk.write("bot", desk.read("bot") + "\n# improved\n");
    desk.run("bingo sim bot random --games 4 --shard 2/2 --csv 2.csv").exits(0);
    desk.run("merge 1.csv 2.csv").exits(2).says("digest is 'sha256:");
}

#[test]
fn a_fault_between_games_is_logged_with_the_turn_before_it() {
    // With twelve lines to make, the first player's thirteenth turn is the last.
    let desk = bot("if [ $turns = 13 ]; then echo $n; exit 0; fi");
    desk.run("bingo sim bot random --games 2 --lines 12 -j 1")
        .exits(0)
        .says("deal 2")
        .says("in the game before");
    let log = desk.read("forfeits.log");
    let mut lines = log.lines().skip(1).map(str::trim);
    assert!(
        ["> turn ", "< ", "> game "].iter().all(|start| lines.next().unwrap().starts_with(start)),
        "{log}"
    );
}

#[test]
fn bots_with_arguments_are_rated_apart_and_a_hopeless_one_stops_the_run() {
    let desk = Desk::new();
    desk.script(
        "bot",
        "read -r _; echo ready; while read -r word _; do [ \"$word\" = turn ] && echo \"$1\"; done",
    );
    desk.run_with("bingo match --games 4 --html page.html random", &["bot 1", "bot <b>"])
        .exits(0)
        .says("rating (95%)");
    let page = desk.read("page.html");
    assert!(page.contains(">bot 1<") && !page.contains("<b>"));
    desk.run_with("bingo match --games 1M random", &["bot x"])
        .exits(2)
        .says("first 20 games was forfeited")
        .says("it replied 'x'");
}
