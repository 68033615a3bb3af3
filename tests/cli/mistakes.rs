//! Everyday mistakes, which must not be laid at a right program's door.

use crate::support::Desk;

/// Has `right`, which prints 3, and `gen`, which prints its first argument.
fn desk() -> Desk {
    let desk = Desk::with_case();
    desk.script("right", "echo 3");
    desk.script("also-right", "echo 3");
    desk.script("gen", "echo $1");
    desk
}

#[test]
fn a_crash_with_no_reference_leaves_no_answer_to_be_held_to() {
    let desk = desk();
    desk.script("crash", "exit 1");
    desk.write("counterexample.ans", "from an earlier run\n");
    let ran = desk.run("shrink crash suite/sum.in").exits(1).says("shrink crash ./counterexample.in");
    assert!(!ran.stdout.contains("Expected"), "{}", ran.stdout);
    assert!(!desk.path("counterexample.ans").exists());
    desk.run("judge right --suite counterexample.in").exits(2).says("with --ref");
    desk.run("judge right --suite counterexample.in --ref also-right").exits(0);
    desk.run("stress crash --gen gen").exits(1).says("RE");
    desk.run("stress right --gen gen --count 3").exits(0);
}

#[test]
#[ignore = "needs Python and Node.js"]
fn a_module_that_is_not_installed_fails_only_a_submission() {
    let desk = desk();
    desk.write("class/a.py", "import not_installed\nprint(3)\n");
    desk.write("class/b.js", "require('not-installed');\nconsole.log(3);\n");
    for program in ["class/a.py", "class/b.js"] {
        let ran = desk.run(&format!("judge {program} --suite suite")).exits(3);
        ran.says("Does the judge lack that too?").says("--compiler pypy3");
    }
    desk.run("stress class/a.py --ref right --gen gen --count 2").exits(3).says("--compiler");
    desk.run("judge class --suite suite").exits(1).says("RE class/a.py").says("RE class/b.js");
    desk.write("modules/not_installed.py", "");
    desk.run("judge class/a.py --suite suite --include modules").exits(0);
}

#[test]
fn a_reference_that_misses_a_sample_is_refused() {
    let desk = desk();
    desk.script("wrong", "echo 4");
    let doubt = "the reference wrong does not give the answer of case sum";
    desk.run("stress right --ref wrong --shape suite --count 3").exits(2).says(doubt);
    desk.run("stress wrong --ref wrong --suite suite --count 3").exits(2).says(doubt);
    assert!(!desk.run("stress wrong --ref right --suite suite --count 3").exits(1).stderr.contains(doubt));
    desk.script("check", "cmp -s $2 $3 || { echo 'not the sum' >&2; exit 1; }");
    desk.write("suite/sum.ans", "3\n");
    desk.run("stress right --ref wrong --checker check --shape suite").exits(2).says("said:\n  not the sum");
}

#[test]
fn another_answer_of_the_same_form_suggests_a_checker() {
    let desk = desk();
    desk.script("one", "echo 1 3");
    desk.script("other", "echo 2 3");
    desk.run("stress one --ref other --gen gen").exits(1).says("give --checker");
    assert!(!desk.run("stress right --ref other --gen gen").exits(1).stdout.contains("give --checker"));
}

#[test]
fn a_generator_that_takes_the_size_for_its_seed_is_noticed() {
    let desk = desk();
    desk.script("sized", "echo $1 $2");
    let bench =
        |generator| desk.run(&format!("bench right also-right --gen {generator} --size 9 --time 0.01"));
    bench("gen").says("the same input for every seed");
    assert!(!bench("sized").stderr.contains("every seed"));
}

#[test]
fn a_saved_group_is_found_however_its_folder_is_spelled() {
    let desk = desk();
    desk.run("bench right also-right --suite suite --time 0.01 --csv before.csv").exits(0);
    desk.run("bench right also-right --suite ./suite/ --time 0.01 --baseline before.csv").exits(0);
}

#[test]
fn swapped_arguments_and_a_missing_folder_are_named() {
    let desk = desk();
    desk.write("sol.cpp", "");
    desk.run("shrink suite/sum.in sol.cpp").exits(2).says("the program comes first");
    let ran = desk
        .run("bench right also-right --suite suite --html nowhere/page.html")
        .exits(2)
        .says("nowhere/page.html");
    assert!(!ran.stderr.contains(".solverlab"), "{}", ran.stderr);
}

#[test]
#[ignore = "needs Python, Node.js and g++"]
fn a_script_is_not_blamed_for_a_compilers_flags() {
    let desk = desk();
    desk.write("right.py", "print(3)\n");
    desk.write("right.js", "console.log(3)\n");
    for script in ["right.py", "right.js"] {
        for flag in ["--flags=-O3", "--compiler=g++"] {
            desk.run(&format!("judge {script} --suite suite {flag}")).exits(2).says("whatever its language");
        }
    }
    desk.run("judge right.py --suite suite --flags=-O").exits(0);
    desk.run("judge right.js --suite suite --flags=--no-warnings").exits(0);
}
