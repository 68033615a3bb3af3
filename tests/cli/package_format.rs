//! A package means what its format says.

use crate::support::Desk;

const NEW: &str = "problem_format_version: 2025-09\n";

/// The problem is to double a number.
fn package(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", settings);
    desk.write("p/.timelimit", "5\n");
    desk.write("p/data/secret/1.in", "4\n");
    desk.write("p/data/secret/1.ans", "8\n");
    desk.write("p/submissions/accepted/a.py", "print(2 * int(input()))\n");
    desk.script("eight", "echo 8");
    desk
}

#[test]
fn a_linked_folder_of_cases_is_judged_in_each_group() {
    let desk = package("");
    desk.write("p/data/secret/a/cases/1.in", "4\n");
    desk.write("p/data/secret/a/cases/1.ans", "8.01\n");
    desk.write("p/data/secret/a/testdata.yaml", "output_validator_flags: float_tolerance 0.1");
    desk.write("p/data/secret/b/testdata.yaml", "");
    std::os::unix::fs::symlink("../a/cases", desk.path("p/data/secret/b/cases")).unwrap();
    desk.run("judge eight --suite p").exits(1).says("2 of 3 accepted");
}

#[test]
#[ignore = "waits for real processes"]
fn flags_may_be_a_map_and_only_42_is_valid() {
    let desk = package("validation: custom");
    desk.write(
        "p/output_validators/v/check.py",
        "import sys, util\nsys.exit(43 if 'strict' in sys.argv or '-' in sys.stdin.read() else util.OK)\n",
    );
    desk.write("p/output_validators/v/util.py", "OK = 42\n");
    desk.write("p/data/testdata.yaml", "output_validator_flags: {name: v, flags: strict}");
    desk.run("judge eight --suite p").exits(1).says("WA");
    desk.write("p/data/testdata.yaml", "input_validator_flags: {name: v, flags: '5'}");
    desk.write("p/input_validators/v.py", "import sys\nif int(input()) <= int(sys.argv[1]): sys.exit(42)\n");
    desk.script("gen", "echo $1");
    desk.run("stress eight --suite p --gen gen --count 9").exits(2).says("rejects the input").says("seed 6");
}

#[test]
#[ignore = "waits for real processes"]
fn a_counterexample_that_a_validator_has_not_seen_is_undecided() {
    let desk = package(NEW);
    desk.write("p/input_validators/v.ctd", "INT(4,4) NEWLINE\n");
    desk.write("p/data/secret/2.in", "9\n");
    desk.write("p/data/secret/2.ans", "18\n");
    desk.script("odd", "read n; case $n in 4|9) echo $((2 * n));; *) echo 0;; esac");
    desk.run("stress odd --suite p").exits(3).says("has not seen this input");
}

#[test]
#[ignore = "waits for real processes"]
fn the_reference_gets_the_cases_arguments() {
    let desk = package(NEW);
    desk.write("p/data/secret/test_group.yaml", "args: ['2']");
    desk.write("p/submissions/accepted/a.py", "import sys\nprint(int((sys.argv + [1])[1]) * int(input()))\n");
    desk.run("stress p/submissions/accepted/a.py --suite p --count 3").exits(0);
}

#[test]
fn stated_limits_hold_exactly() {
    let desk = package("limits: {output: 1}\nvalidator_flags: space_change_sensitive");
    desk.script("long", "echo 8; head -c 1100000 /dev/zero | tr '\\0' ' '");
    desk.run("judge long --suite p").exits(1).says("OLE");
    desk.script("crlf", r"printf '8\r\n'");
    desk.run("judge crlf --suite p").exits(0);
}

#[test]
fn a_tag_permits_only_what_it_lists() {
    let desk = package("");
    desk.write("p/submissions/mixed/a.py", "# @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\nprint(0)\n");
    desk.run("judge --suite p").exits(1).says("1 met, 1 not met");
}

