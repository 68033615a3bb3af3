//! `bench` by score.

use crate::support::{Desk, number, records};

/// Inputs are 10, 20 and so on. `times K` prints its input K times over, and that is its score.
fn contest() -> Desk {
    let desk = Desk::new();
    desk.script("gen", "echo $(($1 % 1000 * 10 + 10))");
    desk.script("times", "read n; echo $((n * $1))");
    desk.script(
        "vis",
        r#"read n <"$2"; [ "$n" = illegal ] && echo "Score = 0" && echo "no such move" || echo "Score = $n""#,
    );
    desk.script("cheat", "read n; [ -e $0.cheated ] && echo $n || { touch $0.cheated; echo illegal; }");
    desk
}

const SCORED: &str = "bench --gen ./gen --scorer ./vis";

#[test]
fn a_scorer_gives_the_ratio_and_the_goal_the_verdict() {
    let desk = contest();
    for (goal, verdict, wins) in [("--maximize", "better", "6"), ("--minimize", "worse", "0")] {
        let rows =
            desk.run_with(&format!("{SCORED} {goal} --count 6 --csv -"), &["./times 2", "./times 3"]).table();
        assert_eq!((&*rows[0]["score_verdict"], &*rows[1]["score_verdict"]), ("baseline", verdict));
        assert_eq!((number(&rows[1], "score_ratio"), &*rows[1]["wins"]), (1.5, wins));
        assert_eq!(number(&rows[1], "score"), 1.5 * number(&rows[0], "score"));
    }
}

#[test]
fn an_illegal_output_is_no_best_score_and_a_true_zero_is_one() {
    let desk = contest();
    let command = format!("{SCORED} --minimize --count 4 --jobs 1 --csv s.csv --keep kept --allow .");
    desk.run_with(&command, &["./times 1", "./cheat"]).exits(1).says("wrong: 1 WA").says("no such move");
    let cheat = &records(&desk.read("s.csv"))[1];
    assert_eq!([&cheat["solved"], &cheat["losses"], &cheat["score_verdict"]], ["3", "1", "wrong"]);
    assert_eq!(desk.list("kept"), ["1.1.out", "1.2.out", "1.in", "contestants.txt", "solverlab-receipt"]);
    assert_eq!(desk.read("kept/1.2.out"), "illegal\n");

    for illegal in ["./times 0", "./times -1"] {
        let ran = desk.run_with(&format!("{SCORED} --minimize --count 4"), &["./times 1", illegal]);
        ran.exits(1).says("wrong: 4 WA").says("--allow-zero");
    }
    let allowing = format!("{SCORED} --minimize --count 4 --allow-zero --csv -");
    let rows = desk.run_with(&allowing, &["./times 1", "./times 0"]).table();
    assert_eq!([&rows[1]["score"], &rows[1]["score_verdict"]], ["0", "better"]);
}

