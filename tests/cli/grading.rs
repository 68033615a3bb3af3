//! Grading a class. The programs are our own, so these tests need no sandbox.

use std::io::Write;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{Desk, Record, records};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        writer.start_file(*name, SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

impl Desk {
    /// Each student's row, as these columns with spaces between them.
    fn graded(&self, class_and_flags: &str, columns: &[&str]) -> Vec<String> {
        let ran = self.run(&format!("judge {class_and_flags} --suite suite --no-sandbox --summary -"));
        assert_ne!(ran.code, Some(2), "{}", ran.stderr);
        let line = |row: &Record| columns.iter().map(|column| &*row[*column]).collect::<Vec<_>>().join(" ");
        records(&ran.stdout).iter().map(line).collect()
    }

    fn student(&self, path: &str, body: &str) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        self.script(path, body);
    }
}

const RIGHT: &[u8] = b"#!/bin/sh\necho 3\n";

#[test]
fn every_student_has_a_row_whatever_they_sent() {
    let desk = Desk::with_case();
    desk.student("class/ana/src/hw", "echo 3");
    desk.write(
        "class/bo.zip",
        zip(&[
            ("__MACOSX/._hw", b""),
            ("venv/a", RIGHT),
            ("data.zip", b"broken"),
            ("work/inner.zip", &zip(&[("hw", RIGHT)])),
        ]),
    );
    desk.write("class/cy.zip", "not a zip");
    desk.write("class/di.docx", "");
    std::fs::create_dir(desk.path("class/ed")).unwrap();
    desk.write("class/README.md", "");
    assert_eq!(
        desk.graded("class", &["solution", "program", "verdict", "points"]),
        [
            "class/ana src/hw AC 100",
            "class/bo.zip bo.zip/work/inner.zip/hw AC 100",
            "class/cy.zip  not run ",
            "class/di.docx  not run 0",
            "class/ed  not run 0"
        ]
    );
    let ran = desk.run("judge class --suite suite --no-sandbox").exits(1).says("README.md is not taken");
    ran.says("cannot unpack cy.zip").says("only di.docx").says("class/ed holds no file");
}

#[test]
fn a_download_is_read_as_a_zip_and_names_its_students() {
    let desk = Desk::with_case();
    let moodle = [
        ("Ana Sá_11_assignsubmission_file_/hw", RIGHT),
        ("Ana Sá_11_assignsubmission_onlinetext_/onlinetext.html", b""),
        ("Bo Li_12_assignsubmission_onlinetext_/onlinetext.html", b""),
    ];
    desk.write("moodle.zip", zip(&moodle));
    assert_eq!(desk.graded("moodle.zip", &["solution", "verdict"]), ["Ana Sá AC", "Bo Li not run"]);
    desk.student("class/unpacked/Cy Wu_13_assignsubmission_file_hw", "echo 3");
    assert_eq!(desk.graded("class", &["solution", "program"]), ["Cy Wu hw"]);
    desk.write("class/grades.csv", "");
    desk.student("class/section/Di Wu_14_assignsubmission_file_hw", "echo 3");
    assert_eq!(desk.graded("class", &["solution"]), ["Di Wu", "Cy Wu"]);
    desk.write("downloads/moodle.zip", zip(&moodle));
    assert_eq!(desk.graded("downloads", &["solution"]), ["Ana Sá", "Bo Li"]);
    desk.write("plain.zip", zip(&[("README.md", b""), ("all/ana", RIGHT), ("all/bo", RIGHT)]));
    assert_eq!(desk.graded("plain.zip", &["solution"]), ["plain.zip/ana", "plain.zip/bo"]);
    desk.write("canvas.zip", zip(&[("all/libo_LATE_12_501_hw", RIGHT), ("all/saana_11_502_hw", RIGHT)]));
    assert_eq!(desk.graded("canvas.zip", &["solution", "verdict"]), ["libo AC", "saana AC"]);
}