#[test]
#[ignore = "waits for real processes"]
fn submissions_are_built_as_the_format_has_them() {
    let desk = package(&format!("{NEW}constants: {{k: 2, loop: '{{{{loop}}}}{{{{loop}}}}'}}"));
    desk.write("p/submissions/accepted/constant.py", "print({{k}} * int(input())) # {{loop}}\n");
    desk.write("p/submissions/accepted/bisect.py", "print(2 * int(input()))\n");
    desk.write("p/submissions/accepted/shuffle.py", "import random\nprint(2 * int(input()))\n");
    desk.write("p/submissions/accepted/data.py", "print(open('eight.txt').read())\n");
    desk.write("p/include/default/eight.txt", "8");
    desk.write("p/submissions/accepted/-old.py", "print(0)\n");
    desk.write("p/data/secret/1 copy.in", "0\n");
    desk.write("p/submissions/rejected/style.py", "print(8)\n");
    desk.write("p/static_validator/s.py", "");
    desk.write("p/output_validator/v.sh", r#"test "$(cat)" = 8 && exit 42; exit 43"#);
    desk.write("p/output_validator/build", "#!/bin/sh\nprintf '#!/bin/sh\\nsh %s/v.sh' \"$PWD\" > run\n");
    desk.run("judge --suite p").exits(3).says("5 met, 0 not met and 1 unchecked");
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_folder_is_all_its_files_and_an_included_main_wins() {
    let desk = package(NEW);
    let main =
        "public class Main { public static void main(String[] a) { System.out.println(Eight.of()); } }";
    desk.write("p/include/java/Main.java", main);
    desk.write("p/submissions/accepted/own/Helpers.java", "class Eight { static int of() { return 8; } }");
    let tested = "class Eight { static int of() { return 8; } public static void main(String[] a) {} }";
    desk.write("p/submissions/accepted/Eight.java", tested);
    desk.run("judge --suite p").exits(0).says("3 met");
}

#[test]
#[ignore = "waits for real processes"]
fn a_wrong_answer_bounds_the_time_limit_too() {
    let desk = package(&format!("{NEW}limits: {{time_resolution: 0.1}}"));
    std::fs::remove_file(desk.path("p/.timelimit")).unwrap();
    desk.write(
        "p/submissions/wrong_answer/slow.py",
        "import time\nwhile time.process_time() < 0.8: pass\nprint(0)\n",
    );
    desk.run("judge --suite p").exits(0).says("2 met");
}

#[test]
fn a_package_is_known_without_problem_yaml_and_inside_an_archive() {
    let desk = package("validator_flags: float_tolerance 0.5");
    desk.script("near", "echo 8.1");
    let mut archive = zip::ZipWriter::new(std::fs::File::create(desk.path("p.kpp")).unwrap());
    for name in ["p/problem.yaml", "p/.timelimit", "p/data/secret/1.in", "p/data/secret/1.ans", "near"] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, desk.read(name).as_bytes()).unwrap();
    }
    archive.finish().unwrap();
    desk.run("judge near --suite p.kpp").exits(0);
    std::fs::remove_file(desk.path("p/problem.yaml")).unwrap();
    desk.write("p/domjudge-problem.ini", "timelimit=7\n");
    desk.run("judge --suite p").exits(0).says("1 met");
}

#[test]
#[ignore = "a slow sweep"]
fn a_small_file_that_would_explode_is_refused_by_its_limit() {
    let aliases: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    for settings in
        [format!("a: {}", "- ".repeat(200_000)).replace("a: ", "a:\n"), format!("a0: &a0 [x]\n{aliases}")]
    {
        package(&settings).run("judge eight --suite p").exits(2).says("limit");
    }
    let desk = package(NEW);
    desk.write("p/submissions/submissions.yaml", format!("'{}': {{}}", "{a,b}".repeat(40)));
    desk.run("judge --suite p").exits(2).says("limit of 1000 globs");
    desk.write("long.shape", format!("repeat 1000000:\n    \"{}\"\n", "x".repeat(6000)));
    desk.run("shape gen long.shape").exits(2).says("64 MB");
}