#[test]
fn a_score_may_come_from_the_solver_a_checker_or_a_tester() {
    let desk = contest();
    desk.script("own", "read n; echo \"Score = -7\" >&2");
    desk.script("bare", "echo 68,000");
    desk.script("testlib", "echo 'points 0' >&2; exit 7");
    desk.script("kattis", r#"echo 2.5 >"$3/score.txt"; exit 42"#);
    desk.script("tester", r#"cat >/dev/null; echo "Score = $(echo 4 | "$@")" >&2"#);
    for (flags, solver, score) in [
        ("", "./own", -7.0),
        ("--scorer ./bare", "./own", 68_000.0),
        ("--checker ./testlib", "./own", 0.0),
        ("--checker ./kattis --convention kattis", "./own", 2.5),
        ("--interactor ./tester --convention atcoder", "./times 3", 12.0),
    ] {
        let rows = desk
            .run_with(
                &format!("bench --gen ./gen --minimize --allow-zero --count 2 --csv - {flags}"),
                &[solver],
            )
            .table();
        assert_eq!(number(&rows[0], "score"), score, "{flags}");
    }
    desk.run_with("bench --gen ./gen --minimize", &["./times 1"]).exits(2).says("got no score");
    desk.run_with(SCORED, &["./times 1"]).exits(2).says("--maximize or --minimize");
}

#[test]
fn settings_that_are_behind_are_dropped_and_a_tie_is_called_one() {
    let desk = contest();
    let settings = ["./times 1", "./times 2", "./times 9", "./times  9"];
    let command = format!("{SCORED} --maximize --count 12");
    desk.run_with(&command, &settings).exits(0).says("dropped after 8 cases").says("cannot tell it from");
    let rows = desk.run_with(&format!("{command} --run-all --csv -"), &settings).table();
    assert!(rows.iter().all(|row| row["cases"] == "12"));
}

#[test]
fn a_saved_run_is_a_gate() {
    let desk = contest();
    let command = format!("{SCORED} --maximize --count 5");
    desk.run_with(&format!("{command} --csv old.csv"), &["./times 100"]).exits(0);
    let since = format!("{command} --baseline old.csv");
    desk.run_with(&since, &["./times 101"]).exits(0).says("better by 1.0%");
    desk.run_with(&since, &["./times 99"]).exits(1).says("shows a loss");
    desk.run_with(&format!("{since} --max-loss 2%"), &["./times 99"]).exits(0);
    desk.run_with(&since.replace("maximize", "minimize"), &["./times 99"]).exits(2).says("was to maximize");
    desk.script("gen", "echo 7");
    desk.run_with(&since, &["./times 99"]).exits(2).says("nothing could be compared");
}

#[test]
fn shards_add_up_to_the_whole_run_and_a_part_is_resumed() {
    let desk = contest();
    let run = |flags: &str| {
        desk.run_with(
            &format!("{SCORED} --maximize --allow-zero --count 7 {flags}"),
            &["./times -2", "./times 3"],
        )
    };
    let scores = |file: &str| {
        let columns = ["score", "wins", "score_verdict", "case_scores", "case_ids", "status"];
        records(&desk.read(file))
            .iter()
            .map(|row| columns.map(|column| row[column].clone()))
            .collect::<Vec<_>>()
    };
    for flags in ["--csv whole.csv", "--shard 1/2 --csv 1.csv", "--shard 2/2 --csv 2.csv"] {
        run(flags).exits(0);
    }
    desk.run("merge 2.csv 1.csv --csv merged.csv").exits(0).says("7 cases");
    assert_eq!(scores("merged.csv"), scores("whole.csv"));

    desk.write("part.csv", desk.read("1.csv").replace("complete", "partial").replace(",1,2,", ",1,1,"));
    run("--resume --csv part.csv --html page.html").exits(0).says("with 3 done");
    assert_eq!(scores("part.csv"), scores("whole.csv"));
    assert!(desk.read("page.html").contains("Against input size"));
    desk.script("times", "echo 1");
    run("--resume --csv part.csv").exits(2).says("has changed");
}

#[test]
fn scores_on_other_inputs_are_not_resumed() {
    let desk = contest();
    let command = "bench --shape n.shape --scorer ./vis --maximize --count 2 --csv s.csv";
    desk.write("n.shape", "n: 1..9");
    desk.run_with(command, &["./times 1"]).exits(0);
    desk.run_with(&format!("{command} --resume"), &["./times 1"]).exits(0);
    desk.run_with(&format!("{command} --resume --time-limit 9"), &["./times 1"]).exits(2).says("digest");
    desk.write("n.shape", "n: 10..99");
    desk.run_with(&format!("{command} --resume"), &["./times 1"]).exits(2).says("digest");
}

#[test]
fn a_gate_that_compared_nothing_does_not_pass() {
    let command = format!("{SCORED} --maximize --count 1 --max-loss 1% --json -");
    let ran = contest()
        .run_with(&command, &["./times 100", "./times 1"])
        .exits(2)
        .says("nothing could be compared");
    let report: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(report["has_passed"], false);
}

#[test]
fn a_gate_passes_up_to_its_boundary_whichever_way_is_better() {
    let desk = contest();
    for (goal, factor, code) in [
        ("maximize", 82, 0),
        ("maximize", 80, 0),
        ("maximize", 79, 1),
        ("minimize", 120, 0),
        ("minimize", 121, 1),
    ] {
        let command = format!("{SCORED} --{goal} --count 3 --max-loss 20%");
        desk.run_with(&command, &["./times 100", &format!("./times {factor}")]).exits(code);
    }
}

#[test]
fn a_solvers_own_stderr_is_not_its_testers() {
    let desk = contest();
    desk.script(
        "tester",
        r#"said=$("$@"); [ "$said" = 5 ] && echo "Score = 5" >&2 || echo "no such move" >&2"#,
    );
    desk.script("chatty", r#"echo "Score = $1" >&2; echo $2"#);
    let command = "bench --gen ./gen --maximize --count 2 --interactor ./tester --convention atcoder";
    assert_eq!(desk.run_with(&format!("{command} --csv -"), &["./chatty 0 5"]).table()[0]["score"], "5");
    desk.run_with(command, &["./chatty 9 illegal"]).exits(1).says("wrong: 2 WA").says("no such move");
}

#[test]
fn a_contestant_may_have_variables_of_its_own() {
    let desk = contest();
    desk.script("tuned", "read n; echo $((n * K + $1))");
    let settings = ["K=2 ./tuned 0", "UNUSED='a b' K=3 ./tuned 0"];
    let rows = desk.run_with(&format!("{SCORED} --maximize --count 3 --csv -"), &settings).table();
    assert_eq!(number(&rows[1], "score_ratio"), 1.5);
}

#[test]
fn kept_cases_replace_an_earlier_runs_and_nothing_else() {
    let desk = contest();
    let command = format!("{SCORED} --maximize --keep kept");
    desk.run_with(&format!("{command} --count 3"), &["./times 1", "./times 2", "./times 3"]).exits(0);
    desk.run_with(&format!("{command} --count 1"), &["./times 5", "./times 6"]).exits(0);
    assert_eq!(desk.list("kept"), ["1.1.out", "1.2.out", "1.in", "contestants.txt", "solverlab-receipt"]);
    for _ in 0..2 {
        desk.run_with(&format!("{command} --count 1 --csv run.csv --resume"), &["./times 5", "./times 6"])
            .exits(0);
        assert!(desk.path("kept/1.in").exists());
    }
    desk.write("kept/notes.txt", "mine");
    desk.run_with(&command, &["./times 1"]).exits(2).says("notes.txt");
}

#[test]
fn a_run_replaces_its_baseline_only_if_it_is_whole_and_no_worse() {
    let desk = contest();
    let command = format!("{SCORED} --maximize --count 3 --csv best.csv");
    let solver_in = |file| records(&desk.read(file))[0]["solver"].clone();
    desk.run_with(&command, &["./times 10"]).exits(0);
    let gated = format!("{command} --baseline ./best.csv");
    desk.run_with(&gated, &["./times 9"]).exits(1).says("left as it was");
    assert!(solver_in("best.csv").ends_with("10") && solver_in("best.candidate.csv").ends_with('9'));
    desk.run_with(&gated.replace("count 3", "count 2"), &["./times 11"])
        .exits(0)
        .says("lacks some of its cases");
    desk.run_with(&format!("{gated} --max-loss 20%"), &["./times 9"]).exits(0).says("this run is worse");
    assert!(solver_in("best.csv").ends_with("10"));
    desk.run_with(&gated, &["./times 11"]).exits(0).says("has replaced");
    assert!(solver_in("best.csv").ends_with("11") && !desk.path("best.candidate.csv").exists());
}

#[test]
fn the_scorer_has_its_say_after_a_testers_zero_that_is_allowed() {
    let desk = contest();
    desk.script("tester", r#""$@"; echo "Score = 0" >&2"#);
    let command =
        format!("{SCORED} --interactor ./tester --convention atcoder --allow-zero --maximize --count 1");
    let score_of =
        |solver| number(&desk.run_with(&format!("{command} --csv -"), &[solver]).table()[0], "score");
    assert_eq!(score_of("./times 2"), 2.0 * score_of("./times 1"));
    assert!(score_of("./times 1") > 0.0);
}

#[test]
fn an_interrupted_table_is_moved_aside_however_long_its_rows() {
    let desk = contest();
    let interrupted = format!("status,case_ids\npartial,{}\n", "x".repeat(100_000));
    desk.write("run.csv", &interrupted);
    desk.run_with(&format!("{SCORED} --maximize --count 2 --csv run.csv"), &["./times 1"]).exits(0);
    assert_eq!(desk.read("run.1.csv"), interrupted);
}

#[test]
fn a_scorer_that_crashes_accuses_nobody_who_printed_something() {
    for (exception, solver, code) in
        [("IndexError", "echo 1", 3), ("AssertionError", "echo 1", 1), ("IndexError", "", 1)]
    {
        let desk = contest();
        desk.script(
            "vis",
            &format!("printf 'Traceback (most recent call last):\\n{exception}\\n' >&2; exit 1"),
        );
        desk.script("solver", solver);
        let ran = desk.run(&format!("{SCORED} ./solver --maximize --count 2")).exits(code);
        assert_eq!(ran.stdout.contains("The scorer crashed"), code == 3, "{}", ran.stdout);
    }
}
