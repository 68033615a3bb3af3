//! Shapes at work: learning, generating and shrinking for problems other than Two Coins.

use crate::support::{Desk, project};

/// The problem is to print the greatest of n numbers. `wrong` never looks at the last one.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.script("gen", r#"awk -v s="$1" 'BEGIN { srand(s); n = 5 + int(rand() * 9); print n; while (n--) printf "%d ", 10 + rand() * 80; print "" }'"#);
    let greatest =
        |end| format!("awk 'NR == 2 {{ m = $1; for (i = 1; i {end} NF; i++) if ($i > m) m = $i; print m }}'");
    desk.script("right", &greatest("<="));
    desk.script("wrong", &greatest("<"));
    desk.script("valid", "awk 'NR == 1 { n = $1 } NR == 2 { for (i = 1; i <= NF; i++) if ($i < 1 || $i > 100) exit 1; ok = NF == n && n >= 3 } END { exit !(ok && NR == 2) }'");
    desk.write("max.shape", "n: 1..20\na[n]: 1..100\n");
    desk.write("big.in", "6\n31 47 15 22 60 88\n");
    desk
}

#[test]
#[ignore = "waits for real processes"]
fn a_generators_failure_shrinks_within_the_values_seen_and_alike_for_any_jobs() {
    let desk = desk();
    for jobs in [1, 3] {
        desk.run(&format!("stress wrong --gen gen --ref right -j {jobs}"))
            .exits(1)
            .says("The shrunk one may not be legal");
        assert_eq!(desk.read("counterexample.in"), "2\n10 11\n");
    }
    assert!(desk.read("first-failure.in").len() > 15);
    desk.run("shape check learned.shape first-failure.in counterexample.in").ok();
}

#[test]
fn a_validator_both_widens_and_binds_the_shrinking() {
    let desk = desk();
    desk.run("shrink wrong big.in --ref right --validator valid").exits(1).says("the validator accepts");
    assert_eq!(desk.read("counterexample.in"), "3\n1 1 2\n");
    assert_eq!(desk.read("first-failure.in"), desk.read("big.in"));
}

#[test]
fn an_input_on_which_the_reference_crashes_is_no_counterexample() {
    let desk = desk();
    desk.script(
        "picky",
        "awk 'NR == 2 { if (NF < 4) exit 3; m = $1; for (i = 1; i <= NF; i++) if ($i > m) m = $i; print m }'",
    );
    desk.run("shrink wrong big.in --ref picky --shape max.shape").exits(1).says("were skipped");
    assert_eq!(desk.read("counterexample.in"), "4\n1 1 1 2\n");
}

#[test]
fn a_crash_is_shrunk_without_a_reference_and_a_pass_is_not_shrunk() {
    let desk = desk();
    desk.script("crash", "! grep -q 47");
    desk.run("shrink crash big.in").exits(1);
    assert_eq!(desk.read("counterexample.in"), "1\n47\n");
    desk.run("shrink wrong big.in").exits(2).says("give --ref");
    desk.run("shrink right big.in --ref right").exits(0).says("nothing to shrink");
}

#[test]
#[ignore = "waits for real processes"]
fn a_shape_alone_finds_what_uniform_draws_miss_and_accuses_no_right_program() {
    let desk = desk();
    desk.script("rare", "awk 'NR == 2 { m = 0; for (i = 1; i <= NF; i++) { s += $i; if ($i > m) m = $i }; print s == 2000 ? 0 : m }'");
    desk.run("stress rare --shape max.shape --ref right --count 200").exits(1);
    assert_eq!(desk.read("counterexample.in").matches("100").count(), 20);
    desk.run("stress right --shape max.shape --ref right --validator valid --count 40")
        .exits(0)
        .says("Skipped");
}

#[test]
fn where_no_shape_fits_a_validator_still_allows_edits() {
    let desk = desk();
    desk.write("words.shape", "s: word 3 of \"xyz\"\n");
    desk.run("shrink wrong big.in --ref right --shape words.shape").exits(1).says("no edit is safe");
    assert_eq!(desk.read("counterexample.in"), desk.read("big.in"));
    desk.run("shrink wrong big.in --ref right --shape words.shape --validator valid")
        .exits(1)
        .says("lines and words");
    assert_eq!(desk.read("counterexample.in"), "3\n1 1 2\n");
}

