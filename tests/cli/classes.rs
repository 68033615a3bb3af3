//! Many programs at once.

use crate::support::{Desk, records};

#[test]
fn a_folder_of_programs_gets_a_row_each_and_one_that_cannot_run_stops_nobody() {
    let desk = Desk::with_case();
    desk.write("class/README.md", "");
    desk.script("class/other-language.rb", "");
    desk.write("class/other-language.rb", "puts 3");
    desk.script("class/broken", "");
    desk.write("class/broken", "#!/no/such/interpreter\n");
    for student in 0..12 {
        desk.script(
            &format!("class/a-student-with-a-name-that-goes-on-and-on-{student}"),
            &format!("echo {student}"),
        );
    }
    let screen = desk
        .run("judge class --suite suite --summary class.csv --no-sandbox")
        .exits(1)
        .says("1 of 14 students accepted")
        .stdout;
    let table = screen.split("\n\n").next().unwrap();
    assert!(table.lines().count() == 15 && table.lines().all(|line| line.chars().count() <= 80), "{table}");
    let verdicts: Vec<String> =
        records(&desk.read("class.csv")).iter().map(|row| row["verdict"].clone()).collect();
    assert_eq!(verdicts[2..5], ["WA", "AC", "WA"]);
    assert_eq!(verdicts[12..], ["not run", "not run"]);
}

#[test]
fn arguments_and_flags_are_honoured_or_refused() {
    let desk = Desk::with_case();
    desk.script("say", r#"echo "$2""#);
    desk.run_with("judge --suite suite", &["say 'a b' 3"]).exits(0);
    desk.run("judge say --suite suite --flags -O0").exits(2).says("need a source file");
    desk.run("judge say --checker say --tolerance 1").exits(2).says("cannot be used with");
    desk.run("judge say --convention kattis").exits(2).says("--checker");
}

#[test]
fn every_command_names_what_it_leaves_out() {
    let desk = Desk::with_case();
    desk.script("right", "echo 3");
    desk.script("also-right", "echo 3");
    desk.write("suite/stray.ans", "3\n");
    for line in [
        "judge right --suite suite",
        "bench right also-right --suite suite --time 0.01",
        "score suite --ref right",
    ] {
        desk.run(line).says("stray.ans looks like part of a case");
    }
    desk.write("class/gus/sol.txt", "print(3)\n");
    desk.script("class/ann", "echo 3");
    desk.run("score suite --ref right --wrong class").says("class/gus holds no program");
    desk.write("empty/README.md", "");
    desk.run("score suite --ref right --wrong empty").exits(2).says("empty is not a folder of programs");
}

#[test]
#[ignore = "needs g++"]
fn a_program_in_several_files_is_found_whatever_their_names() {
    let desk = Desk::with_case();
    desk.write(
        "class/one/main.cpp",
        "#include <cstdio>\nint remain();\nint main () { printf(\"%d\", remain()); }",
    );
    desk.write("class/one/util.cc", "int remain() { return 3; }");
    desk.write("class/table.inc", "");
    let rows = desk.run("judge class --suite suite --summary - --no-sandbox").table();
    assert_eq!(rows.iter().map(|row| &row["verdict"]).collect::<Vec<_>>(), ["AC"]);
}

#[test]
#[ignore = "needs gcc"]
fn a_compile_error_that_quotes_a_full_disk_is_still_a_compile_error() {
    let desk = Desk::with_case();
    desk.write("a.c", "int main() { return missing + *\"Quota exceeded\"; }\n#error no space left on device");
    desk.run("judge a.c --suite suite").exits(1).says("CE");
}
