//! Files that releases wrote, kept in `tests/stored`. Never write them again: every later release must open them.

use std::fs;
use std::path::PathBuf;

use crate::support::{BINARY, Desk, Record, project, records};

/// For each release, a desk with a copy of its files.
fn releases() -> Vec<Desk> {
    let paths = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let copied = |release: PathBuf| {
        let desk = Desk::new();
        for file in walkdir::WalkDir::new(&release)
            .into_iter()
            .map(|entry| entry.unwrap().into_path())
            .filter(|path| path.is_file())
        {
            let name = file.strip_prefix(&release).unwrap().to_str().unwrap();
            desk.write(name, fs::read(&file).unwrap());
            fs::set_permissions(desk.path(name), file.metadata().unwrap().permissions()).unwrap();
        }
        desk
    };
    let desks: Vec<_> = paths(project("tests/stored").into()).map(copied).collect();
    assert!(!desks.is_empty());
    desks
}

/// Those that have a sample of this name. A release keeps samples only of the formats that it changed.
fn releases_with(sample: &str) -> Vec<Desk> {
    let desks: Vec<_> = releases().into_iter().filter(|desk| desk.path(sample).exists()).collect();
    assert!(!desks.is_empty());
    desks
}

#[test]
fn a_stored_benchmark_serves_as_a_baseline() {
    for desk in releases_with("bench.csv") {
        desk.run("bench bfs idastar --time 0.01 --baseline bench.csv").exits(0).says("Since the saved run");
    }
}

#[test]
fn a_stored_checkpoint_is_resumed() {
    for desk in releases_with("resumed.partial.csv") {
        desk.run("bingo sim greedy random --games 3000 --csv resumed.csv --resume")
            .exits(0)
            .says("with 1,000 done");
        assert_eq!(records(&desk.read("resumed.csv"))[0]["games"], "3000");
    }
}

#[test]
fn a_stored_checkpoint_of_a_program_with_a_data_file_is_resumed() {
    let scored = "bench ./solver --gen ./gen --maximize --count 10 --csv some-scores.csv --resume";
    let played = "bingo sim ./bot random --games 200 --csv some-games.csv --resume";
    for desk in releases_with("pause.txt") {
        let done = |table, column| format!("with {} done", records(&desk.read(table))[0][column]);
        let (cases_done, games_done) = (done("some-scores.csv", "cases"), done("some-games.csv", "games"));
        desk.run(scored).exits(0).says(&cases_done).says("16.500");
        desk.run(played).exits(0).says(&games_done).says("200 games");

        desk.write("factor.txt", "4\n");
        desk.write("pause.txt", "0\n");
        desk.run(scored).exits(2).says("digest");
        desk.run(played).exits(2).says("digest");
    }
}

#[test]
fn a_stored_table_of_scores_merges_to_itself() {
    for desk in releases_with("scores.csv") {
        let merged = desk.run("merge scores.csv --csv -").table();
        let stored = records(&desk.read("scores.csv"));
        assert_eq!(merged.len(), stored.len());
        for (now, then) in merged.iter().zip(&stored) {
            assert!(
                now.iter().all(|(column, value)| column == "format" || *value == then[column]),
                "{now:?}"
            );
        }
    }
}

#[test]
fn stored_shards_merge_to_what_they_did() {
    for desk in releases_with("check-1.csv") {
        let files = desk.list("");
        let runs: Vec<&str> = files.iter().filter_map(|name| name.strip_suffix("-1.csv")).collect();
        assert!(!runs.is_empty());
        for run in runs {
            let merged = desk.run(&format!("merge {run}-1.csv {run}-2.csv --csv -")).table();
            let stored = records(&desk.read(&format!("{run}.csv")));
            assert_eq!(merged.len(), stored.len(), "{run}");
            for (mut now, then) in merged.into_iter().zip(stored) {
                now.retain(|column, _| then.contains_key(column));
                assert_eq!(now, then, "{run}");
            }
        }
    }
}