#[test]
#[ignore = "needs Python and g++"]
fn the_stated_rule_picks_among_several_programs() {
    let desk = Desk::with_case();
    for (name, source) in [
        ("a/draft.py", "print(0)"),
        ("a/solution.py", "print(3)"),
        ("a/stress.py", "import solution; print(0)"),
        ("b/adding.py", "three = 3"),
        ("b/shortest.py", "import adding; print(adding.three)"),
        ("b/test_it.py", "import shortest; print(0)"),
        ("c/old/a.py", "print(0)"),
        ("c/z.py.txt", "print(3)"),
        ("c/zz.py", "z = 0; print(z)"),
        ("d/broken.cpp", "not a program"),
        ("d/hw.cpp", "#include <cstdio>\nint main() { puts(\"3\"); }"),
        ("e.py", "import random; random.seed(1); print(3)"),
        ("f.cpp", "#include \"shared.h\"\nint main() { puts(\"3\"); }"),
        ("shared.h", "#include <cstdio>"),
        ("random.py", "print(3)"),
    ] {
        desk.write(&format!("class/{name}"), source);
    }
    let programs = ["solution.py", "shortest.py", "z.py", "hw.cpp", "e.py", "f.cpp", "random.py"];
    assert_eq!(
        desk.graded("class", &["program", "verdict"]),
        programs.map(|program| format!("{program} AC"))
    );
    desk.run("judge class --suite suite --no-sandbox")
        .says("class/a: solution.py was judged, and not draft.py or 1 more.");
}

#[test]
fn a_link_to_the_answers_is_not_copied() {
    let desk = Desk::with_case();
    desk.student("class/ana/hw", "echo 3");
    std::fs::create_dir(desk.path("class/bo")).unwrap();
    std::os::unix::fs::symlink(desk.path("class/ana/hw"), desk.path("class/bo/hw")).unwrap();
    assert_eq!(desk.graded("class", &["verdict"]), ["AC", "not run"]);
}

/// Every answer is `ok`. Ana misses the case `b1`.
fn class_on(cases: &[&str]) -> Desk {
    let desk = Desk::new();
    for case in cases {
        desk.write(&format!("suite/{case}.in"), format!("input-{case}\n"));
        desk.write(&format!("suite/{case}.ans"), "ok\n");
    }
    desk.student(
        "class/ana",
        "read line; case $line in *b1) echo $line; echo $line >&2 ;; *) echo ok ;; esac",
    );
    desk
}

#[test]
fn points_are_the_share_of_groups_or_else_of_cases() {
    assert_eq!(class_on(&["a1", "b1", "b2"]).graded("class", &["points"]), ["66.66"]);
    assert_eq!(class_on(&["sample/1", "x/a1", "y/b1", "y/b2"]).graded("class", &["points"]), ["50"]);
    assert_eq!(
        class_on(&["sample/1", "secret/a1", "secret/b1", "secret/b2"]).graded("class", &["points"]),
        ["75"]
    );
}

