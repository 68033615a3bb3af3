//! `suite` and `score`.

use crate::support::{Desk, number, project, records};

/// The problem is to print the greatest of n numbers.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("max.shape", "n: 1..12\na[n]: -50..50\n");
    desk.write("max.py", "# 1 < 2\nn = int(input())\na = list(map(int, input().split()))\nbest = a[0]\nfor i in range(n):\n    if a[i] > best:\n        best = a[i]\nprint(best)\n");
    desk.script("right", "awk 'NR == 2 { m = $1; for (i = 1; i <= NF; i++) if ($i > m) m = $i; print m }'");
    desk.script(
        "from-zero",
        "awk 'NR == 2 { m = 0; for (i = 1; i <= NF; i++) if ($i > m) m = $i; print m }'",
    );
    desk.write("weak/1.in", "3\n1 5 2\n");
    desk.write("weak/1.ans", "5\n");
    desk
}

#[test]
#[ignore = "waits for real processes"]
fn a_suite_is_valid_exposes_the_wrong_solutions_and_follows_from_its_seed() {
    let desk = desk();
    desk.script("valid", "! grep -q 13");
    let line = "suite --ref right --shape max.shape --validator valid --wrong from-zero --count 12";
    desk.run(&format!("{line} --out one -j 1")).exits(0).says("1 of 1").says("mutants are made only of");
    desk.run(&format!("{line} --out two")).ok();
    assert_eq!(desk.read("one/solverlab-receipt"), desk.read("two/solverlab-receipt"));
    let manifest = records(&desk.read("one/manifest.csv"));
    assert!(manifest.len() == 12 && manifest.is_sorted_by_key(|row| number(row, "bytes") as u64));
    assert!(manifest.iter().all(|row| !desk.read(&format!("one/{}.in", row["case"])).contains("13")));
    desk.run("judge right --suite one").ok();
    desk.run("judge from-zero --suite one").exits(1);
    desk.run("suite --ref right --shape max.shape --out weak").exits(2).says("will not replace");
}

#[test]
fn score_counts_the_cases_that_expose_a_wrong_solution_and_adds_what_is_lacking() {
    let desk = desk();
    let line = "score weak --ref right --wrong from-zero --shape max.shape";
    let row = &desk.run(&format!("{line} --csv -")).table()[0];
    assert_eq!((&*row["fault"], &*row["cases"]), ("from-zero", "0"));
    desk.run(&format!("{line} --out more")).exits(0).says("Wrote 1 case to more");
    desk.run("judge from-zero --suite more").exits(1);
    desk.run(&format!("{line} --out weak")).exits(2);
}

#[test]
#[ignore = "waits for real processes"]
fn score_names_an_invalid_case_and_says_how_to_add_what_is_lacking() {
    let desk = desk();
    desk.script("valid", "! grep -q 13");
    desk.write("weak/unlucky.in", "1\n13\n");
    let ran = desk.run("score weak --ref right --wrong from-zero --validator valid").exits(0);
    let ran = ran.says("rejects case unlucky").says("add --out");
    assert!(!ran.stderr.contains("case 1") && !ran.stdout.contains("equivalent"), "{}", ran.stdout);
    desk.run("suite --ref right --shape weak --out tests --count 2")
        .says("can show little")
        .says("learned.shape");
}

#[test]
fn score_refuses_a_suite_with_no_valid_case() {
    let desk = desk();
    desk.script("valid", "exit 1");
    let ran = desk.run("score weak --ref right --wrong from-zero --validator valid").exits(2);
    assert_eq!(ran.says("rejects every case of weak").stdout, "");
}

#[test]
#[ignore = "needs Python"]
fn mutants_are_exposed_but_for_equivalent_ones_and_the_source_is_untouched() {
    let (desk, source) = (desk(), desk().read("max.py"));
    let ran = desk.run("suite --ref max.py --shape max.shape --out tests").exits(0);
    assert!(
        !ran.says("line 6: if a[i] > best:")
            .says("to: if a[i] >= best:")
            .says("may be equivalent")
            .stdout
            .contains("not equivalent")
    );
    assert_eq!(desk.read("max.py"), source);

    let missed = |suite| {
        let rows = desk.run(&format!("score {suite} --ref max.py --csv -")).table();
        rows.into_iter().filter(|row| row["cases"] == "0").map(|row| row["after"].clone()).collect::<Vec<_>>()
    };
    let short = "for i in range(n - 1):".to_owned();
    assert!(missed("weak").contains(&short) && !missed("tests").contains(&short));
}

