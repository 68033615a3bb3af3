//! Exact analysis, matches and playing.

use crate::bingo::pairing;
use crate::support::{Desk, expected, number};

#[test]
#[ignore = "a slow sweep"]
fn some_exact_values_match_to_nine_places() {
    exact_values_match(23);
}

#[test]
#[ignore = "a slow sweep"]
fn every_exact_value_matches_to_nine_places() {
    exact_values_match(1);
}

fn exact_values_match(step: usize) {
    let desk = Desk::new();
    for wanted in expected("exact.csv").into_iter().step_by(step) {
        let row = &desk.run(&format!("bingo exact {}", pairing(&wanted))).table()[0];
        // The expected lengths have eight places.
        for (column, tolerance) in
            [("first_alone", 1e-9), ("both", 1e-9), ("second_alone", 1e-9), ("mean_calls", 1e-8)]
        {
            assert!((number(row, column) - number(&wanted, column)).abs() < tolerance, "{column} of {row:?}");
        }
    }
}

#[test]
#[ignore = "a slow sweep"]
fn the_game_and_best_responses_have_their_known_values() {
    let desk = Desk::new();
    for (flags, values) in [
        ("", [0.588_280_961_8, 0.411_719_038_2]),
        ("--against optimal", [0.588_280_961_8, 0.411_719_038_2]),
        ("--against random", [0.997_013_878_9, 0.939_418_304_5]),
        ("--against greedy", [0.757_320_815_3, 0.589_925_733_6]),
    ] {
        let rows = desk.run(&format!("bingo solve {flags} --csv -")).table();
        assert_eq!(rows.len(), 2);
        for (row, value) in rows.iter().zip(values) {
            assert!(
                ["win_rate", "lower_bound", "upper_bound"]
                    .iter()
                    .all(|column| (number(row, column) - value).abs() < 1e-9),
                "{row:?}"
            );
        }
    }
}

#[test]
#[ignore = "a slow sweep"]
fn optimal_plays_the_value_under_other_rules_too() {
    let desk = Desk::new();
    for rules in ["--lines 5", "--lines 1 --check call --ties caller", "--lines 3 --ties draw", "--lines 12"]
    {
        let value = number(&desk.run(&format!("bingo solve {rules} --csv -")).table()[0], "win_rate");
        let exact = &desk.run(&format!("bingo exact optimal optimal {rules} --csv -")).table()[0];
        assert!((number(exact, "first_win_rate") + number(exact, "draw_rate") / 2.0 - value).abs() < 1e-9);
        desk.run(&format!("bingo sim optimal optimal {rules} --games 200k --verify"))
            .exits(0)
            .says("they agree");
    }
}

#[test]
fn what_has_no_exact_answer_says_why() {
    let desk = Desk::new();
    desk.run("bingo exact peek random").exits(2).says("looks at the other card");
    desk.run("bingo sim random peek --verify").exits(2).says("no exact answer for peek");
    desk.run("bingo solve --against @fixtures/bots/greedy.py").exits(2).says("an outside bot");
}

#[test]
#[ignore = "a slow sweep"]
fn a_round_robin_agrees_with_the_exact_chances() {
    let (desk, exact) = (Desk::new(), expected("exact.csv"));
    let first_wins = |first: &str, second: &str| {
        let row = exact.iter().find(|row| {
            [&row["lines"], &row["check"], &row["first"], &row["second"]] == ["5", "round", first, second]
        });
        1.0 - number(row.unwrap(), "second_alone")
    };
    let rows = desk.run("bingo match weighted greedy random --games 400k --csv -").table();
    assert_eq!(rows.len(), 3);
    for row in rows {
        let score = (first_wins(&row["a"], &row["b"]) + 1.0 - first_wins(&row["b"], &row["a"])) / 2.0;
        // The 95% bounds, widened to four standard errors.
        let (elo, reach) =
            (400.0 * (score / (1.0 - score)).log10(), number(&row, "elo_high") - number(&row, "elo_low"));
        assert!((number(&row, "elo") - elo).abs() < reach, "{row:?}");
        assert_eq!(number(&row, "a_wins") + number(&row, "b_wins"), 400_000.0);
    }
}

#[test]
fn both_games_of_a_pair_have_the_same_deal() {
    // These two are deterministic or draw alike, so against themselves each deal is won once by each.
    for name in ["scan", "peek"] {
        assert_eq!(
            Desk::new().run(&format!("bingo match {name} {name} --games 2000 --csv -")).table()[0]["pairs_2"],
            "1000"
        );
    }
}

#[test]
#[ignore = "a slow sweep"]
fn a_sequential_test_stops_at_the_same_game_for_any_workers() {
    let desk = Desk::new();
    for (players, decision) in [("weighted greedy", "high"), ("scan weighted", "low")] {
        let run = |jobs| {
            desk.run(&format!("bingo match {players} --sprt -1,3 --csv - -j {jobs}")).table().remove(0)
        };
        assert_eq!(run(1), run(4));
        assert_eq!(run(1)["decision"], decision);
        assert!(number(&run(1), "games") < 20_000.0);
    }
}

#[test]
#[ignore = "a slow sweep"]
fn a_person_can_play_a_game_through_and_have_it_refereed() {
    let desk = Desk::new();
    let calls: String = (1..=25).map(|number| format!("{number}\r\n")).collect();
    let ran = desk
        .feed(
            "bingo play --seed 3 --cards hidden --hint --record game.csv",
            format!("x\n26\n\n7\n7\n{calls}"),
        )
        .exits(0);
    let ran = ran
        .says("'x' is not a number")
        .says("26 is not on the cards")
        .says("7 has already been called")
        .says("The AI called");
    ran.says("chance of winning is 99.7%").says("Saved the game");
    desk.run("bingo replay game.csv").exits(0).says("1 game:");
}

#[test]
fn zero_or_the_end_of_input_quits_and_hidden_cards_stay_hidden() {
    let desk = Desk::new();
    for input in ["5\n0\n6\n", "5", ""] {
        desk.feed("bingo play --cards hidden --record game.csv", input)
            .exits(0)
            .says("You quit.")
            .says("?   ?   ?   ?   ?");
    }
    assert_eq!(desk.list(""), [""; 0]);
}
