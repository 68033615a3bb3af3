use crate::support::{Desk, number, records};

#[test]
#[ignore = "a slow sweep"]
fn the_report_covers_every_family_and_pairing_and_keeps_to_its_own_folder() {
    let desk = Desk::new();
    desk.run("report --count 3000 --games 2000 --out out")
        .exits(0)
        .says("3,000 boards cross-checked, 0 mismatches");
    let checks = records(&desk.read("out/solvers.csv"));
    assert_eq!(checks.iter().map(|row| number(row, "boards")).sum::<f64>(), 4.0 * 3000.0);
    assert_eq!(
        records(&desk.read("out/answers.csv")).iter().map(|row| number(row, "boards")).sum::<f64>(),
        3000.0
    );
    assert_eq!(
        records(&desk.read("out/bench.csv"))
            .iter()
            .filter(|row| number(row, "ratio_low") < number(row, "ratio_high"))
            .count(),
        7 * 3
    );
    let games = records(&desk.read("out/bingo.csv"));
    assert_eq!(games.len(), 49);
    assert_eq!(games.iter().filter(|row| !row["exact_win_rate"].is_empty()).count(), 25);
    for row in games {
        let is_slow = row["first"] == "perfect" || row["second"] == "perfect";
        assert_eq!((&*row["games"], &*row["status"]), (if is_slow { "20" } else { "2000" }, "complete"));
    }

    let page = desk.read("out/index.html");
    assert!(
        ["Seed 1 ", "exact 82.175%", "href=\"bingo.csv\"", "<svg"].iter().all(|text| page.contains(text))
    );
    assert!(!page.replace("http://www.w3.org/2000/svg", "").contains("http"));

    desk.write("out/mine.txt", "mine");
    desk.run("report --out out").exits(2).says("out/mine.txt");
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        Desk::new().run(&format!("completions {shell}")).exits(0).says("hardest");
    }
}