#[test]
fn stored_games_replay_under_their_own_rules() {
    for desk in releases_with("games.csv") {
        let winners =
            |games: Vec<Record>| -> Vec<_> { games.iter().map(|game| game["winner"].clone()).collect() };
        let replayed = desk.run("bingo replay games.csv --csv -").table();
        assert_eq!(winners(replayed), winners(records(&desk.read("games.csv"))));
    }
}

#[test]
#[ignore = "a slow sweep"]
fn a_stored_suite_is_judged_whole_and_known_as_our_own() {
    for desk in releases_with("suite") {
        let verdicts = desk.run_with("judge --suite suite --csv - --", &[BINARY, "coins", "solve"]).table();
        assert_eq!(verdicts.len(), records(&desk.read("suite/manifest.csv")).len());
        desk.run("coins suite --count 3 --out suite").ok();
    }
}

#[test]
fn a_stored_shape_takes_the_input_that_it_did() {
    for desk in releases_with("graph.shape") {
        desk.run("shape check graph.shape graph.in").ok();
        desk.write("loop.in", desk.read("graph.in").replace("2 1 0.5", "2 2 0.5"));
        desk.run("shape check graph.shape loop.in").exits(1);
    }
}

#[test]
#[ignore = "a slow sweep"]
fn a_stored_match_record_keeps_its_names() {
    for desk in releases_with("named-games.csv") {
        desk.run("bingo replay named-games.csv").ok();
        desk.run("bingo review named-games.csv").exits(0).says("greedy as second");
    }
}

#[test]
fn a_stored_suite_of_any_problem_is_judged_whole_and_known_as_our_own() {
    for desk in releases_with("any-suite") {
        desk.script("first", "head -1");
        desk.write("n.shape", "n: 1..9\n");
        desk.run("judge first --suite any-suite").exits(0).says("3 of 3");
        desk.run("suite --ref first --shape n.shape --count 2 --out any-suite").ok();
    }
}

#[test]
fn a_stored_suite_keeps_its_statements_tolerance_and_stored_feedback_is_known_as_our_own() {
    for desk in releases_with("stated-suite") {
        fs::create_dir(desk.path("class")).unwrap();
        desk.script("class/near", "awk '{ print $1 / 8 + 0.005 }'");
        desk.run("judge class --suite stated-suite --no-sandbox --feedback pages").exits(0).says("3 of 3");
        assert_eq!(desk.list("pages"), ["feedback.csv", "near.txt", "solverlab-receipt"]);
    }
}

#[test]
fn a_json_report_has_every_field_that_a_stored_one_has() {
    fn assert_covers(now: &serde_json::Value, then: &serde_json::Value) {
        for (key, value) in then.as_object().into_iter().flatten() {
            assert_covers(now.get(key).unwrap_or_else(|| panic!("{key} is gone")), value);
        }
    }
    for desk in releases_with("stress.json") {
        let now = desk
            .run("stress --problem coins @fixtures/solutions/wrong/limit-nine.cpp --json -")
            .exits(1)
            .stdout;
        let [now, then] = [now, desk.read("stress.json")].map(|text| serde_json::from_str(&text).unwrap());
        assert_covers(&now, &then);
    }
}

#[test]
fn a_stored_shape_of_version_3_keeps_its_rules() {
    for desk in releases_with("moves.shape") {
        desk.run("shape check moves.shape moves.in").ok();
        for (legal, illegal) in [("(())", "())("), ("1 2", "1 3")] {
            desk.feed("shape check moves.shape", desk.read("moves.in").replace(legal, illegal)).exits(1);
        }
    }
}

#[test]
fn a_stored_shape_of_version_2_keeps_its_rules() {
    for desk in releases_with("sums.shape") {
        desk.run("shape check sums.shape sums.in").ok();
        desk.feed("shape check sums.shape", desk.read("sums.in").replace("5 1", "6 1")).exits(1);
    }
}
