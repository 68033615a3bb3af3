//! Faults that only the greatest inputs or a sanitizer show, and the time that a search may take.

use crate::support::Desk;

const SUM: &str = "#include <stdio.h>\nint a[SIZE], spare[9999];\nint main() {\n  int n; TOTAL s = 0; scanf(\"%d\", &n);\n  \
    for (int i = 0; i < n; i++) scanf(\"%d\", &a[i]), s += a[i];\n  printf(\"%d\\n\", s != 7);\n}\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("list.shape", "n: 1..4000\na[n]: 1..10^6\n");
    desk
}

fn sum(size: &str, total: &str) -> String {
    SUM.replace("SIZE", size).replace("TOTAL", total)
}

#[test]
#[ignore = "needs gcc"]
fn a_short_array_and_a_narrow_total_are_found_with_no_reference() {
    let desk = desk();
    desk.write("right.c", sum("4000", "long long"));
    desk.write("short.c", sum("3999", "long long"));
    desk.write("narrow.c", sum("4000", "int"));
    let stress = |name: &str| desk.run(&format!("stress {name} --shape list.shape --count 200"));
    stress("right.c").exits(0).says("Sanitizers found nothing on");
    stress("narrow.c").exits(3).says("narrow.c:5:").says("signed integer overflow");
    stress("short.c").exits(3).says("short.c:5");
    assert!(desk.read("sanitizer-report.in").starts_with("4000\n"));
}

#[test]
#[ignore = "needs gcc"]
fn a_slow_sanitized_run_is_given_up_only_in_a_search_that_has_a_time() {
    let desk = desk();
    desk.script("gen", "echo $1");
    let dawdling = "#ifdef __SANITIZE_ADDRESS__\nusleep(3000000);\n#endif\n";
    desk.write(
        "late.c",
        format!("#include <unistd.h>\nint a[2], n = 2;\nint main() {{\n{dawdling}a[n] = 1;\n}}\n"),
    );
    desk.run("stress late.c --gen gen --count 2").exits(3).says("late.c:8");
    desk.run("stress late.c --gen gen --time 5").exits(0).says("No input was run with sanitizers");
}

#[test]
fn a_pass_names_the_bound_that_it_never_reached() {
    let desk = desk();
    desk.script("quick", "wc -l");
    desk.script("small", "awk 'NR == 1 && $1 > 100 || NR > 2 || /[a-z]/ { exit 1 }'");
    desk.run("stress quick --shape list.shape --validator small --count 100")
        .says("No input reached n = 4000 (up to");
    assert!(!desk.run("stress quick --shape list.shape --count 200").ok().contains("No input reached"));
}

#[test]
fn given_cases_that_the_time_left_untried_make_no_pass() {
    let desk = desk();
    desk.script("slow", "sleep 0.2; echo 1");
    for number in 0..30 {
        desk.write(&format!("cases/{number}.in"), format!("1\n{}\n", number + 1));
        desk.write(&format!("cases/{number}.ans"), "1\n");
    }
    desk.run("stress slow --suite cases --shape list.shape --time 0.1 -j 1").exits(3).says("still to try");
}

#[test]
#[ignore = "needs g++"]
fn labels_constant_functions_and_a_second_include_cost_no_mutant() {
    let desk = desk();
    let source = |head: &str, exit: &str, label: &str| {
        format!(
            "#include <bits/stdc++.h>\n{head} int twice(int x) {{ return x * 2; }}\n\
             int main() {{\n  int n, x, at = 0; std::cin >> n;\n  while (n--) {{\n    std::cin >> x;\n    \
             if (x > 50) {{ at = n + 1; {exit}; }} // no mutants\n  }}\n{label}\n  std::cout << twice(at);\n}}\n"
        )
    };
    desk.write("plain.cpp", source("", "break", ""));
    desk.write("awkward.cpp", source("#include <bits/stdc++.h>\nconstexpr", "goto done", "done:"));
    desk.write("few.shape", "n: 1..20\na[n]: 1..100\n");
    let mutants = |name: &str| {
        desk.run(&format!("suite --ref {name}.cpp --shape few.shape --count 3 --out {name}")).ok();
        desk.read(&format!("{name}/mutants.csv")).lines().count()
    };
    let plain = mutants("plain");
    assert!(plain > 5 && mutants("awkward") >= plain, "{plain}");
}

#[test]
#[ignore = "needs Python"]
fn a_traceback_is_read_even_where_colours_are_forced() {
    let desk = Desk::with_case();
    desk.write("greedy.py", "x = bytearray(10**13)\n");
    let output = desk.command("judge greedy.py --suite suite", &[]).env("FORCE_COLOR", "1").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("MLE"));
}