#[test]
#[ignore = "needs gcc and Java"]
fn compiled_references_get_cases_for_narrow_types_and_small_arrays() {
    let desk = Desk::new();
    desk.write("sum.shape", "n: 1..500\na[n]: 0..10^9\n");
    desk.write("sum.c", "#include <stdio.h>\nint main() {\nint n, x;\nlong long sum = 0;\nscanf(\"%d\", &n);\nwhile (n-- > 0 && scanf(\"%d\", &x)) sum += x;\nprintf(\"%.0f\\n\", sum + 0.0);\n}\n");
    desk.write("Sum.java", "public class Sum { public static void main(String[] words) {\njava.util.Scanner in = new java.util.Scanner(System.in);\nint[] a = new int[500];\nlong sum = 0;\nfor (int n = in.nextInt(), i = 0; i < n; i++) sum += a[i] = in.nextInt();\nSystem.out.println(sum);\n}}\n");
    for (reference, wanted) in
        [("sum.c", &["int sum = 0;"][..]), ("Sum.java", &["int sum = 0;", "int[] a = new int[499];"])]
    {
        desk.run(&format!("suite --ref {reference} --shape sum.shape --time 1000 --out tests")).ok();
        let mutants = records(&desk.read("tests/mutants.csv"));
        assert!(
            wanted
                .iter()
                .all(|wanted| mutants.iter().any(|row| row["after"] == *wanted && row["cases"] != "0")),
            "{mutants:?}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_rare_fault_that_was_never_shown_is_exposed_by_a_package() {
    let (desk, problem) = (Desk::new(), "@tests/problems/rising-run");
    let flags = format!(
        "--ref {problem}/right.py --gen {problem}/gen.py --validator {problem}/valid.py --wrong {problem}/wrong.py"
    );
    desk.run(&format!("suite {flags} --format kattis --out rising")).exits(0).says("still needs from you");
    desk.run("judge --suite rising").exits(0).says("2 met");
    desk.run_with("judge --suite rising --", &["python3", &project("tests/problems/rising-run/rare.py")])
        .exits(1);
}

#[test]
#[ignore = "needs Python"]
fn python_mutants_get_the_references_arguments_both_warm_and_fresh() {
    let desk = Desk::new();
    desk.write("n.shape", "n: 1..9");
    desk.write(
        "add.py",
        "import sys\n_, word = sys.argv\nn = int(input())\nif n < 100:\n    print(n + len(word))\n",
    );
    for starts in ["", "--fresh"] {
        desk.run_with(&format!("suite --shape n.shape --out tests {starts} --ref"), &["add.py four"])
            .exits(0);
        let mutants = records(&desk.read("tests/mutants.csv"));
        let is_exposed =
            |after: &str| mutants.iter().find(|row| row["after"] == after).unwrap()["cases"] != "0";
        assert!(is_exposed("print(n - len(word))") && !is_exposed("if n <= 100:"), "{mutants:?}");
    }
}

#[test]
fn an_invalid_case_earns_no_score() {
    let desk = desk();
    desk.script("valid", "! grep -q -- -13");
    desk.write("weak/2.in", "1\n-13\n");
    let exposing = |flags| {
        desk.run(&format!("score weak --ref right --wrong from-zero --csv - {flags}")).table()[0]["cases"]
            .clone()
    };
    assert_eq!([exposing(""), exposing("--validator valid")], ["1", "0"]);
}

#[test]
#[ignore = "needs Python and Landlock"]
#[cfg(all(target_os = "linux", not(feature = "portable")))]
fn no_mutant_survives_a_suite_whose_every_case_the_reference_fails() {
    let desk = desk();
    // Its mutants are confined, and so is the copy that they are set against.
    desk.write("max.py", format!("open({:?}, 'w')\n{}", desk.path("log"), desk.read("max.py")));
    let ran = desk.run("score weak --ref max.py").says("the reference itself fails 1 case");
    assert!(!ran.stdout.contains("equivalent"), "{}", ran.stdout);
    desk.run("score weak --ref max.py --min-score 1%").exits(2).says("needs mutants");
}
