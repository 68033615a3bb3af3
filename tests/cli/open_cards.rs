//! Bingo with open cards: deals, perfect play and reviews.

use std::fs;

use crate::support::{Desk, expected, number, project, records};

#[test]
#[ignore = "a slow sweep"]
fn deals_match_the_expected_winners_and_openings_under_every_rule() {
    let found = Desk::new().run("bingo deals @tests/data/open-deals.csv --per-deal").table();
    let expected = expected("open-deals.csv");
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(&expected) {
        assert!(expected.iter().all(|(column, value)| found[column] == *value), "{found:?}");
    }
}

#[test]
#[ignore = "a slow sweep"]
fn all_three_solvers_agree_on_a_deal_of_each_rule_set() {
    let row =
        &Desk::new().run("bingo deals @tests/data/open-deals.csv --shard 1/12 --verify --csv -").table()[0];
    assert_eq!((&*row["deals"], &*row["solvers"], &*row["mismatches"]), ("10", "3", "0"));
}

#[test]
#[ignore = "a slow sweep"]
fn a_review_matches_the_expected_winner_after_every_call() {
    let desk = Desk::new();
    let games = fs::read_to_string(project("tests/data/games.csv")).unwrap();
    desk.write("games.csv", games.lines().take(101).collect::<Vec<_>>().join("\n"));
    let calls = desk.run("bingo review games.csv --csv -").table();
    let letter = |winner: &String| winner[..1].to_uppercase();
    let found: Vec<String> = calls
        .chunk_by(|a, b| a["game"] == b["game"])
        .map(|game| game.iter().map(|call| letter(&call["winner_after"])).collect())
        .collect();
    let expected: Vec<String> =
        expected("open-review.csv").iter().map(|game| game["winner_after_each_call"].clone()).collect();
    assert_eq!(found, expected);

    let blunder = calls.iter().find(|call| call["winner_before"] != call["winner_after"]).unwrap();
    desk.run(&format!("bingo review games.csv --game {}", blunder["game"]))
        .exits(0)
        .says(&format!("[{}]", blunder["number"]))
        .says(&format!("would have held: {}", blunder["holding_calls"]));
    desk.run("bingo review games.csv --game 101").exits(2).says("no game 101");
}

#[test]
#[ignore = "a slow sweep"]
fn shards_and_a_resumed_run_add_up_to_the_whole() {
    let desk = Desk::new();
    desk.run("bingo deals --count 9 --lines 1 --check call --ties caller --per-deal --csv listed.csv").ok();
    for deals in ["--count 9 --lines 1 --check call --ties caller", "listed.csv"] {
        for shard in 1..=2 {
            desk.run(&format!("bingo deals {deals} --shard {shard}/2 --csv {shard}.csv")).ok();
        }
        let whole = desk.run(&format!("bingo deals {deals} --csv -")).ok();
        assert_eq!(desk.run("merge 2.csv 1.csv --csv -").ok(), whole);

        let (header, row) = whole.split_once('\n').unwrap();
        let settings = row.splitn(5, ',').last().unwrap().replace("complete", "partial");
        // The results of the first four are made up, to show that they are kept.
        desk.write("resumed.partial.csv", format!("{header}\n4,0,0,4,{settings}"));
        desk.run(&format!("bingo deals {deals} --csv resumed.csv --resume")).ok();
        let resumed = &records(&desk.read("resumed.csv"))[0];
        assert_eq!((&*resumed["deals"], &*resumed["draws"]), ("9", "4"));
    }
}

#[test]
#[ignore = "a slow sweep"]
fn perfect_never_blunders_and_a_review_counts_the_others_by_name() {
    let desk = Desk::new();
    for rules in ["", "--ties draw", "--check call --ties caller --lines 3"] {
        desk.run(&format!("bingo match perfect weighted --games 16 --record games.csv {rules}")).ok();
        desk.run("bingo replay games.csv").exits(0).says("16 games");
        let calls = desk.run("bingo review games.csv --csv -").table();
        let blunderers: Vec<_> =
            calls.iter().filter(|call| call["winner_before"] != call["winner_after"]).collect();
        assert!(
            !blunderers.is_empty() && blunderers.iter().all(|call| call["player"] == "weighted"),
            "{rules}"
        );
    }
    desk.run("bingo review games.csv").exits(0).says("weighted as second");
    desk.run("bingo sim perfect random --cards hidden").exits(2).says("--cards open");
}

#[test]
#[ignore = "a slow sweep"]
fn perfect_invites_mistakes_from_the_lost_seat() {
    // The rates are those of leaving the fewest winning replies, less two standard errors of 400 games.
    for (first, least) in [("random", 0.99), ("weighted", 0.867), ("peek", 0.358)] {
        let row = &Desk::new().run(&format!("bingo sim {first} perfect --games 1000 --csv -")).table()[0];
        assert!(number(row, "second_wins") >= 1000.0 * least, "{row:?}");
    }
}

#[test]
#[ignore = "a slow sweep"]
fn the_search_finds_a_deal_for_the_second_player_where_there_are_some() {
    let desk = Desk::new();
    desk.run("bingo deals --search 600 --check call --ties caller --csv found.csv")
        .exits(0)
        .says("wins this one");
    assert_eq!(desk.run("bingo deals found.csv --csv -").table()[0]["second_wins"], "1");
}

#[test]
fn a_bad_deal_is_named_with_its_line_and_hidden_cards_are_sent_elsewhere() {
    let desk = Desk::new();
    desk.write("deals.csv", "first_card,second_card\n1 2 3,4 5 6\n");
    desk.run("bingo deals deals.csv --csv out.csv")
        .exits(2)
        .says("deals.csv:2: the first card does not hold");
    assert_eq!(desk.list(""), ["deals.csv"]);
    desk.run("bingo deals --cards hidden").exits(2).says("bingo solve");
}

#[test]
#[ignore = "a slow sweep"]
fn an_open_hint_lists_the_calls_that_hold() {
    let desk = Desk::new();
    desk.feed("bingo play --seed 1 --hint", "0\n").exits(0).says("you win, whatever you call now");
    let calls: String = (1..=25).map(|call| format!("{call}\n")).collect();
    desk.feed("bingo play --seed 1 --hint --against perfect", calls)
        .exits(0)
        .says("by calling one of")
        .says("every call loses");
}

#[test]
#[ignore = "a slow sweep"]
fn bench_times_the_solvers_of_a_deal() {
    let rows = Desk::new().run("bench words vectors --count 1 --time 0.01 --csv -").table();
    assert_eq!((&*rows[1]["group"], &*rows[1]["solved"]), ("deals", "1"));
}

#[test]
fn flags_for_programs_are_refused_where_deals_are_timed() {
    Desk::new().run("bench words vectors --time-limit 1").exits(2).says("only --count and --seed");
}

#[test]
fn deals_from_a_pipe_are_neither_sharded_nor_resumed() {
    for flags in ["--shard 1/2", "--resume --csv out.csv"] {
        Desk::new().feed(&format!("bingo deals - {flags}"), "").exits(2).says("must be an ordinary file");
    }
}