#[test]
#[ignore = "waits for real processes"]
fn a_package_supplies_examples_validator_and_reference() {
    let desk = desk();
    desk.write("max/problem.yaml", "name: Max\n");
    desk.write("max/data/sample/1.in", desk.read("big.in"));
    desk.write("max/data/sample/1.ans", "88\n");
    for (from, to) in [("right", "submissions/accepted/right.sh"), ("valid", "input_validators/valid.sh")] {
        desk.write(&format!("max/{to}"), "");
        std::fs::copy(desk.path(from), desk.path(&format!("max/{to}"))).unwrap();
    }
    desk.write("max/data/testdata.yaml", "input_validator_flags: strict\n");
    let validator = desk.read("valid").replace("awk", "test \"$1\" = strict && awk").trim_end().to_owned()
        + " && exit 42\n";
    desk.write("max/input_validators/valid.sh", validator);
    desk.run("stress wrong --suite max").exits(1).says("The reference is accepted/right.sh");
    assert_eq!(desk.read("counterexample.in"), "3\n1 1 2\n");

    let screen = desk.run("stress --suite max/data/sample -- sh ./wrong").exits(1).stdout;
    let first_failure = desk.read("first-failure.in");
    let reproduction = screen.split("To reproduce:\n").nth(1).unwrap().lines().next().unwrap();
    desk.script("reproduce", reproduction);
    let again =
        std::process::Command::new("sh").arg("reproduce").current_dir(desk.path("")).output().unwrap();
    assert_eq!(again.status.code(), Some(1), "{reproduction}");
    assert_eq!(desk.read("again/counterexample.in"), desk.read("counterexample.in"));
    assert_eq!(desk.read("first-failure.in"), first_failure);
}

#[test]
fn shapes_are_learned_generated_checked_and_grown() {
    let desk = desk();
    desk.run("shape learn big.in --out one.shape").exits(0).says("can show little");
    desk.run("shape gen max.shape --count 12 --out inputs").ok();
    desk.run("shape check max.shape inputs").exits(0).says("12 fit");
    desk.run("shape check one.shape inputs").exits(1).says("4.in:2: ");
    assert!(desk.run("shape gen max.shape --set n=500").ok().starts_with("500\n"));
    desk.write("bad.shape", "n: 1..5\na[m]: 1..2\n");
    desk.run("shape gen bad.shape").exits(2).says("bad.shape:2: column 3");
    let rows =
        desk.run("bench right right --shape max.shape --size 10,1k --time 0.05 --count 1 --csv -").table();
    assert_eq!([&rows[0]["group"], &rows[2]["group"]], ["n=10", "n=1000"]);
}

#[test]
#[ignore = "needs Python"]
fn ordinary_problems_shrink_to_valid_inputs_near_the_smallest() {
    let size = |text: String| text.split_whitespace().map(str::len).sum::<usize>();
    for problem in ["shortest-paths", "islands"] {
        let (desk, folder) = (Desk::new(), format!("tests/problems/{problem}"));
        desk.run(&format!("stress @{folder}/wrong.py --ref @{folder}/right.py --gen @{folder}/gen.py"))
            .exits(1);
        let smallest = std::fs::read_to_string(project(&format!("{folder}/smallest.in"))).unwrap();
        assert!(size(desk.read("counterexample.in")) <= 3 * size(smallest), "{problem}");
        desk.run(&format!("shrink @{folder}/wrong.py counterexample.in --ref @{folder}/right.py --validator @{folder}/valid.py")).exits(1);
    }
}

#[test]
fn no_output_replaces_an_example_a_shape_or_a_checker() {
    let desk = desk();
    desk.write("tests/1.in", desk.read("big.in"));
    for (line, file) in [
        ("shape learn tests --out", "tests/1.in"),
        ("score tests --ref right --shape max.shape --csv", "max.shape"),
        ("score tests --ref right --checker valid --csv", "valid"),
    ] {
        let before = desk.read(file);
        desk.run_with(line, &[file]).exits(2);
        assert_eq!(desk.read(file), before);
    }
}

#[test]
fn a_shape_is_learned_again_when_a_file_that_the_validator_reads_changes() {
    let desk = Desk::new();
    desk.write("five.in", "5\n");
    desk.script(
        "valid",
        r#"read n; ! read more && [ "$n" -ge 1 ] && [ "$n" -le "$(cat "$(dirname "$0")/bound.txt")" ]"#,
    );
    for bound in ["20", "50"] {
        desk.write("bound.txt", bound);
        desk.run("shape learn five.in --validator ./valid").exits(0).says(&format!("1..{bound}"));
    }
}