#[test]
fn a_full_answer_is_not_put_below_a_partial_one() {
    let desk = Desk::with_case();
    desk.script("check", r#"grep -q half "$2" && echo points 5 >&2 && exit 7; cmp -s "$2" "$3""#);
    desk.student("class/ana", "echo half");
    desk.student("class/bo", "echo 3");
    assert_eq!(desk.graded("class --checker check", &["verdict", "points"]), ["AC 5", "AC 100"]);
}

#[test]
#[ignore = "needs Python"]
fn a_packages_files_join_all_of_a_students() {
    let desk = Desk::new();
    for (name, text) in [
        ("suite/problem.yaml", ""),
        ("suite/data/secret/1.in", ""),
        ("suite/data/secret/1.ans", "3"),
        ("suite/include/python3/given.py", "one = 1"),
        ("class/ana/hw.py", "import given, util; print(given.one + util.two)"),
        ("class/ana/util.py", "two = 2"),
    ] {
        desk.write(name, text);
    }
    assert_eq!(desk.graded("class", &["verdict"]), ["AC"]);
}

#[test]
fn feedback_shows_a_sample_and_keeps_a_secret() {
    let page = |cases: &[&str], flags: &str| {
        let desk = class_on(cases);
        desk.run(&format!("judge class --suite suite --no-sandbox --feedback pages {flags}")).exits(1);
        desk.read("pages/ana.txt")
    };
    assert_eq!(
        page(&["a1", "b1"], ""),
        "ana\nJudged: ana\nVerdict: WA (wrong answer), with 1 of 2 cases passed\nPoints: 50 of 100\n\n\
         It first fails on b1: WA (wrong answer)\nThat case is secret.\n"
    );
    assert!(page(&["a1", "b1"], "--show-secret").contains("input-b1"));
    assert!(!page(&["a1", "3-example-b1"], "").contains("input-"));
    assert!(page(&["a1", "sample-b1"], "").contains("input-sample-b1"));
}

#[test]
fn feedback_replaces_only_earlier_feedback() {
    let desk = class_on(&["a1"]);
    for _ in 0..2 {
        desk.run("judge class --suite suite --no-sandbox --feedback class/pages").exits(0);
    }
    desk.run("judge class --suite suite --no-sandbox --feedback class").exits(2);
    assert_eq!(desk.list("class"), ["ana", "pages"]);
}

#[test]
fn an_output_that_crashes_the_checker_stops_nobody_and_costs_no_points() {
    let desk = Desk::with_case();
    desk.script("check", r#"grep -q crash "$2" && kill -SEGV $$; cmp -s "$2" "$3""#);
    desk.student("class/ana", "echo crash");
    desk.student("class/bo", "echo 3");
    assert_eq!(desk.graded("class --checker check", &["verdict", "points"]), ["not run ", "AC 100"]);
}

const AVERAGE: &str = "## Input\nThe first line contains $n$ ($1 \\le n \\le 99$).\n## Output\n\
    Print n/8, rounded to two decimal places.\n## Sample Input 1\n```\n10\n```\n## Sample Output 1\n```\n1.25\n```\n";

#[test]
fn a_page_accuses_nobody_of_what_is_undecided() {
    let desk = Desk::new();
    desk.write("hw.md", AVERAGE);
    desk.write("suite/1.in", "1\n");
    desk.write("suite/1.ans", "0.12\n");
    desk.student("class/ana", "read n; [ $n = 1 ] && echo 0.13 || echo 1.25");
    desk.run("judge class --suite suite --statement hw.md --no-sandbox --feedback pages").exits(3);
    let page = desk.read("pages/ana.txt");
    assert!(page.contains("Verdict: undecided") && page.contains("Points: at least 50 of 100"), "{page}");
    assert!(!page.contains("WA") && !page.contains("fails"), "{page}");
}

#[test]
fn an_answer_among_prompts_is_named_as_one() {
    let desk = Desk::new();
    desk.write("suite/sample.in", "");
    desk.write("suite/sample.ans", "3\n");
    for (name, output) in
        [("ana", "Enter n: 3"), ("bo", "Sum=3"), ("cy", "Enter n: 4"), ("di", "Sum: 4 3"), ("ed", "3 x")]
    {
        desk.student(&format!("class/{name}"), &format!("echo '{output}'"));
    }
    let ran = desk.run("judge class --suite suite --no-sandbox --feedback pages").exits(1);
    ran.says("Hint for class/ana, class/bo: the answer is there");
    assert!(desk.read("pages/ana.txt").contains("no prompts"));
}

#[test]
fn a_written_suite_keeps_its_statements_rules_and_shows_its_sample() {
    let desk = Desk::new();
    desk.write("hw.md", AVERAGE);
    desk.script("model", r#"awk '{ printf "%.2f\n", $1 / 8 - 0.001 }'"#);
    desk.student("class/ana", r#"awk '{ printf "%.2f\n", $1 / 8 + 0.001 }'"#);
    desk.student("class/bo", "echo 77");
    for format in ["plain", "oj"] {
        desk.run(&format!("suite --ref model --statement hw.md --count 6 --format {format} --out suite"))
            .ok();
        assert_eq!(desk.graded("class --feedback pages", &["verdict", "cases"]), ["? 6", "WA 6"]);
        assert!(desk.read("pages/bo.txt").contains("Expected: 1.25"));
    }
}

#[test]
fn a_plain_suite_of_just_its_sample_has_that_once() {
    let desk = Desk::new();
    desk.write("hw.md", AVERAGE.replace(r"1 \le n \le 99", r"10 \le n \le 10"));
    desk.script("model", "echo 1.25");
    desk.run("suite --ref model --statement hw.md --out suite").exits(0).says("Wrote 1 case");
    desk.run("judge model --suite suite").exits(0).says("1 of 1");
}
