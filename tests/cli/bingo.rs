use crate::support::{Desk, Record, expected, number, project, records};

/// The flags and names of a row of `exact.csv`.
pub(crate) fn pairing(row: &Record) -> String {
    format!(
        "{} {} --lines {} --check {} --ties draw --csv -",
        row["first"], row["second"], row["lines"], row["check"]
    )
}

fn lands_within_four_standard_errors(engine: &str, games: u32) {
    let desk = Desk::new();
    for exact in expected("exact.csv") {
        let row =
            &desk.run(&format!("bingo sim {} --engine {engine} --games {games}", pairing(&exact))).table()[0];
        let games = f64::from(games);
        assert_eq!(number(row, "games"), games);
        for (count, chance) in [
            ("first_wins", "first_alone"),
            ("draws", "both"),
            ("both_finished", "both"),
            ("second_wins", "second_alone"),
        ] {
            let chance = number(&exact, chance);
            let error = (chance * (1.0 - chance) / games).sqrt();
            assert!(
                (number(row, count) / games - chance).abs() < 4.0 * error,
                "{count} of {row:?} against {exact:?}"
            );
        }
        // Lengths have a standard deviation under 2.
        assert!((number(row, "mean_calls") - number(&exact, "mean_calls")).abs() < 4.0 * 2.0 / games.sqrt());
    }
}

#[test]
#[ignore = "a slow sweep"]
fn simd_matches_the_exact_chances() {
    lands_within_four_standard_errors("simd", 500_001);
}

#[test]
#[ignore = "a slow sweep"]
fn simd_comes_near_the_exact_chances() {
    lands_within_four_standard_errors("simd", 50_001);
}

#[test]
#[ignore = "a slow sweep"]
fn bitboard_matches_the_exact_chances() {
    lands_within_four_standard_errors("bitboard", 100_003);
}

#[test]
#[ignore = "a slow sweep"]
fn plain_matches_the_exact_chances() {
    lands_within_four_standard_errors("plain", 10_000);
}

#[test]
#[ignore = "a slow sweep"]
fn peek_wins_as_often_as_in_a_separate_simulation() {
    let desk = Desk::new();
    let rate = |names| {
        number(&desk.run(&format!("bingo sim {names} --games 300k --csv -")).table()[0], "first_win_rate")
    };
    // The expected values are ±0.002, and four standard errors are under 0.004.
    assert!((rate("peek weighted") - 0.944).abs() < 0.006);
    assert!((1.0 - rate("weighted peek") - 0.677).abs() < 0.006);
}

#[test]
fn the_referee_agrees_with_the_reference_games() {
    let rulings = Desk::new().run("bingo replay @tests/data/games.csv --csv -").table();
    assert_eq!(rulings.len(), 500);
    for (ruling, game) in rulings.iter().zip(expected("games.csv")) {
        assert!(
            ["first_lines", "second_lines", "winner"].iter().all(|&column| ruling[column] == game[column])
        );
    }
}

#[test]
fn the_referee_names_what_is_wrong() {
    let desk = Desk::new();
    let games = std::fs::read_to_string(project("tests/data/games.csv")).unwrap();
    for (right, wrong, fault) in [
        (",7,5,first", ",7,5,second", "but it ends with lines 7 to 5, winner first"),
        (",7,5,first", ",7,4,first", "recorded as lines 7 to 4"),
        (",11 12 21", ",11 11 21", "11 has already been called"),
        (",11 12 21", ",11 26 21", "the call 26 is not from 1 to 25"),
        (" 8 16,7", ",7", "not over after its 20 calls"),
        (" 8 16,7", " 8 16 2,7", "over after 22 calls"),
        ("25 2 12", "25 2 2", "the first card does not hold 1 to 25"),
    ] {
        desk.write("games.csv", games.replacen(right, wrong, 1));
        desk.run("bingo replay games.csv").exits(1).says("games.csv:2: game 1").says(fault);
    }
}

#[test]
#[ignore = "a slow sweep"]
fn records_pass_the_referee_and_match_the_counts() {
    let desk = Desk::new();
    for engine in ["plain", "bitboard", "simd"] {
        for rules in ["", "--lines 1 --check call --ties caller", "--lines 12 --ties draw"] {
            let line = format!("bingo sim weighted random --games 333 --engine {engine} {rules} --csv -");
            let counts = desk.run(&format!("{line} --record games.csv")).ok();
            assert_eq!(counts, desk.run(&line).ok());
            let rulings = desk.run("bingo replay games.csv --csv -").table();
            let wins = rulings.iter().filter(|ruling| ruling["winner"] == "first").count();
            assert_eq!((rulings.len(), wins as f64), (333, number(&records(&counts)[0], "first_wins")));
        }
    }
}

#[test]
#[ignore = "a slow sweep"]
fn the_fast_engines_deal_uniformly() {
    for engine in ["bitboard", "simd"] {
        let games = Desk::new()
            .run(&format!("bingo sim scan greedy --games 50k --engine {engine} --record -"))
            .table();
        // Number against cell on each card, and cell against cell for the same number.
        let mut counts = [[[0.0; 25]; 25]; 3];
        for game in &games {
            let [first, second] = ["first_card", "second_card"].map(|card| {
                game[card].split(' ').map(|n| n.parse::<usize>().unwrap() - 1).collect::<Vec<_>>()
            });
            for cell in 0..25 {
                counts[0][cell][first[cell]] += 1.0;
                counts[1][cell][second[cell]] += 1.0;
                counts[2][cell][second.iter().position(|&n| n == first[cell]).unwrap()] += 1.0;
            }
        }
        for table in counts {
            // For permutations the statistic has mean 600 and deviation 35; allow four of those.
            let chi_squared: f64 =
                table.iter().flatten().map(|count: &f64| (count - 2000.0).powi(2) / 2000.0).sum();
            assert!((chi_squared - 600.0).abs() < 140.0, "{engine}: {chi_squared}");
        }
    }
}

#[test]
fn play_answers_a_one_digit_call_while_the_keyboard_stays_open() {
    let (keyboard, mut keys) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut keys, b"0\n").unwrap();
    let desk = Desk::new();
    let mut child =
        desk.command("bingo play", &[]).stdin(keyboard).stdout(std::process::Stdio::null()).spawn().unwrap();
    crate::support::wait_until(|| child.try_wait().unwrap().is_some());
    assert!(child.wait().unwrap().success());
}

#[test]
fn replay_heeds_a_rule_column_that_stands_alone() {
    let desk = Desk::new();
    let games = desk.run("bingo sim scan scan --lines 3 --games 5 --record -").ok();
    desk.feed("bingo replay -", games.replace(",check,ties", "").replace(",round,first", "")).exits(0);
}
